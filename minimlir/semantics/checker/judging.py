"""One input, and what the two functions make of it."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Final

from minimlir.dialects.func import Func
from minimlir.ir import Block, FloatType
from minimlir.ir.symbols import lookup_symbol
from minimlir.semantics.checker import fastmath
from minimlir.semantics.checker.fastmath import Perturbation
from minimlir.semantics.checker.inputs import Input
from minimlir.semantics.checker.laps import Endless
from minimlir.semantics.checker.observation import Observation, Subject
from minimlir.semantics.checker.options import Options
from minimlir.semantics.checker.refinement import Difference, Mismatch, Place, Undecided, differences
from minimlir.semantics.checker.survey import Survey
from minimlir.semantics.interpreter.faults import OutOfSteps, Stopped, TooLarge, Undefined, Unsupported
from minimlir.semantics.interpreter.nests import TRIAL_STEPS
from minimlir.semantics.interpreter.values import POISON
from minimlir.semantics.interpreter.work import BULK

# The second function is taken not to end if it needs this many times the steps of the first.
_ENDLESS: Final = 100
# Bulk work, for each step of the effort: what one run may do on large arrays and without any, and what counts
# as a step in the sum of all runs.
_WORK_ON_LARGE_ARRAYS: Final = 60_000
_WORK_IN_LOOPS: Final = 5_000
_WORK_PER_STEP: Final = 25_000
# The first few inputs find most faults, so later ones pay more for their work.
_EARLY_INPUTS: Final = 4
_LATER_WORK_PER_STEP: Final = 4_000
_WORK_PER_MISMATCH: Final = 10_000


def advice_on(obstacle: Stopped) -> str:
    """The flag that would go further."""
    if isinstance(obstacle, Undecided):
        return obstacle.advice
    if isinstance(obstacle, Undefined):
        return "--inputs and --seed try others"
    if isinstance(obstacle, OutOfSteps):
        return "raise --max-steps"
    if isinstance(obstacle, Endless):
        return "--function can leave it out"
    return "--load-plugin can give an op a meaning, and --function can leave it out"


@dataclass
class Trial:
    input: Input
    first: Observation
    difference: Difference | Mismatch | None = None
    obstacle: Stopped | None = None
    """Why the input tells nothing."""
    perturbation: Perturbation | None = None
    """How the second function used its fast-math flags."""
    second: Observation | None = None

    @property
    def blocks(self) -> set[Block]:
        return self.first.blocks | (self.second.blocks if self.second else set())


class Judge:
    def __init__(self, before: Func, after: Func, options: Options) -> None:
        self.options = options
        self.surveys = Survey.of(before), Survey.of(after)
        self.first = Subject(before, options.index_bitwidth, is_target=False)
        self.second = Subject(after, options.index_bitwidth, is_target=True)
        self.steps = self._finished_inputs = 0
        self.is_unchanged = False
        """If the two are known to have the same ops, only the first is run."""
        self._most_work: int | None = None
        """Of the runs that came to their end."""
        self.largest_error = 0.0
        """Of all that `rtol` and `atol` have let pass, the least `rtol = atol` that would."""

    def observe(
        self, subject: Subject, input: Input, steps: int, perturbation: Perturbation | None = None
    ) -> Observation:
        may_compile = perturbation is None or perturbation.is_written_out
        seen = subject.observe(input, steps, self._work_for(input, steps) * may_compile, perturbation)
        is_early = self._finished_inputs < _EARLY_INPUTS
        self.steps += seen.steps + seen.work // (_WORK_PER_STEP if is_early else _LATER_WORK_PER_STEP)
        return seen

    def _work_for(self, input: Input, steps: int) -> int:
        """A short run of a small function gets none, so that an absurd trip count costs no compiler."""
        effort = self.options.effort.steps
        if effort < TRIAL_STEPS:
            return 0
        if input.has_splats:  # It is not compiled, so large arrays would be slow.
            return effort * _WORK_IN_LOOPS
        # The sizes of an array that is allocated inside may be constants, which no type shows.
        may_be_large = (steps >= effort or self._most_work) and self._mentions_large_sizes
        is_large = self._has_large_arrays or any(math.prod(each.sizes) >= BULK for each in input.arguments)
        if is_large or may_be_large:
            most, known = effort * _WORK_ON_LARGE_ARRAYS, self._most_work
            return most if known is None else min(most, 2 * known + effort * _WORK_IN_LOOPS)
        return effort * _WORK_IN_LOOPS if steps >= effort or self._most_work else 0

    @cached_property
    def _mentions_large_sizes(self) -> bool:
        is_sized = any(None in shape for each in self.surveys for shape in each.shapes)
        return is_sized and any(64 <= number <= 1 << 26 for each in self.surveys for number in each.numbers)

    @cached_property
    def _has_large_arrays(self) -> bool:
        return any(each.has_large_arrays for each in self.surveys)

    def attempt(self, input: Input, steps: int, perturbation: Perturbation | None = None) -> Trial:
        """The perturbation is for the second function."""
        first = self.observe(self.first, input, steps)
        if isinstance(first.stop, Undefined | Unsupported | OutOfSteps):
            return Trial(input, first, obstacle=first.stop)
        if self.is_unchanged:
            return Trial(input, first)
        if isinstance(first.stop, Endless):
            return self._beside_endless(input, first, steps)
        second = self.observe(self.second, input, max(2 * steps, first.steps * 4), perturbation)
        if second.stop is None:
            self._finished_inputs += 1
            self._most_work = max(self._most_work or 0, first.work, second.work)
        # On splats, the first function may have left out most of its steps.
        is_endless = second.steps >= _ENDLESS * (first.steps + first.work) and not (
            isinstance(second.stop, TooLarge) or input.has_splats
        )
        if isinstance(second.stop, Unsupported) or (isinstance(second.stop, OutOfSteps) and not is_endless):
            return Trial(input, first, obstacle=second.stop, second=second)
        try:
            # The error that is added to the second function comes on top of what it may differ by.
            margin = 8 if perturbation is not None and perturbation.is_cautious else 2
            difference = self._difference(input, first, second, steps, margin)
            return Trial(input, first, difference, perturbation=perturbation, second=second)
        except Stopped as obstacle:
            return Trial(input, first, obstacle=obstacle.with_traceback(None))

    def _beside_endless(self, input: Input, first: Observation, steps: int) -> Trial:
        """MLIR may erase a loop that never ends, so a second run that is unlike the first tells nothing."""
        second = self.observe(self.second, input, 2 * steps)
        try:
            is_alike = isinstance(second.stop, Endless) and next(differences(first, second), None) is None
        except Stopped:
            is_alike = False
        return Trial(input, first, obstacle=None if is_alike else first.stop, second=second)

    def _difference(
        self, input: Input, first: Observation, second: Observation, steps: int, margin: int
    ) -> Difference | Mismatch | None:
        found = self._beyond_tolerance(first, second)
        earliest = next(found, None)
        if earliest is None:
            return None
        if replaced := self._replaced_ops(first, second):
            return self._apart_from(replaced, input, steps)
        if not self.has_permissions:
            return earliest
        return self._beyond_permissions(chain([earliest], found), input, first, steps, margin)

    def _beyond_tolerance(self, first: Observation, second: Observation) -> Iterator[Difference | Mismatch]:
        for count, found in enumerate(differences(first, second), 1):
            self.steps += count * _WORK_PER_MISMATCH % _WORK_PER_STEP < _WORK_PER_MISMATCH
            if (
                isinstance(found, Mismatch)
                and found.is_of_floats
                and self.options.tolerates(found.old, found.new)
            ):
                self.largest_error = max(
                    self.largest_error, abs(found.new - found.old) / (1 + abs(found.old))
                )
            else:
                yield found

    # Fast math.

    @cached_property
    def has_permissions(self) -> bool:
        return any(map(fastmath.permission_of, self.surveys[0].ops))

    def flags_to_try(self) -> Iterator[tuple[Perturbation, bool]]:
        """Ways to use a permission that an op of the second function may have gained, and whether one has."""
        old, new = (survey.ops for survey in self.surveys)
        flags = fastmath.flags_in(new)
        gained = flags - fastmath.flags_in(old) if flags else flags
        if gained:
            yield Perturbation(0, gained), True
        for flag in sorted(flags - gained):
            if strict := fastmath.count_without(flag, old):
                has_spread = fastmath.count_without(flag, new) < strict
                has_only_lost = fastmath.ops_with(flag, new) < fastmath.ops_with(flag, old)
                if has_spread or not has_only_lost:
                    yield Perturbation(0, frozenset([flag]), is_cautious=True), has_spread

    def _beyond_permissions(
        self,
        found: Iterable[Difference | Mismatch],
        input: Input,
        first: Observation,
        steps: int,
        margin: int,
    ) -> Difference | Mismatch | None:
        """Perturbed runs are made until they account for all that was found."""
        spreads: dict[tuple[str, Place], float] = {}
        is_open = False
        # Errors can cancel in a few runs, and those that were added to the second function do not.
        for number in range(fastmath.RUNS * margin // 2):
            if not self._widen(
                spreads, self.observe(self.first, input, 4 * steps, Perturbation(number)), first
            ):
                return _beyond_rounding(found)
            rest: list[Difference | Mismatch] = []
            for each in found:
                spread = spreads.get((each.subject, each.place)) if isinstance(each, Mismatch) else None
                if spread is None or not isinstance(each, Mismatch) or _distance(each) > margin * spread:
                    rest.append(each)
                else:
                    is_open |= spread == math.inf and not (each.is_of_floats and each.old == -each.new)
            if not rest and is_open:
                raise Unsupported("fast-math flags leave the result open where it overflows")
            if not rest:
                return None
            found = rest
        return rest[0]

    @staticmethod
    def _widen(spreads: dict[tuple[str, Place], float], perturbed: Observation, first: Observation) -> bool:
        """Notes how far each element has moved, and tells whether the run was short enough for that."""
        stop = perturbed.stop
        if isinstance(stop, TooLarge) or (isinstance(stop, OutOfSteps) and perturbed.steps > 2 * first.steps):
            return False
        for moved in differences(first, perturbed):
            if not isinstance(moved, Mismatch):
                raise Unsupported("the path that it takes depends on how floats are rounded")
            if isinstance(moved.old, complex):  # It has become poison, which leaves both parts open.
                for part in "real", "imaginary":
                    spreads[f"the {part} part of {moved.subject}", moved.place] = math.inf
            key = moved.subject, moved.place
            spreads[key] = max(spreads.get(key, 0.0), _distance(moved))
        return True

    # Unknown ops.

    def _replaced_ops(self, first: Observation, second: Observation) -> list[str]:
        """The ops without a meaning that went or came, if the two runs show it."""
        if not self.options.knows_unknown_ops:
            return []

        def events(seen: Observation, name: str) -> list[object]:
            return [(*event.types, *event.result_types) for event in seen.events if event.name == name]

        old, new = (survey.unknown_ops for survey in self.surveys)
        changed = [(op, name) for op, name, _ in (old - new) + (new - old)]
        # A lowering may call a library, whose functions it declares.
        declared = [op.sym_name for op in self.surveys[1].ops if isinstance(op, Func) and not op.body.blocks]
        changed += [
            (f"@{each}", f"@{each}") for each in declared if lookup_symbol(self.first.function, each) is None
        ]
        return list({op: None for op, name in changed if events(first, name) != events(second, name)})

    def _apart_from(self, replaced: list[str], input: Input, steps: int) -> Mismatch:
        """An element that differs although no unknown op has a part in it, in either function."""
        blind = replace(input, poisons_unknown_ops=True)
        first, second = (self.observe(each, blind, 2 * steps) for each in (self.first, self.second))
        if first.stop is None and second.stop is None and not self.has_permissions:
            for found in self._beyond_tolerance(first, second):
                if not isinstance(found, Mismatch):
                    break
                if found.new is not POISON and not (first.uses_globals or second.uses_globals):
                    return found
        names = " and ".join([f"'{name}'" for name in replaced[:3]])
        raise Undecided(
            f"the programs differ in {names}, whose meaning is not known",
            "--load-plugin can give an op a meaning",
        )


def _distance(found: Mismatch) -> float:
    if not (isinstance(found.old, int | float) and isinstance(found.new, int | float)):
        return math.inf
    distance = abs(found.new - found.old)
    return distance if distance == distance else math.inf


def small_error(type: FloatType) -> float:
    """A relative error that rounding alone may well cause."""
    return min(2.0 ** -(type.format.precision // 3), 0.125)


def _beyond_rounding(found: Iterable[Difference | Mismatch]) -> Difference | Mismatch:
    """Where it is not known how far each element may move, only a large difference tells anything."""
    for each in found:
        if not (isinstance(each, Mismatch) and _is_rounding_error(each)):
            return each
    reason = "floats differ a little, and the run is too long to tell whether they may"
    raise Undecided(reason, "raise --max-steps, or give --rtol and --atol")


def _is_rounding_error(found: Mismatch) -> bool:
    if not (found.is_of_floats and isinstance(found.type, FloatType)):
        return False
    return not math.isfinite(found.old) or _distance(found) <= small_error(found.type) * (1 + abs(found.old))
