"""Running two functions side by side on many inputs."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import product, takewhile
from typing import Final

from minimlir.dialects.func import Func
from minimlir.ir import AnyMemRefType, element_type
from minimlir.semantics.checker import overlaps, sweeps
from minimlir.semantics.checker.coverage import Coverage
from minimlir.semantics.checker.fills import BELOW_ZERO, BITS, PLAIN, SMALL, Fill
from minimlir.semantics.checker.fitting import Fitter
from minimlir.semantics.checker.inputs import Input
from minimlir.semantics.checker.judging import Judge, Trial, advice_on
from minimlir.semantics.checker.options import Effort, Options
from minimlir.semantics.checker.refinement import Undecided
from minimlir.semantics.checker.sampling import Sampler, moderated
from minimlir.semantics.checker.shrinking import simpler_inputs
from minimlir.semantics.checker.survey import Survey, executed_ops
from minimlir.semantics.interpreter.bits import to_bits
from minimlir.semantics.interpreter.faults import OutOfSteps, Stopped, Undefined, Unsupported

__all__ = ["Effort", "Numbers", "Trials"]

_ATTEMPTS_PER_INPUT: Final = 8
_REPAIRS: Final = 14
_REFUSALS: Final = 8
_LONG_FAILURES: Final = 8
_SHRINKING_TRIALS: Final = 300
_NEW_TILES: Final = 4
_CLAMPS: Final = ((1, SMALL), (8, SMALL), (1, BELOW_ZERO))
"""The magnitude to which integers are cut, and what unknown ops then give."""
_RETRIES: Final = 1
_REFILLS: Final = 6
_LONGEST_RUN: Final = 16
_STEPS_PER_OP: Final = 6
# What it costs to set up two runs, in steps.
_OVERHEAD: Final = 100

Numbers = dict[int, int | float]
"""By the position of an argument, a number to fill it with."""


class Trials:
    def __init__(self, before: Func, after: Func, options: Options, doubtful: Sequence[int] = ()) -> None:
        self.before, self.after, self.doubtful = before, after, doubtful
        self.options, self.effort = options, options.effort
        self.judge = Judge(before, after, options)
        self.survey = Survey([op for each in self.judge.surveys for op in each.ops])
        types, target_types = before.function_type.inputs, after.function_type.inputs
        self.sampler = Sampler(types, target_types, self.survey, options, doubtful)
        self.distinct = [
            at for at in range(len(types)) if options.distinct_arguments or self._is_distinct(at)
        ]
        self.attempts_left = self.effort.inputs * _ATTEMPTS_PER_INPUT
        self._most_steps = 2 * self.effort.steps
        """For all seeded runs, as long as none has passed."""
        self.splat: Fill | None = None
        """What all tensors hold, if the runs are only to show that the function is defined."""
        self.tried: set[str] = set()
        self.passed: list[Input] = []
        self.obstacles: list[Stopped] = []
        self.failure: Trial | None = None
        self.overlap_failure: Trial | None = None
        """One that needs arguments to overlap. The search goes on for one that does not."""
        self.coverage = Coverage()

    def _is_distinct(self, position: int) -> bool:
        """Whether the first function promises it, or the second has a tensor there."""
        attributes = self.before.arg_attrs[position] if self.before.arg_attrs else None
        is_promised = attributes is not None and attributes.get("llvm.noalias") is not None
        return is_promised or not isinstance(self.after.function_type.inputs[position], AnyMemRefType)

    def attempt(self, input: Input, steps: int) -> Trial:
        return self.judge.attempt(self._plain(input), steps)

    def record(self, trial: Trial, counts: bool = True) -> None:
        if trial.obstacle is not None:
            self.obstacles.append(trial.obstacle)
            self.coverage.add_stopped(trial, trial.obstacle)
        elif trial.difference is None:
            self.coverage.add_passed(trial)
            self.passed += [trial.input] * counts
        elif trial.input.has_overlap:
            self.overlap_failure = trial
        else:
            self.failure = trial

    def _plain(self, input: Input) -> Input:
        """Without what the function cannot see, or is not bound to get right."""
        for position, recipe in enumerate(input.arguments):
            if recipe.alias is not None and (
                self.overlap_failure or {position, recipe.alias} & {*self.distinct}
            ):
                input = input.with_argument(position, alias=None)
        input = input if self.survey.has_unknowns else replace(input, world=PLAIN)
        input = replace(input, overwrites=False) if self.survey.may_share_copies else input
        input = input.with_splats(self.splat) if self.splat else input
        return moderated(input) if self.options.has_tolerance else input

    # Seeded inputs.

    def search(self, wanted: int) -> None:
        """Tries inputs until one differs, so many have passed, or the effort is spent."""
        while self.failure is None and len(self.passed) < wanted and not self._is_spent():
            try:
                self._pursue(self.sampler.next(self.passed))
            except Unsupported as refusal:  # There are no values of some argument's type.
                self.attempts_left -= 1
                self.obstacles.append(refusal.with_traceback(None))

        is_long = self.judge.steps >= self._most_steps and not (self._ran_out() or self._fails_alike())
        if not (self.passed or self.failure or self.sampler.is_uniform) and (
            self.attempts_left < 0 or is_long
        ):
            # The last resort has attempts and steps of its own, so that it takes none from the others.
            self.sampler.is_uniform, self.attempts_left = True, self.effort.inputs
            self._most_steps += self.effort.steps
            self.search(wanted)

    def _pursue(self, input: Input | None) -> None:
        """Runs an input, and repairs it for as long as it meets undefined behaviour."""
        start = input if self.sampler.drawn % 2 else None
        for _ in range(_REPAIRS if len(self.passed) < 4 else 4):
            self.attempts_left -= 1
            if input is None or self._is_spent() or not self._is_new(input := self._plain(input)):
                return
            # One long run is worth it only while there is no other.
            trial = self.judge.attempt(
                input, self.effort.steps // (8 if self.passed or self._ran_out() else 1)
            )
            self.record(trial)
            if not isinstance(trial.obstacle, Undefined):
                return
            input = self.sampler.repaired(input, trial.obstacle.hints, start)

    def _is_new(self, input: Input) -> bool:
        known = len(self.tried)
        self.tried.add(repr(input))
        return len(self.tried) > known

    def _is_spent(self) -> bool:
        if not self.passed and sum(isinstance(each, Unsupported) for each in self.obstacles) >= _REFUSALS:
            return True
        if self.passed:
            return self.attempts_left <= 0 or self.judge.steps >= self.effort.steps
        if self._fails_alike() or self._is_always_too_long():
            return True
        # Any input that is defined is worth more than many after it.
        overdraft = 2 * self.effort.inputs * _ATTEMPTS_PER_INPUT
        return self.attempts_left <= -overdraft or self.judge.steps >= self._most_steps

    def _fails_alike(self) -> bool:
        """Whether so many inputs have met one fault, with the same numbers in it, that others will too."""
        needed = _LONG_FAILURES if self.judge.steps >= self.effort.steps // 4 else 2 * self.effort.inputs
        if len(self.obstacles) < needed or not all(isinstance(each, Undefined) for each in self.obstacles):
            return False
        return len({(each.message, each.location) for each in self.obstacles}) == 1

    def _is_always_too_long(self) -> bool:
        """Whether a run has reached the limit, and no input could make another one shorter."""
        stuck = next(iter(self.coverage.stuck()), None)
        if stuck is None or self.survey.has_unknowns or any(type(s.number) is int for s in stuck.slots()):
            return False
        return self._most_ops < math.inf and not any(name.endswith(".if") for name in self.survey.names)

    @cached_property
    def _most_ops(self) -> float:
        """That one call of one function runs; infinite unless all loops have constant bounds."""
        return max([executed_ops(op) for op in self.survey.ops if isinstance(op, Func)])

    def _ran_out(self) -> bool:
        return any(isinstance(each, OutOfSteps) for each in self.obstacles)

    def fit_sizes(self) -> None:
        """Where few inputs are defined, chance mostly finds those with equal sizes or empty loops."""
        if self.sampler.first is None or self.failure:
            return
        fitter = Fitter(self.before, self.judge.surveys[0], self.sampler.first, self.options)
        if not (fitter.has_open_loops or (self.coverage.undefined and fitter.slots)):
            return
        if not (found := fitter.inputs()):
            return
        fitted, *emptied = found
        is_needed = self.coverage.has_skipped_loops or not any(map(_is_roomy, self.passed))
        steps = self.effort.steps // (1 if is_needed else 8)
        limit, input = self.judge.steps + steps // 2, fitted
        for _ in range(min(_REFILLS if is_needed else 1, self.effort.inputs)):
            self.record(trial := self.attempt(input, steps), counts=is_needed)
            if self.failure or trial.obstacle:
                return
            if self.judge.steps >= limit:
                break
            input = self.sampler.refilled(fitted, self.sampler.fresh())
        self._try(emptied, self.effort.steps // 8)

    def try_numbers(self, numbers: Numbers) -> None:
        """Such an input cannot tell one element from another, so it counts only if it differs."""
        base = max(self.passed, key=_variety, default=self.sampler.first)
        if base is None or self.failure or not numbers:
            return
        for position, number in numbers.items():
            type = self.sampler.resolved(element_type(base.arguments[position].type))
            base = base.with_argument(position, fill=Fill(BITS, to_bits(number, type)), elements=())
        trial = self.attempt(replace(base, has_splats=not self.passed), self.effort.steps)
        if trial.difference is not None:
            self.record(trial)

    def run_to_the_end(self) -> None:
        """If no run has finished, and the loops tell how long one takes, it may exceed a full budget."""
        stuck = self.coverage.stuck()
        if self.passed or self.failure or not stuck or self.effort.steps < Effort.steps:
            return
        steps = _LONGEST_RUN * self.effort.steps
        if _STEPS_PER_OP * self._most_ops <= steps:
            self.record(self.attempt(stuck[0], steps))

    # Inputs that come from the programs.

    def sweep(self) -> None:
        """Varies the input that passed with the fewest empty and equal sizes."""
        if not self.passed:
            return
        base, steps = max(self.passed, key=_variety), self.effort.steps
        self._use_gained_flags()
        self._sweep_sizes(base)
        if self.survey.computes_floats and not self.options.has_tolerance:
            self._try(sweeps.at_boundaries(base, self.survey, self.effort.seed), steps)
        if self.survey.has_masks:
            self._try(sweeps.with_masks_off(base, self.options.index_bitwidth), steps // 8)
        if self.overlap_failure is None:
            self._sweep_overlaps(base)
        self._require_coverage()
        self._require_all_contents()

    def _sweep_overlaps(self, base: Input) -> None:
        twins, steps = overlaps.twins(base, self.distinct), self.effort.steps
        if not twins or not self.survey.may_write:
            return
        base = overlaps.apart(base)
        logged, reads = overlaps.logging(base)
        seen = self.judge.first.observe(logged, steps // 8)
        inputs = overlaps.overlapping(base, twins, seen, reads)
        self._try(takewhile(lambda _: self.overlap_failure is None, inputs), steps)

    def _require_coverage(self) -> None:
        """Inputs that pass by skipping the code in which others got stuck tell nothing of that code."""
        shortened = (_clamped(input, *clamp) for clamp in _CLAMPS for input in self._stuck()[:_REFUSALS])
        self._try(takewhile(lambda _: self._stuck(), shortened), self.effort.steps // 2)
        for input in self._stuck()[:_RETRIES]:
            if self.failure is None:
                self.record(self.attempt(input, self.effort.steps), counts=False)
        self.obstacles += [Undecided(stop.message, advice_on(stop)) for stop in self.coverage.gaps()]

    def _require_all_contents(self) -> None:
        """Contents on which only the second function is slow, as on poison, are where a fault would be."""
        for input in takewhile(lambda _: self.failure is None, self.coverage.slow_contents()):
            self.record(trial := self.attempt(input, self.effort.steps), counts=False)
            if isinstance(trial.obstacle, OutOfSteps):
                reason = "on some inputs only the second function reaches the limit of steps"
                self.obstacles.append(Undecided(reason, "raise --max-steps"))
                return

    def _stuck(self) -> list[Input]:
        return sorted(self.coverage.stuck(), key=_magnitude)

    def _try(self, inputs: Iterable[Input], budget: int, repairs: int = 0) -> list[Trial]:
        """Starts runs for as long as the budget lasts, and gives how each has ended."""
        limit, trials = self.judge.steps + budget, []
        for input in inputs:
            if self.failure is not None or self.judge.steps >= limit:
                break
            if repairs and not self._is_new(input):
                continue
            limit -= _OVERHEAD
            trial = self.attempt(input, budget)
            for _ in range(repairs):
                if isinstance(trial.obstacle, Undefined) and (
                    grown := trial.input.grown(trial.obstacle.hints)
                ):
                    limit -= _OVERHEAD
                    trial = self.attempt(grown, budget)
            self.record(trial, counts=False)
            trials.append(trial)
        return trials

    def _sweep_sizes(self, base: Input) -> None:
        """A tile that only one function has is worth long runs: nothing passes until one gets past it."""
        old, new = self.judge.surveys
        tiles, steps = sweeps.tiles(old, new), self.effort.steps
        if not base.size_slots() and not self.survey.has_loops:
            return
        changed = {*old.numbers} ^ {*new.numbers} if self.survey.has_loops else set()
        for tile in [each for each in tiles if each in changed][:_NEW_TILES]:
            trials = self._try(sweeps.at_size(base, sweeps.sizes_around(tile)[0]), 4 * steps, _REPAIRS)
            stops = [each.obstacle for each in trials if not isinstance(each.obstacle, Undefined)]
            if (
                tile in old.steps | new.steps
                and stops
                and all(isinstance(each, OutOfSteps) for each in stops)
            ):
                self.obstacles.append(
                    Undecided(f"a size above the step {tile} reaches the limit of steps", "raise --max-steps")
                )
        sizes = [size for sizes in zip(*map(sweeps.sizes_around, tiles)) for size in sizes]
        budget = steps if self.survey.has_loops else steps // 8
        self._try((input for size in sizes for input in sweeps.at_size(base, size)), budget, 4)

    def _use_gained_flags(self) -> None:
        """The second function cannot grant itself a permission, even if it makes no use of it so far."""
        for how, is_gained in self.judge.flags_to_try():
            limit, has_ended = self.judge.steps + 2 * self.effort.steps, False
            for input, number in product(self.passed, (0, 1)):
                if self.failure is not None or self.judge.steps >= limit:
                    break
                trial = self.judge.attempt(input, self.effort.steps, replace(how, number=number))
                if isinstance(trial.obstacle, OutOfSteps):
                    break
                has_ended = True
                if trial.obstacle is None:
                    self.record(trial, counts=False)
            if not is_gained or has_ended or self.failure or self.options.has_tolerance:
                continue
            if not how.is_cautious:
                trial = self.judge.attempt(
                    self.passed[0], self.effort.steps, replace(how, is_written_out=True)
                )
                self.failure = trial if trial.difference is not None else None
            if self.failure is None:
                flags = ",".join(sorted(how.flags or ()))
                reason = f"an op has gained fastmath<{flags}>, and the run is too long to tell what follows"
                self.obstacles.append(Undecided(reason, "raise --max-steps, or give --rtol and --atol"))

    def shrunk(self, trial: Trial) -> Trial:
        """As simple an input as can be found that still differs."""
        limit, left = self.judge.steps + 4 * self.effort.steps, _SHRINKING_TRIALS
        while True:
            for input in simpler_inputs(trial.input):
                left -= 1
                if left < 0 or self.judge.steps > limit:
                    return trial
                if self.options.has_tolerance and repr(moderated(input)) != repr(input):
                    continue
                steps = 4 * trial.first.steps + 1000
                simpler = self.judge.attempt(input, steps, trial.perturbation)
                if simpler.difference is not None:
                    trial = simpler
                    break
            else:
                return trial


def _clamped(input: Input, most: int, style: str) -> Input:
    """With small integers of the same signs and order, so that it may take the same path, but sooner."""
    large = [slot for slot in input.slots() if isinstance(slot.number, int) and abs(slot.number) > most]
    magnitudes = sorted({abs(slot.number) for slot in large})
    for slot in large:
        magnitude = most + 1 + magnitudes.index(abs(slot.number))
        input = input.with_integer(slot, magnitude if slot.number > 0 else -magnitude)
    return replace(input, world=Fill(style, input.world.seed))


def _magnitude(input: Input) -> int:
    return sum([abs(slot.number) for slot in input.slots() if isinstance(slot.number, int)])


def _is_roomy(input: Input) -> bool:
    return all(slot.number > 1 for slot in input.size_slots())


def _variety(input: Input) -> tuple[bool, int]:
    sizes = [size for recipe in input.arguments for size in recipe.sizes]
    return 0 not in sizes and not input.has_overlap, len(set(sizes) - {1})
