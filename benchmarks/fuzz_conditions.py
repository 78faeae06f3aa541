"""Deletes one condition of a built-in rule at random, and sees whether the fuzzer notices.

A deletion may leave the rule right. It counts as a fault once anything shows it to be one: the measured
search, or a second one that also has the lit tests on which the rule must not fire. The measured search
has only what the intact rule rewrites, cut down to the ops that each rewrite needs, and starts from no
program that shows the fault already.

usage: fuzz_conditions.py [FAULTS [BUDGET [SEED]]]
"""

import ast
import copy
import inspect
import sys
from collections import Counter
from collections.abc import Iterator
from random import Random
from types import CodeType
from typing import Any, NamedTuple

from fuzz_rules import lit_programs

from minimlir.fuzzing.attempts import Subject
from minimlir.fuzzing.programs import with_all_returned
from minimlir.fuzzing.search import Search
from minimlir.fuzzing.seeds import candidates, seeds_of
from minimlir.ir import Operation
from minimlir.passes.pattern_names import all_rules
from minimlir.rewrite.rule import Rule


class Deletion(NamedTuple):
    rule: Rule[Any]
    condition: str
    tree: ast.FunctionDef

    def code(self) -> CodeType:
        file = self.rule.function.__code__.co_filename
        module = compile(ast.fix_missing_locations(ast.Module([self.tree], [])), file, "exec")
        return next(each for each in module.co_consts if getattr(each, "co_name", "") == self.tree.name)


def _declines(node: ast.AST) -> bool:
    value = node.value if isinstance(node, ast.Return) else node
    return isinstance(node, ast.Continue) or (isinstance(value, ast.Constant) and value.value is None)


def _conditions(function: ast.FunctionDef) -> Iterator[tuple[ast.expr, bool]]:
    """Each condition, with the value that lets the rule go on."""

    def parts(test: ast.expr, passes: bool) -> Iterator[tuple[ast.expr, bool]]:
        if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And) == passes:
            for value in test.values:
                yield from parts(value, passes)
        elif isinstance(test, ast.UnaryOp) and isinstance(test.operand, ast.BoolOp):
            yield from parts(test.operand, not passes)
        elif not any(isinstance(node, ast.NamedExpr) for node in ast.walk(test)):
            yield test, passes

    for node in ast.walk(function):
        if isinstance(node, ast.If):
            yield from parts(node.test, not _declines(node.body[0])) if not node.orelse else ()
        elif isinstance(node, ast.IfExp) and (_declines(node.body) or _declines(node.orelse)):
            yield from parts(node.test, _declines(node.orelse))
        elif isinstance(node, ast.match_case) and node.guard is not None:
            yield from parts(node.guard, True)
        elif isinstance(node, ast.Assign) and isinstance(getattr(node.value, "op", None), ast.And):
            yield from parts(node.value, True)


def deletions(rule: Rule[Any]) -> Iterator[Deletion]:
    lines, first = inspect.getsourcelines(rule.function)
    if lines[0][0].isspace() or rule.function.__closure__:
        return
    (function,) = ast.increment_lineno(ast.parse("".join(lines)), first - 1).body
    assert isinstance(function, ast.FunctionDef)
    function.decorator_list = []
    for condition, passes in _conditions(function):
        tree = copy.deepcopy(function, {id(condition): ast.copy_location(ast.Constant(passes), condition)})
        yield Deletion(rule, ast.unparse(condition), tree)


def _fault(subject: Subject, seeds: list[Operation], budget: int, seed: str) -> str:
    for shard in range(shards := max(1, budget // 2500)):
        search = Search(subject, seeds, f"{seed} {shard}")
        search.run(budget // shards, shard, shards)
        if search.finding is not None:
            return search.finding.fault
    return ""


def outcome_of(deletion: Deletion, tests: list[Operation], budget: int, seed: str) -> tuple[str, str]:
    subject, function = Subject(deletion.rule), deletion.rule.function
    firing = [each for each in seeds_of(subject, tests) if subject.alone(each).rewrites]
    intact, function.__code__ = function.__code__, deletion.code()
    try:
        innocent = [each for each in firing if not _fault(subject, [each], 0, seed)]
        if innocent and (fault := _fault(subject, innocent, budget, seed)):
            return "caught", fault
        if firing and not innocent:
            return "shown by the test itself", ""
        whole = [with_all_returned(each.clone()) for each in tests]
        fault = _fault(subject, whole, 0, seed) or _fault(subject, seeds_of(subject, tests), budget // 5, "x")
        return "missed" if fault else "no fault shown", fault
    finally:
        function.__code__ = intact


def main(faults: str = "100", budget: str = "2500", seed: str = "0") -> None:
    rules = all_rules()
    tests, counts = candidates(rules, lit_programs()), Counter[str]()
    drawn = [deletion for rule in rules for deletion in deletions(rule)]
    Random(int(seed)).shuffle(drawn)
    for deletion in drawn:
        outcome, fault = outcome_of(deletion, tests[deletion.rule], int(budget), seed)
        counts.update([outcome, *[f"caught, as it {fault}"] * (outcome == "caught")])
        print(f"{outcome}: {deletion.rule.name} without `{deletion.condition}` {fault}", flush=True)
        if counts["caught"] + counts["missed"] == int(faults):
            break
    print(f"{counts['caught']}/{faults} faults caught, of {len(drawn)} conditions: {dict(counts)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
