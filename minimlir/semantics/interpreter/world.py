"""What lies outside a program."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from minimlir.ir import Operation, Type
from minimlir.semantics.interpreter.faults import Unsupported
from minimlir.semantics.interpreter.memory import Contents
from minimlir.semantics.interpreter.values import Datum

if TYPE_CHECKING:
    from minimlir.semantics.interpreter.machine import Machine


class World:
    """The surroundings of a plain run: there is a place to print to, and nothing else."""

    is_observed = False
    """Whether the run is compared with another, so that what a machine may choose must not show."""

    def __init__(self, write: Callable[[str], object] = lambda text: None) -> None:
        self.write = write

    def print(self, run: "Machine", op: Operation, text: Callable[[], str]) -> None:
        self.write(text())

    def event(
        self,
        run: "Machine",
        name: str,
        operands: Sequence[Datum],
        types: Sequence[Type],
        results: Sequence[Type],
    ) -> list[Datum]:
        """Something unknown is done with the operands, and gives values of these types."""
        raise Unsupported(f"what {name} does is not known")

    def choose(self, count: int) -> int:
        """Which successor the unknown op of the last event jumps to."""
        raise NotImplementedError

    def draw(self, name: str) -> int:
        """Random bits for something that the program is not told. They are the same for a whole run."""
        raise Unsupported(f"{name} is not known")

    def contents(self, name: str, cell: Type) -> Contents:
        """Data that is declared in the program and defined elsewhere."""
        raise Unsupported(f"the contents of {name} are not known")
