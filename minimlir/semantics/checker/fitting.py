"""Finding sizes that fit together, where there are too many for chance.

Each size starts as a number of its own, so the numbers in a fault tell which sizes are at fault. Two that
must be equal become one number, and from then on change together.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import count, islice, product
from typing import Final

from minimlir.dialects import linalg
from minimlir.dialects.func import Func
from minimlir.ir import INDEX, Operation
from minimlir.semantics.checker.fills import ZEROS, Fill
from minimlir.semantics.checker.inputs import Input
from minimlir.semantics.checker.observation import Observation, Recorder
from minimlir.semantics.checker.options import Options
from minimlir.semantics.interpreter.faults import Hint, Stopped, Undefined
from minimlir.semantics.interpreter.machine import Machine, Outcome, PreparedOp, Program
from minimlir.semantics.interpreter.ops.linalg import loop_sizes

_RUNS_PER_SIZE: Final = 4
_RUNS_TO_SHRINK: Final = 4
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

    def __init__(self, function: Func, base: Input, options: Options) -> None:
        self.function, self.base, self.options = function, base, options
        self.slots = [
            s for s in base.slots() if s.field == "sizes" or base.arguments[s.position].type is INDEX
        ]
        self.steps_left, self.program = options.effort.steps // 2, Program()

    def fitted(self, constants: Sequence[int]) -> Input | None:
        """No size starts as one of the function's `constants`."""
        names = tuple(islice((name for name in count(2) if name not in constants), len(self.slots)))
        sizes = self._solved(names, _equal_sizes, _RUNS_PER_SIZE * len(names), set(names))
        return None if sizes is None else self._input(self._shrunk(sizes))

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
        pending, seen = [start], set[Sizes]()
        while pending and len(seen) < runs and self.steps_left > 0:
            if (sizes := pending.pop()) in seen:
                continue
            seen.add(sizes)
            if (fault := self._fault(sizes)) is None:
                return sizes
            hints = sorted(fault.hints, key=lambda hint: (hint[0] not in free, hint[1] < hint[0]))
            pending += reversed(list(_repairs(sizes, grouping(sizes), hints)))
        return None

    def _shrunk(self, sizes: Sizes) -> Sizes:
        """Small sizes make short runs. Above 1, and not all alike, they still tell axes apart."""
        groups = _equal_sizes(sizes)
        for rank, group in [*enumerate(groups)] * 2:
            if sizes[group[0]] > (least := 2 + rank % 3):
                found = self._solved(_with(sizes, group, least), lambda _: groups, _RUNS_TO_SHRINK, set())
                if found is not None and sum(found) < sum(sizes) and _degenerate(found) <= _degenerate(sizes):
                    sizes = found
        return sizes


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
