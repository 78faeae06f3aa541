"""Running a function on an input, and recording all that the outside could see."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple
from zlib import crc32

from minimlir.dialects.func import Func
from minimlir.ir import AnyMemRefType, Block, FloatType, Operation, ShapedType, Type, element_type
from minimlir.ir.types import Container
from minimlir.semantics.checker.fastmath import Perturbation, PerturbedMachine, with_errors
from minimlir.semantics.checker.fills import COUNTING, MIXED, ONES, SMALL, ZEROS, Fill, is_number, scramble
from minimlir.semantics.checker.inputs import Input, Recipe
from minimlir.semantics.checker.laps import Endless, Lap
from minimlir.semantics.checker.splats import SplatMachine
from minimlir.semantics.interpreter.faults import Stopped, Unsupported
from minimlir.semantics.interpreter.machine import Machine, Outcome, Program
from minimlir.semantics.interpreter.memory import Buffer, Contents, MemRef
from minimlir.semantics.interpreter.packing import listed_cells
from minimlir.semantics.interpreter.values import Datum
from minimlir.semantics.interpreter.work import PER_STEP
from minimlir.semantics.interpreter.world import World

_OPEN_SIZES = (4, 6, 5, 3)
_FIRST_WATCH = 200
_LONGEST_LAP = 64


class Event(NamedTuple):
    """A print, an unknown op, or a call to a function that is only declared."""

    name: str
    operands: Sequence[Datum]
    types: Sequence[Type]
    result_types: Sequence[Type]


@dataclass
class Observation:
    types: Sequence[Type]
    """Those of the results."""
    index_bitwidth: int
    events: list[Event] = field(default_factory=list)
    results: list[Datum] = field(default_factory=list)
    memory: dict[str, MemRef] = field(default_factory=dict)
    """The arguments and globals, at the end."""
    uses_globals: bool = False
    stop: Stopped | None = None
    steps: int = 0
    work: int = 0
    blocks: set[Block] = field(default_factory=set)
    """Those that it has entered."""
    answers: list[tuple[str, Datum, Type]] = field(default_factory=list)
    """What the events gave, so that a counterexample can tell."""

    @property
    def cost(self) -> int:
        return self.steps * PER_STEP + self.work


class Recorder(World):
    """Its answers depend on the input and on the number of the event, so two runs that agree get the same."""

    is_observed = True

    def __init__(self, input: Input, seen: Observation) -> None:
        self.input = input
        self.seen = seen

    def print(self, run: Machine, op: Operation, text: Callable[[], str]) -> None:
        name = f"{op.name} {' '.join([str(each) for each in op.properties if each is not None])}".strip()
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
        if self.input.poisons_unknown_ops and not name.startswith("@"):
            return self._poisoned(run, operands, results)
        self.seen.events.append(Event(name, [_frozen(operand, run) for operand in operands], types, results))
        for position, operand in enumerate(operands):
            if isinstance(operand, MemRef):
                self._overwrite(operand.buffer, position)
        answers = [self._answer(type, position, run) for position, type in enumerate(results)]
        self.seen.answers += [(name, _frozen(each, run), type) for each, type in zip(answers, results)]
        return answers

    def _poisoned(self, run: Machine, operands: Sequence[Datum], results: Sequence[Type]) -> list[Datum]:
        if any(isinstance(each, MemRef) for each in operands):
            raise Unsupported("an unknown op may keep the memref that it is given")
        return list(map(run.poison, results))

    def _fill(self, type: Type, position: int) -> Fill:
        """Only integers can be indices, so floats always vary."""
        world = self.input.world
        is_dull = isinstance(type, FloatType) and world.style in (ZEROS, ONES, SMALL)
        seed = scramble(world.seed, len(self.seen.events), position) % 4096
        return Fill(MIXED, seed) if is_dull or world.style == COUNTING else replace(world, seed=seed)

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
        if isinstance(made, MemRef):
            self.seen.memory[name] = made
        return made

    def choose(self, count: int) -> int:
        return scramble(self.input.world.seed, len(self.seen.events)) % count

    def draw(self, name: str) -> int:
        return scramble(self.input.world.seed, crc32(name.encode()))

    def contents(self, name: str, cell: Type) -> Contents:
        return replace(self.input.world, seed=crc32(name.encode(errors="replace")) % 1000).contents(cell)


def _frozen(value: Datum, run: Machine) -> Datum:
    if not isinstance(value, MemRef):
        return value
    run.reserve([len(listed_cells(value.buffer))])
    return replace(value, buffer=value.buffer.copy())


class _CoverageMachine(Machine):
    # Whenever the steps have doubled, the next few blocks are watched for a lap.
    _watch_at, _blocks_left = _FIRST_WATCH, 0
    _lap: Lap | None = None

    def _block(self, block: Block, arguments: Sequence[Datum]) -> Outcome:
        self.entered.add(block)
        if self.steps >= self._watch_at:
            self._watch(block, arguments)
        return Machine._block(self, block, arguments)

    def _watch(self, block: Block, arguments: Sequence[Datum]) -> None:
        if self._lap is not None and self._lap.is_closed_by(block, arguments, self.values):
            raise Endless("it never ends")
        if self._lap is None and Lap.may_start_at(block):
            self._lap, self._blocks_left = Lap(block, list(arguments), dict(self.values)), _LONGEST_LAP
        self._blocks_left -= 1
        if self._lap is None or not self._blocks_left or not self._lap.may_pass(block):
            self._lap, self._watch_at = None, 2 * self.steps


class Subject:
    """A function under test."""

    def __init__(self, function: Func, index_bitwidth: int, is_target: bool) -> None:
        self.function, self.index_bitwidth, self.is_target = function, index_bitwidth, is_target
        self._programs = defaultdict[type[Machine], Program](Program)
        self._erring: dict[frozenset[str], Subject] = {}

    def observe(
        self, input: Input, steps: int, work: int = 0, perturbation: Perturbation | None = None
    ) -> Observation:
        if perturbation is not None and perturbation.is_written_out:
            if (flags := perturbation.flags or frozenset()) not in self._erring:
                self._erring[flags] = Subject(with_errors(self.function, flags), self.index_bitwidth, True)
            return self._erring[flags].observe(input, steps, work)
        type = self.function.function_type
        seen = Observation(type.results, self.index_bitwidth)
        kind = PerturbedMachine if perturbation else SplatMachine if input.has_splats else _CoverageMachine
        world, program = Recorder(input, seen), self._programs[kind]
        run = kind(world, input.vscale, steps, program, self.index_bitwidth, self.is_target, work)
        if isinstance(run, PerturbedMachine) and perturbation is not None:
            run.perturb(perturbation)
        run.entered = seen.blocks
        try:
            arguments = input.make(run, type.inputs)
            seen.memory.update(
                {f"%arg{at}": each for at, each in enumerate(arguments) if isinstance(each, MemRef)}
            )
            seen.results = run.call(self.function, arguments)
        except Stopped as stop:
            seen.stop = stop.with_traceback(None)
        seen.memory.update(run.globals)
        seen.uses_globals = any(not each.buffer.is_read_only for each in run.globals.values())
        seen.steps, seen.work = min(run.steps, steps), run.work
        return seen
