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
    rules = _checked(RuleSet(extra_patterns, disable_patterns, enable_patterns))
    driver = Driver(op, rules, observers, top_down, max_iterations, max_num_rewrites, region_simplify)
    return _drive(driver, test_convergence)


def _checked(rules: RuleSet) -> RuleSet:
    if names := (rules.disabled | rules.enabled) - {EXTRAS}:
        from minimlir.passes.pattern_names import check_names

        check_names(names, rules.extra)
    return rules


def _drive(driver: Driver, test_convergence: bool) -> Report:
    report = driver.run()
    if test_convergence and not report.converged:
        cause = report.warning or f"stopped by {report.stop}"
        raise IRError(f"the rewrites did not converge: {cause}", driver.root.location)
    return report


def run(
    op: Operation,
    setting: Setting,
    disable_patterns: Sequence[str] = (),
    enable_patterns: Sequence[str] = (),
    test_convergence: bool = False,
    **options: Any,
) -> Report:
    key = "canonicalize", tuple(disable_patterns), tuple(enable_patterns)
    if key not in setting.rule_sets:
        setting.rule_sets[key] = _checked(RuleSet(setting.extra_patterns, disable_patterns, enable_patterns))
    return _drive(Driver(op, setting.rule_sets[key], setting.observers, **options), test_convergence)
