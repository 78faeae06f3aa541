"""Data races: two iterations of a parallel loop touch one cell, and one of them writes it.

An op with threads, such as a kernel launch, uses the same class: it sets `iteration` to the thread that is
about to run, and calls `barrier` where all of them meet.
"""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from typing import Final, Literal

from minimlir.semantics.interpreter.faults import Undefined

Access = Literal["reads", "writes", "atomically updates"]
READ: Final = "reads"
WRITE: Final = "writes"
ATOMIC: Final = "atomically updates"

_CONFLICTS: Final[dict[Access, tuple[Access, ...]]] = {
    READ: (WRITE, ATOMIC),
    WRITE: (WRITE, READ, ATOMIC),
    ATOMIC: (WRITE, READ),
}
_SEVERAL: Final = object()


def race(access: Access, other: Access, what: str) -> Undefined:
    return Undefined(f"a data race: one iteration of a parallel loop {access} {what} that another {other}")


class ParallelLoop:
    """Who has touched each cell since the loop began, or since its last barrier."""

    def __init__(self) -> None:
        self.iteration: Hashable = None
        self._touched: dict[Access, dict[Hashable, Hashable]] = {access: {} for access in _CONFLICTS}

    def barrier(self) -> None:
        for cells in self._touched.values():
            cells.clear()

    def record(self, cell: Hashable, access: Access) -> None:
        touched, iteration = self._touched, self.iteration
        for other in _CONFLICTS[access]:
            if touched[other].get(cell, iteration) != iteration:
                raise race(access, other, "memory")
        if touched[access].setdefault(cell, iteration) != iteration:
            touched[access][cell] = _SEVERAL


class Races:
    """The parallel loops that a run is inside of. Each is told of every access."""

    def __init__(self) -> None:
        self.loops: list[ParallelLoop] = []
        self._is_atomic = False

    @property
    def is_active(self) -> bool:
        return bool(self.loops)

    @contextmanager
    def parallel(self) -> Iterator[ParallelLoop]:
        self.loops.append(ParallelLoop())
        try:
            yield self.loops[-1]
        finally:
            self.loops.pop()

    @contextmanager
    def atomic(self) -> Iterator[None]:
        self._is_atomic = True
        try:
            yield
        finally:
            self._is_atomic = False

    def record(self, cell: Hashable, access: Access) -> None:
        for loop in self.loops:
            loop.record(cell, ATOMIC if self._is_atomic else access)
