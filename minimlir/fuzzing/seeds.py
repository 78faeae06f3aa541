"""Finding the parts of the tests that a rule acts on. A small seed makes each variant cheap."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any, Final

from minimlir.fuzzing.attempts import Harvester, Subject, folder_of, rules_of_pass
from minimlir.fuzzing.coverage import Point
from minimlir.fuzzing.programs import fingerprint, function_of, is_valid, with_all_returned
from minimlir.ir import Operation
from minimlir.reduction.search import Reduction
from minimlir.rewrite.rule import Rule

_MAX_OPS: Final = 400
_MAX_CANDIDATES: Final = 24
_MAX_FIRING: Final = 8
_MAX_NEAR_MISSES: Final = 3
_SMALL: Final = 16
_LEAST_NUMBER: Final = 4
_SHRINKING_BUDGET: Final = 2500


def candidates(
    rules: Sequence[Rule[Any]], programs: Sequence[Operation], must_fire: bool = False
) -> dict[Rule[Any], list[Operation]]:
    """For each rule, the programs on which it fires in its pass, and then others that hold its op."""
    programs = sorted(
        [each for each in programs if len(each.walk()) <= _MAX_OPS], key=lambda each: len(each.walk())
    )
    found: dict[Rule[Any], list[Operation]] = {rule: [] for rule in rules}

    def note(original: Operation, seen: set[Rule[Any]], rule: Rule[Any], program: Operation) -> None:
        if rule in found and len(found[rule]) < _MAX_CANDIDATES and is_valid(program):
            found[rule] += [program] if rule in seen or program is original else [original, program]
            seen.add(rule)

    for folder in dict.fromkeys(map(folder_of, rules)):
        rule_set = rules_of_pass(folder, rules)
        for program in programs:
            Harvester(program, partial(note, program, set())).harvest(folder, rule_set)
    kinds = [{op.info for op in program.walk()} for program in programs]
    all_kinds = {info for held in kinds for info in held}
    for rule, known in found.items():
        if must_fire and not known:
            continue
        infos = {info for info in all_kinds if rule.applies_to(info)}
        others = [each for each, held in zip(programs, kinds) if held & infos and each not in known]
        known += others[:_MAX_CANDIDATES]
    return found


def seeds_of(subject: Subject, programs: Sequence[Operation]) -> list[Operation]:
    """One for each path on which the rule fires and for a few on which it does not, and some whole tests."""
    firing: dict[frozenset[Point], Operation] = {}
    missing: dict[frozenset[Point], Operation] = {}
    for program in [with_all_returned(program.clone()) for program in programs]:
        outcome = subject.alone(program, _MAX_FIRING)
        if outcome.fault is not None:
            return [outcome.fault.before]
        for path, (before, _) in zip(outcome.firing, outcome.rewrites):
            firing.setdefault(path, before)
        for path in outcome.paths:
            if path not in outcome.firing:
                missing.setdefault(path, program)
    near_misses = sorted(missing, key=len, reverse=True)[:_MAX_NEAR_MISSES]
    chosen = [*list(firing.items())[:_MAX_FIRING], *[(path, missing[path]) for path in near_misses]]
    seeds = [_shrunk(subject, program, path) for path, program in chosen]
    seeds += [program for _, program in chosen if len(program.walk()) <= _SMALL][:_MAX_NEAR_MISSES]
    return list({fingerprint(seed): seed for seed in seeds}.values())


def _shrunk(subject: Subject, program: Operation, path: frozenset[Point]) -> Operation:
    def takes_path(candidate: Operation) -> bool:
        return function_of(candidate) is not None and path in subject.alone(candidate, _MAX_FIRING).paths

    return with_all_returned(Reduction(program, takes_path, _LEAST_NUMBER, _SHRINKING_BUDGET).run().clone())
