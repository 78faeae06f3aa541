"""Whether one program may stand in for another."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from minimlir.dialects.func import Func
from minimlir.dialects.linalg import Structured
from minimlir.ir import FloatType
from minimlir.ir.limits import deep_recursion
from minimlir.semantics.checker.fills import ONES, ZEROS, Fill
from minimlir.semantics.checker.judging import Trial, advice_on, small_error
from minimlir.semantics.checker.options import Options
from minimlir.semantics.checker.outline import outline
from minimlir.semantics.checker.pairing import Pair
from minimlir.semantics.checker.parts import changed_bodies
from minimlir.semantics.checker.refinement import Mismatch, Undecided
from minimlir.semantics.checker.signatures import are_comparable
from minimlir.semantics.checker.survey import reachable
from minimlir.semantics.checker.trials import Numbers, Trials
from minimlir.semantics.checker.verdicts import DIFFERS, NOT_CHECKED, PROVED, TESTED, Counterexample, Verdict
from minimlir.semantics.interpreter.faults import Stopped, Undefined
from minimlir.semantics.interpreter.machine import Machine
from minimlir.semantics.interpreter.resources import blobs_of
from minimlir.semantics.interpreter.showing import show
from minimlir.semantics.interpreter.values import Datum
from minimlir.semantics.proofs.coverage import is_covered

# So many inputs are run before a proof is tried: most faults show at once.
_FIRST_INPUTS: Final = 3
_ANSWERS_SHOWN: Final = 6
_ONLY_BODIES: Final = "those are inputs of the linalg bodies that changed, and all else is the same"
_LEAVE_OUT: Final = "--function can leave it out"


def judge_pair(pair: Pair, options: Options) -> Verdict:
    name, before, after = pair
    if before is None or after is None:
        place = "first" if after is None else "second"
        return Verdict(name, NOT_CHECKED, reason=f"only the {place} program defines it", advice=_LEAVE_OUT)
    return compare(name, before, after, options)


def compare(name: str, before: Func, after: Func, options: Options, doubtful: Sequence[int] = ()) -> Verdict:
    """The arguments at the `doubtful` positions may be poison."""
    if not are_comparable(before.function_type, after.function_type):
        reason = f"its type was '{before.function_type}', and is now '{after.function_type}'"
        return Verdict(name, NOT_CHECKED, reason=reason, advice=_LEAVE_OUT)
    with deep_recursion:
        trials = Trials(before, after, options, doubtful)
        by_parts, suspects = _by_parts(name, trials)
        if by_parts is not None and by_parts.status == PROVED:
            return by_parts
        whole = _as_a_whole(name, trials, suspects)
    has_run = bool(trials.passed) or whole.differs
    return whole if has_run or by_parts is None else by_parts


def _by_parts(name: str, trials: Trials) -> tuple[Verdict | None, Numbers]:
    """A verdict if it passes. If a body differs, numbers to try: it may never be given such elements."""
    function, options = trials.before, trials.options
    has_bodies = any(isinstance(op, Structured) for op in trials.survey.ops)
    bodies = changed_bodies(function, trials.after) if has_bodies else None
    if bodies is None:
        return None, {}
    tested: list[int] = []
    for body in bodies:
        # An error that is tolerable at one point adds up over the loops.
        inner = Trials(body.before, body.after, replace(options, rtol=0, atol=0), body.doubtful)
        verdict = _as_a_whole(name, inner, {})
        if inner.failure is not None:
            return None, body.numbers_for(function, _arguments(inner.failure))
        if not verdict.passed:
            return None, {}
        tested += [verdict.inputs] * (verdict.status == TESTED)
    if not _is_defined_on_splats(function, options):
        return None, {}
    return Verdict(name, TESTED, min(tested), _ONLY_BODIES) if tested else Verdict(name, PROVED, 1), {}


def _is_defined_on_splats(function: Func, options: Options) -> bool:
    """Zeros are safe as indices, and ones as divisors."""
    for style in ZEROS, ONES:
        trials = Trials(function, function, options)
        trials.judge.is_unchanged, trials.splat = True, Fill(style)
        trials.search(min(1, options.effort.inputs))
        if trials.passed or not all(isinstance(each, Undefined) for each in trials.obstacles):
            break
    return bool(trials.passed)


def _as_a_whole(name: str, trials: Trials, suspects: Numbers) -> Verdict:
    inputs = trials.effort.inputs
    trials.judge.is_unchanged = is_unchanged(trials.before, trials.after)
    trials.search(min(1 if trials.judge.is_unchanged else _FIRST_INPUTS, inputs))
    is_proved, is_given_up = (False, False) if trials.failure else _proof(trials)
    trials.search(1 if is_proved else inputs)
    if not (is_proved and trials.passed):
        trials.fit_sizes()
    trials.try_numbers(suspects)
    trials.run_to_the_end()
    if not is_proved:
        trials.sweep()
        _search_floats(trials)
    if failure := trials.failure or trials.overlap_failure:
        failure = trials.shrunk(failure)
        found, advice = _counterexample(failure), _advice(failure, trials)
        return Verdict(name, DIFFERS, len(trials.passed), counterexample=found, advice=advice)
    undecided = [each for each in trials.obstacles if isinstance(each, Undecided)]
    if not trials.passed or (undecided and not is_proved):
        reason, advice = _obstacle(undecided or trials.obstacles)
        return Verdict(name, NOT_CHECKED, reason=reason, advice=advice)
    if trials.coverage.has_skipped_loops and not is_proved:
        reason = "a loop was undefined on every input that entered it"
        return Verdict(name, TESTED, len(trials.passed), reason, advice="--inputs and --seed try others")
    if is_given_up:
        return Verdict(
            name, TESTED, len(trials.passed), "the proof was given up", advice="raise --solver-limit"
        )
    return Verdict(name, PROVED if is_proved else TESTED, len(trials.passed))


def is_unchanged(before: Func, after: Func) -> bool:
    old, new = (list(map(outline, reachable(function))) for function in (before, after))
    return old == new and blobs_of(before) == blobs_of(after)


def _may_use_solver(trials: Trials) -> bool:
    survey, type = trials.survey, trials.before.function_type
    is_plain = type is trials.after.function_type and not survey.is_scalable
    return bool(trials.effort.solver) and is_plain and is_covered(survey.ops, type.inputs)


def _proof(trials: Trials) -> tuple[bool, bool]:
    """Whether there is one, and whether the solver gave up.

    An input that the solver finds is run like any other, so a difference never rests on the encoding.
    """
    if trials.judge.is_unchanged:
        return True, False
    if not _may_use_solver(trials):
        return False, False
    from minimlir.semantics.proofs.query import prove

    finding = prove(trials)
    if finding.input is not None:
        trials.record(trials.attempt(finding.input, trials.effort.steps))
    return finding.is_proved, finding.is_given_up


def _search_floats(trials: Trials) -> None:
    if trials.failure or trials.options.has_tolerance or not trials.survey.computes_floats:
        return
    if _may_use_solver(trials):
        from minimlir.semantics.proofs.query import refute_floats

        if (input := refute_floats(trials)) is not None:
            trials.record(trials.attempt(input, trials.effort.steps), counts=False)


def _obstacle(obstacles: Sequence[Stopped]) -> tuple[str, str]:
    """A reason and a flag. A limit says more than undefined behaviour, which other inputs might avoid."""
    if not obstacles:
        return "no input was run", "raise --inputs and --max-steps"
    first = min(obstacles, key=lambda obstacle: isinstance(obstacle, Undefined))
    preface = "it is undefined on every input that was tried, such as where " * isinstance(first, Undefined)
    return f"{preface}{first.message}", advice_on(first)


def _advice(failure: Trial, trials: Trials) -> str:
    """The flag under which the difference would be none."""
    if failure.input.has_overlap:
        return "--distinct-arguments promises that memref arguments do not overlap"
    found = failure.difference
    if failure.perturbation or not (isinstance(found, Mismatch) and isinstance(found.type, FloatType)):
        return ""
    loose = replace(trials.options, rtol=small_error(found.type), atol=small_error(found.type))
    again = Trials(trials.before, trials.after, loose, trials.doubtful)
    again.search(trials.effort.inputs)
    again.sweep()
    if again.failure or again.overlap_failure or not again.passed or not again.judge.largest_error:
        return ""
    least = f"1e{math.ceil(math.log10(again.judge.largest_error))}"
    return f"on inputs of moderate size, --rtol={least} --atol={least} would pass"


def _counterexample(trial: Trial) -> Counterexample:
    input, found = trial.input, trial.difference
    assert found is not None
    conditions = [f"vscale = {input.vscale}"] * (input.vscale > 1)
    for position, recipe in enumerate(input.arguments):
        if recipe.alias is not None:
            shift = recipe.start - input.arguments[recipe.alias].start
            place = f" at a distance of {shift} element{'s' * (abs(shift) > 1)}" if shift else ""
            conditions.append(f"%arg{position} in the memory of %arg{recipe.alias}{place}")
    answers = trial.first.answers[:_ANSWERS_SHOWN]
    conditions += [f"{name} giving {show(value, type, _ANSWERS_SHOWN)}" for name, value, type in answers]
    if trial.perturbation is not None:
        flags = ",".join(sorted(trial.perturbation.flags or ()))
        conditions.append(f"with the freedom of fastmath<{flags}>, which an op has gained")
    shown = map(show, _arguments(trial), [recipe.type for recipe in input.arguments])
    described = found.described() if isinstance(found, Mismatch) else found
    return Counterexample(tuple(shown), tuple(conditions), *described)


def _arguments(trial: Trial) -> list[Datum]:
    run = Machine(vscale=trial.input.vscale, index_bitwidth=trial.first.index_bitwidth)
    return trial.input.make(run, [recipe.type for recipe in trial.input.arguments])
