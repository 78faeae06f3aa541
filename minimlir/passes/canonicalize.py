"""The canonicalizer: all folds and patterns, to a fixed point."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from minimlir.ir.errors import IRError
from minimlir.ir.graph import Operation
from minimlir.passes.base import Setting
from minimlir.rewrite.driver import Driver
from minimlir.rewrite.observer import Observer
from minimlir.rewrite.report import Report
from minimlir.rewrite.rule import EXTRAS, Rule
from minimlir.rewrite.ruleset import RuleSet


def canonicalize(
    op: Operation,
    *,
    extra_patterns: Iterable[Rule[Any]] = (),
    disable_patterns: Iterable[str] = (),
    enable_patterns: Iterable[str] = (),
    top_down: bool = True,
    max_iterations: int = 10,
    max_num_rewrites: int = -1,
    region_simplify: str = "normal",
    test_convergence: bool = False,
    observers: Sequence[Observer] = (),
) -> Report:
    """Rewrites everything inside `op` in place."""
    rules = RuleSet(extra_patterns, disable_patterns, enable_patterns)
    if names := (rules.disabled | rules.enabled) - {EXTRAS}:
        from minimlir.passes.pattern_names import check_names

        check_names(names, rules.extra)
    report = Driver(op, rules, observers, top_down, max_iterations, max_num_rewrites, region_simplify).run()
    if test_convergence and not report.converged:
        cause = report.warning or f"stopped by {report.stop}"
        raise IRError(f"the rewrites did not converge: {cause}", op.location)
    return report


def run(op: Operation, setting: Setting, **options: Any) -> Report:
    return canonicalize(op, extra_patterns=setting.extra_patterns, observers=setting.observers, **options)
