"""Running two functions side by side on many inputs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Final

from minimlir.dialects.func import Func
from minimlir.ir import element_type
from minimlir.semantics.checker.fills import COUNTING, ONES, PLAIN, ZEROS, Fill, number_of
from minimlir.semantics.checker.inputs import Input, Knob
from minimlir.semantics.checker.observation import Observation, observe
from minimlir.semantics.checker.refinement import Difference, Judge
from minimlir.semantics.checker.sampling import Sampler
from minimlir.semantics.checker.survey import Survey
from minimlir.semantics.interpreter.faults import OutOfSteps, Stopped, TooLarge, Undefined, Unsupported
from minimlir.semantics.interpreter.machine import Program

# The second function is taken not to end if it needs this many times the steps of the first.
_ENDLESS: Final = 100
_ATTEMPTS_PER_INPUT: Final = 8
_REPAIRS: Final = 14
_REFUSALS: Final = 8
_SHRINKING_TRIALS: Final = 300


@dataclass(frozen=True)
class Effort:
    """How hard a check tries. No limit is a time, so a verdict is the same on every machine."""

    inputs: int = 40
    steps: int = 100_000
    """For one run, and about as many for all the runs of one function."""
    solver: int = 300_000
    """z3's resource limit; with 0 nothing is proved."""
    seed: int = 0


DEFAULT_EFFORT: Final = Effort()


@dataclass
class Trial:
    input: Input
    first: Observation
    difference: Difference | None = None
    obstacle: Stopped | None = None
    """Why the input tells nothing."""


class Trials:
    def __init__(self, before: Func, after: Func, effort: Effort, doubtful: Sequence[int]) -> None:
        self.before, self.after, self.effort, self.doubtful = before, after, effort, doubtful
        self.survey = survey = Survey([before, after])
        self.judge = Judge(survey.leeway)
        self.program = Program()
        self.sampler = Sampler(before.function_type.inputs, survey, effort.seed, doubtful)
        self.steps = 0
        self.attempts_left = effort.inputs * _ATTEMPTS_PER_INPUT
        self.tried: set[str] = set()
        self.passed: list[Input] = []
        self.obstacles: list[Stopped] = []
        self.failure: Trial | None = None

    def attempt(self, input: Input, steps: int) -> Trial:
        first = observe(self.before, input, steps, self.program)
        self.steps += first.steps
        if isinstance(first.stop, Undefined | Unsupported | OutOfSteps):
            return Trial(input, first, obstacle=first.stop)
        second = observe(self.after, input, max(2 * steps, first.steps * 4), self.program)
        self.steps += second.steps
        is_endless = second.steps >= _ENDLESS * first.steps and not isinstance(second.stop, TooLarge)
        if isinstance(second.stop, Unsupported) or (isinstance(second.stop, OutOfSteps) and not is_endless):
            return Trial(input, first, obstacle=second.stop)
        try:
            return Trial(input, first, self.judge.runs(first, second, self.before.function_type.results))
        except Stopped as obstacle:
            return Trial(input, first, obstacle=obstacle)

    def record(self, trial: Trial) -> None:
        if trial.difference is not None:
            self.failure = trial
        elif trial.obstacle is None:
            self.passed.append(trial.input)
        else:
            self.obstacles.append(trial.obstacle)

    def search(self, wanted: int) -> None:
        """Tries inputs until one differs, so many have passed, or the effort is spent."""
        while self.failure is None and len(self.passed) < wanted and not self._is_spent():
            try:
                self._pursue(self.sampler.next(self.passed))
            except Unsupported as refusal:  # There are no values of some argument's type.
                self.attempts_left -= 1
                self.obstacles.append(refusal.with_traceback(None))

    def _pursue(self, input: Input | None) -> None:
        """Runs an input, and mends it for as long as it meets undefined behaviour."""
        for _ in range(_REPAIRS if len(self.passed) < 4 else 4):
            self.attempts_left -= 1
            if input is None or self._is_spent() or (key := repr(input := self._plain(input))) in self.tried:
                return
            self.tried.add(key)
            # One long run is worth it only while there is no other.
            trial = self.attempt(input, self.effort.steps // (8 if self.passed or self._ran_out() else 1))
            self.record(trial)
            if not isinstance(trial.obstacle, Undefined):
                return
            input = self.sampler.repaired(input, trial.obstacle.hints)

    def _plain(self, input: Input) -> Input:
        """Without what the function cannot see, or is not bound to get right."""
        input = input if self.survey.has_unknowns else replace(input, world=PLAIN)
        input = replace(input, overwrites=False) if self.survey.may_share_copies else input
        return self.sampler.tamed(input) if self.judge.leeway.is_reordered else input

    def _is_spent(self) -> bool:
        if not self.passed and sum(isinstance(each, Unsupported) for each in self.obstacles) >= _REFUSALS:
            return True
        return self.attempts_left <= 0 or self.steps >= self.effort.steps * (1 if self.passed else 2)

    def _ran_out(self) -> bool:
        return any(isinstance(each, OutOfSteps) for each in self.obstacles)

    def shrunk(self, trial: Trial) -> Trial:
        """As simple an input as can be found that still differs."""
        limit, left = self.steps + 4 * self.effort.steps, _SHRINKING_TRIALS
        while True:
            for input in _simpler(trial.input):
                left -= 1
                if left < 0 or self.steps > limit:
                    return trial
                simpler = self.attempt(input, min(self.effort.steps, 4 * trial.first.steps + 1000))
                if simpler.difference is not None:
                    trial = simpler
                    break
            else:
                return trial


def _simpler(input: Input) -> Iterator[Input]:
    if input.vscale > 1:
        yield replace(input, vscale=1)
    for position, recipe in enumerate(input.arguments):
        plain = Fill(COUNTING, 10 * position)
        if recipe.alias is not None:
            yield input.with_argument(position, alias=None)
        if recipe.gap:
            yield input.with_argument(position, gap=0)
        if recipe.fill != plain and recipe.fill.style not in (ZEROS, ONES):
            yield input.with_argument(position, fill=plain)
        if len(recipe.elements) > 1:
            yield input.with_argument(position, elements=(), fill=plain)
    knobs = list(input.knobs())
    for knob in knobs:
        number, type = knob.number, element_type(input.arguments[knob.position].type)
        if isinstance(number, float):
            simple = [number_of(each, type) for each in (0, 1, 2)]
            texts = [*map(repr, simple), repr(number)]
            yield from (input.turned(knob, each) for each in simple[: texts.index(repr(number))])
            continue
        yield from _lowered(input, [knob])
    # Sizes that must agree can only shrink together.
    for number in dict.fromkeys(knob.number for knob in knobs if isinstance(knob.number, int)):
        equal = [knob for knob in knobs if knob.number == number and isinstance(knob.number, int)]
        yield from _lowered(input, equal) if len(equal) > 1 else ()


def _lowered(input: Input, knobs: list[Knob]) -> Iterator[Input]:
    """A size stops at 1: an example with no elements convinces less."""
    for smaller in _towards_zero(knobs[0].number):
        if smaller or all(knob.field != "sizes" for knob in knobs):
            simpler = reduce(lambda done, knob: done.with_integer(knob, smaller), knobs, input)
            if simpler != input:
                yield simpler


def _towards_zero(number: int) -> list[int]:
    sign, size = (-1 if number < 0 else 1), abs(number)
    power = 1 << size.bit_length() >> 1
    leaps = [0, 1, 2, size >> 32, size >> 8, power >> 1, size >> 1]
    sizes = [*leaps, power, size - power, size - (size >> 3), size - 1]
    return [sign * each for each in dict.fromkeys(sizes) if 0 <= each < size]
