"""Refusing what a user's rule returns if the driver cannot apply it. Built-in rules run without this."""

from __future__ import annotations

from collections.abc import Callable
from itertools import zip_longest
from typing import Any

from minimlir.ir.errors import IRError
from minimlir.ir.graph import Operation, Value
from minimlir.ir.interned import Attribute
from minimlir.ir.locations import FileLocation
from minimlir.ir.types import I1
from minimlir.rewrite.rule import DONE, Rule


def guarded(rule: Rule[Any]) -> Callable[..., Any]:
    def call(op: Operation, *rewriter: Any) -> Any:
        outcome = rule.function(op, *rewriter)
        if outcome is None or outcome is op or outcome is DONE or not (fault := _fault(op, outcome)):
            return outcome
        code = rule.function.__code__
        raise IRError(
            f"the {'fold' if rule.is_fold else 'pattern'} '{rule.name}' returned {fault}",
            op.location,
            [(FileLocation(code.co_filename, code.co_firstlineno, 1), "it is defined here")],
        )

    return call


def _fault(op: Operation, outcome: object) -> str:
    if isinstance(outcome, Operation):
        if unplaced := next(filter(None, map(_unplaced, outcome.operands)), ""):
            return f"an op that uses {unplaced}"
        count, items = len(outcome.results), []
    else:
        items = list(outcome) if isinstance(outcome, (list, tuple)) else [outcome]
        count = len(items)
    if isinstance(outcome, bool) and [getattr(each, "element", each) for each in op.result_types] != [I1]:
        return f"{outcome}; return None for no match, or DONE after changes through the rewriter"
    # Some results may stay, as long as the rule makes progress.
    is_partial = any(item is not result and result.is_used for item, result in zip(items, op.results))
    for item, place in zip_longest(items, op.results[: len(items)]):
        if not isinstance(item, (Value, Attribute, int)):
            return f"{item!r} where a value, an attribute or an int is expected"
        if isinstance(item, Value) and item.producer is op and not (is_partial and item is place):
            return "a result of the op that it is to replace; return the op itself after assigning its fields"
        if isinstance(item, Value) and (unplaced := _unplaced(item)):
            return unplaced
    if count != len(op.results):
        return f"{count} replacements for '{op.name}', which needs {len(op.results)}"
    return ""


def _unplaced(value: Value) -> str:
    if value.producer is None or value.producer.parent_block is not None:
        return ""
    return f"a result of '{value.producer.name}', which is in no block; place a new op with rw.insert"
