"""Whether one program may stand in for another."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Final

from minimlir.dialects.func import Func
from minimlir.ir import Operation
from minimlir.ir.limits import roomy
from minimlir.ir.symbols import remembering_symbols, symbol_name
from minimlir.semantics.checker.outline import outline
from minimlir.semantics.checker.survey import reachable
from minimlir.semantics.checker.trials import DEFAULT_EFFORT, Effort, Trial, Trials
from minimlir.semantics.checker.verdicts import DIFFERS, NOT_CHECKED, PROVED, TESTED, Counterexample, Verdict
from minimlir.semantics.interpreter.faults import Undefined
from minimlir.semantics.interpreter.machine import Machine
from minimlir.semantics.interpreter.resources import blobs_of
from minimlir.semantics.interpreter.showing import show
from minimlir.semantics.proofs.coverage import is_covered

# So many inputs are run before a proof is tried: most faults show at once.
_FIRST_INPUTS: Final = 3
_ANSWERS_SHOWN: Final = 6

Pair = tuple[str, Func | None, Func | None]


def check(before: Operation, after: Operation, effort: Effort = DEFAULT_EFFORT) -> list[Verdict]:
    """One verdict for each function with a body in two valid modules, which are left as they are.

    Wherever a function of `before` is defined, its namesake in `after` must give the same results,
    memory and calls, and no new poison.
    """
    with remembering_symbols():
        return [judge_pair(pair, effort) for pair in pairs(before, after)]


def pairs(before: Operation, after: Operation) -> list[Pair]:
    old, new = dict(_functions(before)), dict(_functions(after))
    return [(name, old.get(name), new.get(name)) for name in old | new]


def _functions(root: Operation) -> Iterator[tuple[str, Func]]:
    """With the names of the modules around them, and a number where that is not enough."""
    seen: Counter[str] = Counter()
    for op in root.walk():
        if isinstance(op, Func) and op.body.blocks:
            name, outer = op.sym_name, op.parent_op
            while op is not root and outer is not None and outer is not root:
                name = name if (prefix := symbol_name(outer)) is None else f"{prefix}::@{name}"
                outer = outer.parent_op
            seen[name] += 1
            yield name if seen[name] == 1 else f"{name} ({seen[name]})", op


def judge_pair(pair: Pair, effort: Effort = DEFAULT_EFFORT) -> Verdict:
    name, before, after = pair
    if before is None or after is None:
        place = "first" if after is None else "second"
        return Verdict(name, NOT_CHECKED, reason=f"only the {place} program defines it")
    return compare(name, before, after, effort)


def compare(name: str, before: Func, after: Func, effort: Effort, doubtful: Sequence[int] = ()) -> Verdict:
    """The arguments at the `doubtful` positions may be poison."""
    if before.function_type is not after.function_type:
        reason = f"its type was '{before.function_type}', and is now '{after.function_type}'"
        return Verdict(name, NOT_CHECKED, reason=reason)
    with roomy:
        trials = Trials(before, after, effort, doubtful)
        trials.search(min(_FIRST_INPUTS, effort.inputs))
        is_proved = trials.failure is None and (_is_unchanged(before, after) or _is_proved(trials))
        trials.search(1 if is_proved else effort.inputs)
        if trials.failure is not None:
            found = _counterexample(trials.shrunk(trials.failure))
            return Verdict(name, DIFFERS, len(trials.passed), counterexample=found)
    if trials.passed:
        return Verdict(name, PROVED if is_proved else TESTED, len(trials.passed))
    return Verdict(name, NOT_CHECKED, reason=_obstacle(trials))


def _is_unchanged(before: Func, after: Func) -> bool:
    old, new = (list(map(outline, reachable(function))) for function in (before, after))
    return old == new and blobs_of(before) == blobs_of(after)


def _is_proved(trials: Trials) -> bool:
    """An input that the solver finds is run like any other, so a difference never rests on the encoding."""
    survey, inputs = trials.survey, trials.before.function_type.inputs
    if not trials.effort.solver or survey.is_scalable or not is_covered(survey.ops, inputs):
        return False
    from minimlir.semantics.proofs.query import prove

    finding = prove(trials)
    if finding.input is not None:
        trials.record(trials.attempt(finding.input, trials.effort.steps))
    return finding.is_proved


def _obstacle(trials: Trials) -> str:
    """A limit of the checker says more than undefined behaviour, which other inputs might avoid."""
    if not trials.obstacles:
        return "no input was run"
    first = min(trials.obstacles, key=lambda obstacle: isinstance(obstacle, Undefined))
    if isinstance(first, Undefined):
        return f"it is undefined on every input that was tried, such as where {first.message}"
    return first.message


def _counterexample(trial: Trial) -> Counterexample:
    assert trial.difference is not None
    input = trial.input
    values = input.make(Machine(vscale=input.vscale))
    conditions = [f"vscale = {input.vscale}"] * (input.vscale > 1)
    for position, recipe in enumerate(input.arguments):
        if recipe.alias is not None:
            conditions.append(f"%arg{position} in the memory of %arg{recipe.alias}")
    answers = trial.first.answers[:_ANSWERS_SHOWN]
    conditions += [f"{name} giving {show(value, type, _ANSWERS_SHOWN)}" for name, value, type in answers]
    arguments = [show(value, recipe.type) for value, recipe in zip(values, input.arguments)]
    return Counterexample(tuple(arguments), tuple(conditions), *trial.difference)
