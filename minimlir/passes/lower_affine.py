"""`--lower-affine`: the patterns of `patterns/lower_affine`, in an order that keeps the IR valid.

mlir-opt runs a dialect conversion. That folds each op outside the target dialects once, and replaces no value
before the end, so a fold sees its producers as they were. Here an op is replaced before its producers are.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Final

from minimlir.analysis.cycles import fed_by_cycles
from minimlir.ir.errors import IRError
from minimlir.ir.graph import Operation, Value
from minimlir.ir.symbols import remembering_symbols
from minimlir.passes.base import Setting
from minimlir.passes.direct import DirectDriver, direct_driver
from minimlir.passes.folders import folder_rule_set
from minimlir.rewrite.constants import constant_op
from minimlir.rewrite.report import Report
from minimlir.rewrite.rewriter import folded_results
from minimlir.rewrite.rule import Rule
from minimlir.rewrite.ruleset import OpRules

_TARGETS: Final = ("arith", "memref", "scf", "vector")


def _is_in_targets(op: Operation, outcome: Any) -> bool:
    """Whether a fold replaces all results, and needs no constant op of another dialect."""
    if isinstance(outcome, Operation):
        return False
    for result, item in zip(op.results, folded_results(op, outcome)):
        if isinstance(item, Value):
            if item is result:
                return False
        elif (
            made := constant_op(item, result.type, op.info.dialect)
        ) is None or made.info.dialect not in _TARGETS:
            return False
    return True


def _fold_in_place(driver: DirectDriver, rules: OpRules, op: Operation) -> Rule[Any] | None:
    """Returns the fold that would then replace the op."""
    replaces = False

    def is_in_place(outcome: Any) -> bool:
        nonlocal replaces
        replaces = outcome is not op
        return outcome is op

    position = 0
    while position < len(rules.folds):
        fold = rules.folds[position].rule
        position = 0 if driver.attempt(fold, op, is_in_place) else position + 1
        if replaces:
            return fold
    return None


def _replace(driver: DirectDriver, rules: OpRules, op: Operation, fold: Rule[Any] | None) -> bool:
    if fold is not None and driver.attempt(fold, op, lambda outcome: _is_in_targets(op, outcome)):
        return True
    return any(driver.attempt(entry.rule, op) for entry in rules.patterns)


def run(root: Operation, setting: Setting, disable_patterns: Sequence[str] = ()) -> Report:
    rules = folder_rule_set("lower_affine", ["compose-affine-for-limits", *disable_patterns])
    with direct_driver(root, setting) as driver, remembering_symbols():
        ops = root.walk()
        graphs = [region for op in ops if op.info.has_graph_regions for region in op.regions]
        cyclic = {op for region in graphs if len(region.blocks) == 1 for op in fed_by_cycles(region.entry)}
        waiting = [
            (op, None if op in cyclic else _fold_in_place(driver, rules.of(op.info), op))
            for op in ops[1:]
            if op.info.dialect not in _TARGETS
        ]
        # One round is enough, unless a block stands before the one that defines its operands.
        while True:
            left = [
                (op, None)
                for op, fold in reversed(waiting)
                if op.parent_block is not None
                and not _replace(driver, rules.of(op.info), op, fold)
                and rules.of(op.info).patterns
            ]
            if len(left) == len(waiting):
                break
            waiting = list(reversed(left))
    stuck = [op for op, _ in waiting if op.info.dialect == "affine"]
    if stuck and not disable_patterns:
        # The others only wait for the last one.
        raise IRError(f"'{stuck[-1].name}' has no counterpart in {', '.join(_TARGETS)}", stuck[-1].location)
    return driver.report
