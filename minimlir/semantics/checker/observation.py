"""Running a function on an input, and recording all that the outside could see."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple
from zlib import crc32

from minimlir.dialects.func import Func
from minimlir.ir import AnyMemRefType, FloatType, Operation, ShapedType, Type, element_type
from minimlir.ir.types import Container
from minimlir.semantics.checker.fills import COUNTING, MIXED, ONES, SMALL, ZEROS, Fill, is_number, scramble
from minimlir.semantics.checker.inputs import Input, Recipe
from minimlir.semantics.interpreter.faults import Stopped
from minimlir.semantics.interpreter.machine import Machine, Program
from minimlir.semantics.interpreter.memory import Buffer, Contents, MemRef
from minimlir.semantics.interpreter.values import Datum
from minimlir.semantics.interpreter.world import World

_OPEN_SIZES = (4, 6, 5, 3)


class Event(NamedTuple):
    """A print, an unknown op, or a call to a function that is only declared."""

    name: str
    operands: Sequence[Datum]
    types: Sequence[Type]


@dataclass
class Observation:
    events: list[Event] = field(default_factory=list)
    results: list[Datum] = field(default_factory=list)
    memory: dict[str, MemRef] = field(default_factory=dict)
    """The arguments and globals, at the end."""
    stop: Stopped | None = None
    steps: int = 0
    answers: list[tuple[str, Datum, Type]] = field(default_factory=list)
    """What the events gave, so that a counterexample can tell."""


class Recorder(World):
    """Its answers depend on the input and on the number of the event, so two runs that agree get the same."""

    is_observed = True

    def __init__(self, input: Input, seen: Observation) -> None:
        self.input = input
        self.seen = seen

    def print(self, run: Machine, op: Operation, text: Callable[[], str]) -> None:
        name = f"{op.name} {' '.join([repr(each) for each in op.properties if each is not None])}"
        self.event(run, name, run.all(op.operands), [value.type for value in op.operands], ())

    def event(
        self,
        run: Machine,
        name: str,
        operands: Sequence[Datum],
        types: Sequence[Type],
        results: Sequence[Type],
    ) -> list[Datum]:
        run.spend(4 + 2 * (len(operands) + len(results)))
        self.seen.events.append(Event(name, [_frozen(operand, run) for operand in operands], types))
        for position, operand in enumerate(operands):
            if isinstance(operand, MemRef):
                self._overwrite(operand.buffer, position)
        answers = [self._answer(type, position, run) for position, type in enumerate(results)]
        self.seen.answers += [(name, _frozen(each, run), type) for each, type in zip(answers, results)]
        return answers

    def _fill(self, type: Type, position: int) -> Fill:
        """Only integers can be indices, so floats always vary."""
        world = self.input.world
        is_dull = isinstance(type, FloatType) and world.style in (ZEROS, ONES, SMALL)
        style = MIXED if is_dull or world.style == COUNTING else world.style
        return Fill(style, scramble(world.seed, len(self.seen.events), position) % 4096)

    def _overwrite(self, buffer: Buffer, position: int) -> None:
        """Whatever is given a memref may write to it."""
        if self.input.overwrites and not buffer.is_read_only and is_number(buffer.cell):
            buffer.initial, buffer.written = self._fill(buffer.cell, ~position).contents(buffer.cell), {}

    def _answer(self, type: Type, position: int, run: Machine) -> Datum:
        count = len(type.dynamic_axes) if isinstance(type, ShapedType) else 2 * isinstance(type, Container)
        sizes = [_OPEN_SIZES[axis % 4] if self.input.world.seed % 2 else 8 for axis in range(count)]
        name = (
            f"result {position} of event {len(self.seen.events)}" if isinstance(type, AnyMemRefType) else ""
        )
        made = Recipe(type, self._fill(element_type(type), position), tuple(sizes)).make(name, run)
        if name:
            self.seen.memory[name] = made
        return made

    def choose(self, count: int) -> int:
        return scramble(self.input.world.seed, len(self.seen.events)) % count

    def contents(self, name: str, cell: Type) -> Contents:
        return Fill(self.input.world.style, crc32(name.encode(errors="replace")) % 1000).contents(cell)


def _frozen(value: Datum, run: Machine) -> Datum:
    if not isinstance(value, MemRef):
        return value
    run.reserve([len(value.buffer.written)])
    return replace(value, buffer=value.buffer.copy())


def observe(function: Func, input: Input, steps: int, program: Program) -> Observation:
    seen = Observation()
    run = Machine(Recorder(input, seen), input.vscale, steps, program)
    try:
        arguments = input.make(run)
        seen.memory.update(
            {f"%arg{at}": each for at, each in enumerate(arguments) if isinstance(each, MemRef)}
        )
        seen.results = run.call(function, arguments)
    except Stopped as stop:
        seen.stop = stop.with_traceback(None)
    seen.memory.update(run.globals)
    seen.steps = min(run.steps, steps)
    return seen
