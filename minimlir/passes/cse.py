"""Common subexpression elimination: first all ops are looked at, then the needless ones go."""

from __future__ import annotations

from typing import Any

from minimlir.analysis.redundancy import needless_ops
from minimlir.ir.graph import Operation
from minimlir.ir.limits import deep_recursion
from minimlir.ir.locations import UNKNOWN_LOCATION
from minimlir.passes.base import Setting
from minimlir.passes.direct import apply_in_order
from minimlir.rewrite import DONE, Done, Rewriter, Rule, pattern
from minimlir.rewrite.cleanup import dead_op
from minimlir.rewrite.report import Report
from minimlir.syntax.draft import UNRESOLVED


def replacing_rule(needless: dict[Operation, Operation | None]) -> Rule[Any]:
    @pattern(labels=["cse"])
    def common_subexpression(op: Operation, rw: Rewriter) -> Done:
        """An op gives what an equal one gave that always runs before it, if both see the same memory."""
        first = needless[op]
        assert first is not None
        if first.origin in (None, UNKNOWN_LOCATION):
            first.location = op.location
        for kept, result in zip(first.results, op.results):
            kept.type = result.type if kept.type is UNRESOLVED else kept.type
            result.type = kept.type
        rw.replace(op, first.results)
        return DONE

    return common_subexpression


def run(root: Operation, setting: Setting) -> Report:
    with deep_recursion:
        needless = needless_ops(root)
    if not needless and not setting.observers:
        report = Report()
        report.iterations = 1
        return report
    common_subexpression = replacing_rule(needless)
    steps = [(dead_op if first is None else common_subexpression, op) for op, first in needless.items()]
    return apply_in_order(root, setting, steps)
