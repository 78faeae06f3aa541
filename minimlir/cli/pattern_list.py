"""`--list-patterns`."""

from __future__ import annotations

import sys
from typing import Any

from minimlir.cli.terminal import write_table
from minimlir.ir.graph import Operation
from minimlir.ir.op import Op
from minimlir.ir.registry import all_ops
from minimlir.passes.base import PipelineError, nearest_hint
from minimlir.passes.pattern_names import listed_rules
from minimlir.rewrite.rule import Rule

_MOST_OPS = 4


def list_patterns(wanted: str) -> None:
    """All rules, or those with this name, label or root op."""
    rows, words = [], set()
    for rule in listed_rules():
        words |= (own := {rule.name, *rule.labels, *_roots(rule)})
        if not wanted or wanted in own:
            rows.append(rule_row(rule))
    if not rows:
        raise PipelineError(
            f"there is no pattern, label or op '{wanted}'{nearest_hint(wanted, sorted(words))}"
        )
    write_table(["name", "kind", "root op", "labels", "reason"], rows, sys.stdout)


def rule_row(rule: Rule[Any]) -> list[str]:
    kind = "fold" if rule.is_fold else "pattern"
    return [rule.name, kind, _roots_text(rule), ", ".join(sorted(rule.labels)), rule.reason]


def _roots(rule: Rule[Any]) -> list[str]:
    return [name for name, op_class in all_ops().items() if _is_root(op_class, rule)]


def _is_root(op_class: type[Op], rule: Rule[Any]) -> bool:
    return issubclass(op_class, rule.root) and (rule.trait is None or rule.trait in op_class.op_traits)


def _roots_text(rule: Rule[Any]) -> str:
    if rule.root in (Operation, Op):
        return "any" if rule.trait is None else f"any that is {rule.trait.name}"
    roots = _roots(rule)
    rest = f" and {len(roots) - _MOST_OPS} more" if len(roots) > _MOST_OPS else ""
    return ", ".join(roots[:_MOST_OPS]) + rest
