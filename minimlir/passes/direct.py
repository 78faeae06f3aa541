"""Rewriting without the greedy driver, for a pass that knows which ops to change."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from minimlir.ir.graph import Operation
from minimlir.ir.limits import deep_recursion
from minimlir.passes.base import Setting
from minimlir.rewrite.report import Report
from minimlir.rewrite.rewriter import Rewriter, folded_results
from minimlir.rewrite.rule import DONE, EXTRAS, Rule
from minimlir.rewrite.ruleset import RuleSet
from minimlir.rewrite.worklist import WatchedWorklist


class DirectDriver:
    """Tries one rule at a time on the op that the pass picks, while the observers watch."""

    def __init__(self, root: Operation, setting: Setting) -> None:
        self.observers, self.report = setting.observers, Report()
        # Without the extras, a new op does not inherit the attributes of the one that it replaces.
        self.rewriter = Rewriter(RuleSet(disabled=[EXTRAS]), WatchedWorklist(root, self.observers))

    def attempt(self, rule: Rule[Any], op: Operation, accepts: Callable[[Any], bool] | None = None) -> bool:
        """Whether the rule fired. `accepts` may turn down what a fold gives."""
        for observer in self.observers:
            observer.before(rule, op)
        self.rewriter.start_at(op)
        function = rule.for_driver()
        outcome = function(op) if rule.is_fold else function(op, self.rewriter)
        fired = outcome is not None and (accepts is None or accepts(outcome))
        if fired:
            self._apply(op, outcome)
            self.report.fired[rule.name] = self.report.fired.get(rule.name, 0) + 1
        for observer in self.observers:
            observer.after(rule, op, fired)
        return fired

    def _apply(self, op: Operation, outcome: Any) -> None:
        rewriter = self.rewriter
        if outcome is op:
            rewriter.changed(op)
        elif isinstance(outcome, Operation):
            rewriter.replace(op, (outcome if outcome.parent_block else rewriter.insert(outcome)).results)
        elif outcome is not DONE:
            rewriter.replace(op, list(map(rewriter.value, folded_results(op, outcome), op.result_types)))


@contextmanager
def direct_driver(root: Operation, setting: Setting) -> Iterator[DirectDriver]:
    driver = DirectDriver(root, setting)
    for observer in setting.observers:
        observer.start(root)
    with deep_recursion:
        try:
            yield driver
        finally:
            driver.rewriter.worklist.clear()
    driver.report.iterations = 1
    for observer in setting.observers:
        observer.finish(driver.report)


def apply_in_order(root: Operation, setting: Setting, steps: Iterable[tuple[Rule[Any], Operation]]) -> Report:
    """Tries each pattern on its op."""
    with direct_driver(root, setting) as driver:
        for rule, op in steps:
            driver.attempt(rule, op)
    return driver.report
