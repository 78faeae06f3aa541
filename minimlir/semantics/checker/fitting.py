"""Finding sizes that fit together, where there are too many for chance.

Each size starts as a number of its own, so the numbers in a fault tell which sizes are at fault. Two that
must be equal become one number, and from then on change together.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from itertools import count, islice, product
from typing import Final

from minimlir.dialects import linalg
from minimlir.dialects.func import Func
from minimlir.ir import INDEX, Operation
from minimlir.semantics.checker.fills import ZEROS, Fill
from minimlir.semantics.checker.inputs import Input
from minimlir.semantics.checker.observation import Observation, Recorder
from minimlir.semantics.checker.options import Options
from minimlir.semantics.checker.survey import Survey
from minimlir.semantics.interpreter.faults import Hint, Stopped, Undefined
from minimlir.semantics.interpreter.machine import Machine, Outcome, PreparedOp, Program
from minimlir.semantics.interpreter.ops.linalg import loop_sizes

_RUNS_PER_SIZE: Final = 4
_RUNS_TO_SHRINK: Final = 4
_SMALL: Final = 8
_MAX_SIZE: Final = 1 << 16
# What it costs to set up a run, in steps.
_OVERHEAD: Final = 50

Sizes = tuple[int, ...]
Groups = Sequence[Sequence[int]]
"""The positions of the sizes that change together."""


class _SizeMachine(Machine):
    """A structured op only checks its sizes. A loop runs only its last iteration, which reaches farthest."""

    def trips(self, lower: int, upper: int, step: int) -> range:
        return super().trips(lower, upper, step)[-1:]

    def prepare(self, op: Operation) -> PreparedOp:
        if not isinstance(op, linalg.Structured):
            return super().prepare(op)

        def check(run: Machine) -> Outcome:
            loop_sizes(op, run)
            return run.all(op.inits) if op.results else []

        return check


class Fitter:
    """What it finds is a guess, which only a real run confirms. An `index` argument counts as a size."""

    def __init__(self, function: Func, survey: Survey, base: Input, options: Options) -> None:
        self.function, self.options, self.constants = function, options, survey.numbers
        indices = [slot for slot in base.slots() if base.arguments[slot.position].type is INDEX]
        pinned = {slot: number for slot in indices if (number := _pin(function, survey, slot.position))}
        self.base = reduce(lambda input, pin: input.with_integer(*pin), pinned.items(), base)
        # The indices come first, and so start below all sizes.
        self.slots = [*[slot for slot in indices if slot not in pinned], *base.size_slots()]
        self.has_open_loops = bool(pinned)
        self.least = 4 if pinned else 2
        self.steps_left, self.program = options.effort.steps // 2, Program()

    def inputs(self) -> list[Input]:
        """One whose sizes fit, and then that one with each axis empty: a sum of nothing shows its start."""
        unused = (name for name in count(self.least) if name not in self.constants)
        names = tuple(islice(unused, len(self.slots)))
        sizes = self._solved(names, _equal_sizes, _RUNS_PER_SIZE * (len(names) + 1), set(names))
        if sizes is None:
            return []
        groups = _equal_sizes(sizes)
        if max(sizes, default=0) > _SMALL:
            sizes = self._shrunk(sizes, groups)
        return [*map(self._input, [sizes, *[_with(sizes, group, 0) for group in groups]])]

    def _input(self, sizes: Sizes) -> Input:
        input = self.base
        for slot, size in zip(self.slots, sizes):
            input = input.with_integer(slot, size)
        return input

    def _fault(self, sizes: Sizes) -> Undefined | None:
        input, type = self._input(sizes).with_splats(Fill(ZEROS)), self.function.function_type
        width, steps = self.options.index_bitwidth, self.options.effort.steps // 32
        world = Recorder(input, Observation(type.results, width))
        run = _SizeMachine(world, input.vscale, steps, self.program, width, work=0)
        try:
            run.call(self.function, input.make(run, type.inputs))
        except Stopped as stop:
            return stop if isinstance(stop, Undefined) else None
        finally:
            self.steps_left -= min(run.steps, steps) + _OVERHEAD
        return None

    def _solved(
        self, start: Sizes, grouping: Callable[[Sizes], Groups], runs: int, free: set[int]
    ) -> Sizes | None:
        """A depth-first search that follows the hints. It prefers to change what is `free`, and to grow."""
        pending: list[tuple[Sizes, Undefined | None]] = [(start, None)]
        seen = set[Sizes]()
        while pending and len(seen) < runs and self.steps_left > 0:
            sizes, repaired = pending.pop()
            if sizes in seen:
                continue
            seen.add(sizes)
            if (fault := self._fault(sizes)) is None:
                return sizes
            if repaired and (fault.message, fault.location) == (repaired.message, repaired.location):
                continue
            hints = sorted(fault.hints, key=lambda hint: (hint[0] not in free, hint[1] < hint[0]))
            pending += [(each, fault) for each in _repairs(sizes, grouping(sizes), hints)][::-1]
        return None

    def _shrunk(self, sizes: Sizes, groups: Groups) -> Sizes:
        """Small sizes make short runs. Above 1, and not all alike, they still tell axes apart."""
        for rank, group in [*enumerate(groups)] * 2:
            if sizes[group[0]] > (least := self.least + rank % 3):
                found = self._solved(_with(sizes, group, least), lambda _: groups, _RUNS_TO_SHRINK, set())
                if found is not None and sum(found) < sum(sizes) and _degenerate(found) <= _degenerate(sizes):
                    sizes = found
        return sizes


def _pin(function: Func, survey: Survey, position: int) -> int | None:
    """For an argument that is a loop's start or step, a number with which the loop runs more than once."""
    argument = function.body.arguments[position]
    if any(counter.step is argument for counter in survey.loop_counters):
        return 2
    starts = [counter.lower for counter in survey.loop_counters]
    is_start = any(
        argument in start[1] if isinstance(start, tuple) else start is argument for start in starts
    )
    return 1 if is_start else None


def _equal_sizes(sizes: Sizes) -> Groups:
    return [[at for at, size in enumerate(sizes) if size == number] for number in dict.fromkeys(sizes)]


def _degenerate(sizes: Sizes) -> int:
    return sum([size < 2 for size in sizes])


def _with(sizes: Sizes, group: Sequence[int], number: int) -> Sizes:
    return tuple([number if at in group else size for at, size in enumerate(sizes)])


def _repairs(sizes: Sizes, groups: Groups, hints: Sequence[Hint]) -> Iterator[Sizes]:
    for found, wanted in hints:
        numbers = [wanted] if 0 <= wanted <= _MAX_SIZE else []
        if numbers and found < wanted and (wanted, found) not in hints and wanted in sizes:
            # It may be a mere bound, which is no reason for two sizes to become one.
            numbers.insert(0, next(number for number in count(wanted) if number not in sizes))
        for number, group in product(numbers, groups):
            if sizes[group[0]] == found:
                yield _with(sizes, group, number)
