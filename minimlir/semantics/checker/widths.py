"""One verdict for the same pair of functions at many integer widths."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, permutations
from typing import Final, NamedTuple

from minimlir.dialects.func import Func
from minimlir.ir import IntegerType, Type
from minimlir.semantics.checker.compare import compare
from minimlir.semantics.checker.options import Options
from minimlir.semantics.checker.verdicts import NOT_CHECKED, PROVED, TESTED, Verdict

# A counterexample reads best at 8 bits, so that width comes first.
ALL_WIDTHS: Final = (8, *range(2, 8), *range(9, 65))
SOME_WIDTHS: Final = (8, 2, 3, 4, 16, 32, 64)
MOST_INSTANCES: Final = 4200

_NAMES_SHOWN: Final = 12


class Instance(NamedTuple):
    types: tuple[Type, ...]
    """Those that tell it from the others."""
    before: Func
    after: Func
    doubtful: Sequence[int] = ()
    """The arguments that may be poison."""


def distinct_widths(count: int, widths: Sequence[int]) -> Iterator[tuple[Type, ...]]:
    return permutations(map(IntegerType, widths), count)


def judge_instances(
    name: str, instances: Iterable[Instance | Verdict], options: Options, limitation: str = ""
) -> Verdict:
    """The first that differs decides. `limitation` says why proofs of them all would be no proof."""
    outcomes: dict[tuple[Type, ...], set[str]] = {}
    inputs, obstacle = 0, None
    for instance in instances:
        if isinstance(instance, Verdict):
            return instance
        verdict = compare(name, instance.before, instance.after, options, instance.doubtful)
        if verdict.differs:
            return replace(verdict, reason=f"in {one_line(instance.before)}")
        inputs, kind = inputs + verdict.inputs, _kind(verdict)
        if kind == NOT_CHECKED:
            obstacle = verdict
        outcomes.setdefault(instance.types, set()).add(kind)
    if all(found <= {NOT_CHECKED, "undefined"} for found in outcomes.values()):
        return obstacle or Verdict(name, NOT_CHECKED, reason="it applies to no instance that is defined")
    phrases = {
        NOT_CHECKED: "not checked",
        "undefined": "undefined on every input that was tried",
        "given up": "the solver gave up",
        TESTED: "only tested",
        PROVED: "each instance is proved" if limitation else "proved",
    }
    worst = {types: next(kind for kind in phrases if kind in found) for types, found in outcomes.items()}
    parts = [
        f"{phrase}{_for([types for types in worst if worst[types] == kind])}"
        for kind, phrase in reversed(phrases.items())
        if kind in worst.values()
    ]
    if set(worst.values()) == {PROVED} and not limitation:
        return Verdict(name, PROVED, inputs, parts[0].removeprefix(PROVED).strip())
    reason = "; ".join(filter(None, [limitation, *parts]))
    if obstacle is not None:
        return Verdict(name, NOT_CHECKED, inputs, f"{obstacle.reason}; {reason}", advice=obstacle.advice)
    return Verdict(
        name, TESTED, inputs, reason, advice="raise --solver-limit" * ("given up" in worst.values())
    )


def _kind(verdict: Verdict) -> str:
    """A precondition may never hold at some width, which leaves the other widths their worth."""
    if verdict.status == NOT_CHECKED and verdict.reason.startswith("it is undefined"):
        return "undefined"
    return "given up" if verdict.status == TESTED and verdict.reason else verdict.status


def one_line(function: Func) -> str:
    return " ".join(str(function).split()).partition(function.sym_name)[2]


def _for(instances: Sequence[tuple[Type, ...]]) -> str:
    """Such as ` for i1 to i64, index`. Several types of one instance are joined by a slash."""
    names = sorted({"/".join(map(str, types)) for types in instances if types}, key=_natural)
    runs = []
    for _, run in groupby(enumerate(names), lambda item: _run_key(*item)):
        first, *rest = [name for _, name in run]
        runs.append(f"{first} to {rest[-1]}" if len(rest) > 1 else ", ".join([first, *rest]))
    more = f" and further types, {len(names)} in all" * (len(runs) > _NAMES_SHOWN)
    return f" for {', '.join(runs[:_NAMES_SHOWN])}{more}" if runs else ""


def _natural(name: str) -> tuple[bool, int, list[str]]:
    return (
        not re.match(r"i\d", name),
        name.count("/"),
        [part.zfill(9) if part.isdigit() else part for part in re.split(r"(\d+)", name)],
    )


def _run_key(position: int, name: str) -> object:
    """Equal for neighbours whose last widths count up."""
    found = re.fullmatch(r"(.*\bi)(\d+)", name)
    return (found[1], int(found[2]) - position) if found else name
