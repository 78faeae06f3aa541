"""Telling in a few steps that gathering the facts about some values would find none."""

from __future__ import annotations

from collections.abc import Iterable

from minimlir.analysis.bounds.regions import enclosing_regions
from minimlir.analysis.bounds.registry import value_bounds
from minimlir.ir import Operation, Value, loop_counter
from minimlir.ir.memo import memo_until_rewrite

_DEPTH = 2


def is_anything_known(op: Operation, values: Iterable[Value]) -> bool:
    """A cheap test that spares gathering the facts: false if those values that vary can be anything."""
    for value in values:
        if _is_understood(value, _DEPTH):
            return True
    return bool(enclosing_regions(op, memo_until_rewrite()))


def has_no_signed_wrap(op: Operation) -> bool:
    return "nsw" in getattr(op, "overflow", ())


def _is_understood(value: Value, depth: int) -> bool:
    op = value.producer
    if op is None:
        return loop_counter(value) is not None
    model = value_bounds.find(op)
    if model is None:
        return False
    if not depth or not model.may_wrap:
        return True
    # Arithmetic on a value that can be anything can wrap.
    for operand in op.operands:
        if not _is_understood(operand, depth - 1) and operand.constant is None:
            return has_no_signed_wrap(op)
    return True
