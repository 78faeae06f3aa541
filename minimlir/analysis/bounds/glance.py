"""Telling in a few steps that gathering the facts about some values would find none."""

from __future__ import annotations

from collections.abc import Iterable

from minimlir.analysis.bounds.arithmetic import WRAPPING, has_no_signed_wrap
from minimlir.analysis.bounds.control import enclosing_regions
from minimlir.analysis.bounds.definitions import definition_of
from minimlir.ir import Operation, Value

_DEPTH = 2


def glance(op: Operation, values: Iterable[Value]) -> bool:
    for value in values:
        if _is_understood(value, _DEPTH):
            return True
    return bool(enclosing_regions(op))


def _is_understood(value: Value, depth: int) -> bool:
    if definition_of(value) is None:
        return False
    op = value.producer
    if op is None or not depth or op.info.name not in WRAPPING:
        return True
    # Arithmetic on a value that can be anything can wrap.
    for operand in op.operands:
        if not _is_understood(operand, depth - 1) and operand.constant is None:
            return has_no_signed_wrap(op)
    return True
