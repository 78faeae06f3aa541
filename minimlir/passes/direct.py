"""Rewriting without the greedy driver, for a pass that knows which ops to change."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from minimlir.ir.graph import Operation
from minimlir.ir.limits import deep_recursion
from minimlir.passes.base import Setting
from minimlir.rewrite.report import Report
from minimlir.rewrite.rewriter import Rewriter
from minimlir.rewrite.rule import EXTRAS, Rule
from minimlir.rewrite.ruleset import RuleSet
from minimlir.rewrite.worklist import WatchedWorklist


def apply_in_order(root: Operation, setting: Setting, steps: Iterable[tuple[Rule[Any], Operation]]) -> Report:
    """Runs each pattern on its op while the observers watch. The patterns return `DONE` or `None`."""
    observers, report = setting.observers, Report()
    # Without the extras, a new op does not inherit the attributes of the one that it replaces.
    rewriter = Rewriter(RuleSet(disabled=[EXTRAS]), WatchedWorklist(root, observers))
    for observer in observers:
        observer.start(root)
    with deep_recursion:
        try:
            for rule, op in steps:
                for observer in observers:
                    observer.before(rule, op)
                rewriter.start_at(op)
                fired = rule.function(op, rewriter) is not None
                if fired:
                    report.fired[rule.name] = report.fired.get(rule.name, 0) + 1
                for observer in observers:
                    observer.after(rule, op, fired)
        finally:
            rewriter.worklist.clear()
    report.iterations = 1
    for observer in observers:
        observer.finish(report)
    return report
