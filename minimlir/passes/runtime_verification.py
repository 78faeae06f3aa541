"""`--generate-runtime-verification`: the patterns of its folder, once on each op of the input."""

from __future__ import annotations

from collections.abc import Iterable

from minimlir.ir.graph import Operation
from minimlir.ir.limits import deep_recursion
from minimlir.passes.base import Setting
from minimlir.passes.direct import apply_in_order
from minimlir.passes.folders import folder_rule_set
from minimlir.rewrite.report import Report
from minimlir.rewrite.runtime_checks import op_texts
from minimlir.syntax.printer import statements_of


def run(
    root: Operation, setting: Setting, verbose_level: str | int = 1, disable_patterns: Iterable[str] = ()
) -> Report:
    rules = folder_rule_set("generate_runtime_verification", disable_patterns)
    with deep_recursion:
        steps = [(entry.rule, op) for op in root.walk()[1:] for entry in rules.of(op.info).patterns]
        # The values are named as in the input, so the texts are made before any check is.
        quoted = [inner for _, op in steps for inner in (op.walk() if op.info.is_terminator else [op])]
        token = op_texts.set(statements_of(root, quoted) if int(verbose_level) else {})
    try:
        return apply_in_order(root, setting, steps)
    finally:
        op_texts.reset(token)
