"""Questions about constants and operands that most rewrites ask."""

from __future__ import annotations

from collections.abc import Iterable

from minimlir.ir.attributes import POISON, FloatAttr, IntegerAttr
from minimlir.ir.elements import DenseAttr
from minimlir.ir.graph import Operation, Value
from minimlir.ir.interned import Attribute


def constant_int(item: int | Value) -> int | None:
    """The signed value of a scalar integer constant, so `true` is -1. An `int` is itself."""
    if not isinstance(item, Value):
        return item
    constant = item.constant
    return constant.value if constant is not None and isinstance(constant, IntegerAttr) else None


def constant_ints(items: Iterable[int | Value]) -> list[int] | None:
    """`None` unless every item is a constant."""
    numbers: list[int] = []
    for item in items:
        number = constant_int(item)
        if number is None:
            return None
        numbers.append(number)
    return numbers


def splat_scalar(value: Value) -> Attribute | None:
    """A scalar constant, or the one element of a constant whose elements are all equal."""
    constant = value.constant
    if constant is not None and isinstance(constant, DenseAttr):
        return constant.element(0) if constant.is_splat else None
    return constant


def splat_int(value: Value) -> int | None:
    """Like `constant_int`, for splats too."""
    scalar = splat_scalar(value)
    return scalar.value if scalar is not None and isinstance(scalar, IntegerAttr) else None


def splat_float(value: Value) -> FloatAttr | None:
    scalar = splat_scalar(value)
    return scalar if isinstance(scalar, FloatAttr) else None


def has_constant_operand(op: Operation) -> bool:
    for value in op.operands:  # noqa: SIM110 (hot)
        if value.constant is not None:
            return True
    return False


def is_poison(value: Value) -> bool:
    return value.constant is POISON


def same_index(first: int | Value, second: int | Value) -> bool:
    """Whether the two are one value or equal constants."""
    if isinstance(first, Value) and first is second:
        return True
    number = constant_int(first)
    return number is not None and number == constant_int(second)


def either_order(op: Operation) -> tuple[tuple[Value, Value], tuple[Value, Value]]:
    """The two operands of a commutative op as they stand, and then swapped."""
    lhs, rhs = op.operands
    return (lhs, rhs), (rhs, lhs)


def other_operand(op: Operation, operand: Value) -> Value | None:
    """If `operand` is one of the two operands of `op`, the other one."""
    lhs, rhs = op.operands
    return lhs if operand is rhs else rhs if operand is lhs else None


def all_equal(items: Iterable[int | Value], number: int) -> bool:
    """Whether every item is this constant, as all offsets may be 0 and all strides 1."""
    return all(constant_int(item) == number for item in items)
