"""Integer additions and subtractions."""

from minimlir.dialects.arith import AddI, MulI, SubI
from minimlir.ir import (
    Attribute,
    IntegerAttr,
    Operation,
    Value,
    bit_width,
    either_order,
    other_operand,
    splat_int,
    to_signed,
    to_unsigned,
)
from minimlir.rewrite import EXTRAS, Rewriter, fold, pattern

from .elements import can_be_constant, filled
from .integer_math import limits


@fold
def add_zero(op: AddI) -> Value | None:
    """Adding zero changes nothing."""
    lhs, rhs = op.operands
    return lhs if splat_int(rhs) == 0 else None


@fold
def add_back_subtracted(op: AddI) -> Value | None:
    """`(a - b) + b` is `a`, also when it wraps."""
    for left, right in either_order(op):
        match left.producer:
            case SubI(lhs=a, rhs=b) if b is right:
                return a
    return None


@fold
def subtract_self(op: SubI) -> Attribute | None:
    """`x - x` is zero."""
    lhs, rhs = op.operands
    return filled(0, lhs.type) if lhs is rhs else None


@fold
def subtract_zero(op: SubI) -> Value | None:
    """Subtracting zero changes nothing."""
    lhs, rhs = op.operands
    return lhs if splat_int(rhs) == 0 else None


@fold
def subtract_addend(op: SubI) -> Value | None:
    """`(a + b) - b` is `a`, and `(a + b) - a` is `b`."""
    total, addend = op.operands
    return other_operand(total.producer, addend) if isinstance(total.producer, AddI) else None


class _Step:
    """An addition or subtraction with one scalar constant: `sign * variable + constant_sign * constant`."""

    def __init__(self, variable: Value, sign: int, constant: int, constant_sign: int) -> None:
        self.variable, self.sign = variable, sign
        self.constant, self.constant_sign = constant, constant_sign

    def offset(self, width: int, is_signed: bool) -> int:
        return self.constant_sign * (to_signed if is_signed else to_unsigned)(self.constant, width)


def _as_step(op: Operation | None) -> _Step | None:
    if not isinstance(op, (AddI, SubI)):
        return None
    lhs, rhs = op.operands
    if isinstance(constant := rhs.constant, IntegerAttr):
        return _Step(lhs, 1, constant.value, 1 if isinstance(op, AddI) else -1)
    if isinstance(op, SubI) and isinstance(constant := lhs.constant, IntegerAttr):
        return _Step(rhs, -1, constant.value, 1)
    return None


@pattern
def merge_constant_terms(op: AddI | SubI, rw: Rewriter) -> Operation | None:
    """Two additions or subtractions of constants are one, as wrapping sums are associative.

    An overflow flag stays if both ops had it and the merged constant did not wrap.
    """
    outer = _as_step(op)
    if outer is None or (inner := _as_step(producer := outer.variable.producer)) is None:
        return None
    assert isinstance(producer, (AddI, SubI))
    type = inner.variable.type
    width = bit_width(type)
    total = outer.sign * inner.offset(width, True) + outer.offset(width, True)
    constant_sign = -1 if inner.constant_sign == outer.constant_sign == -1 else 1
    merged = _Step(inner.variable, inner.sign * outer.sign, constant_sign * total, constant_sign)
    flags = op.overflow & producer.overflow
    if not any(_always_overflows(inner, outer, width, flag == "nsw") for flag in flags):
        flags = frozenset([flag for flag in flags if _is_exact(inner, outer, merged, width, flag == "nsw")])
    constant = rw.value(merged.constant, type)
    if merged.sign < 0:
        return SubI(constant, merged.variable, flags)
    return (AddI if constant_sign > 0 else SubI)(merged.variable, constant, flags)


def _is_exact(inner: _Step, outer: _Step, merged: _Step, width: int, is_signed: bool) -> bool:
    total = outer.sign * inner.offset(width, is_signed) + outer.offset(width, is_signed)
    return merged.offset(width, is_signed) == total


def _always_overflows(inner: _Step, outer: _Step, width: int, is_signed: bool) -> bool:
    """Then the result is poison for every input, and any flags will do."""
    low, high = least, greatest = limits(width, is_signed)
    for step in inner, outer:
        low, high = sorted([step.sign * end + step.offset(width, is_signed) for end in (low, high)])
        low, high = max(low, least), min(high, greatest)
    return low > high


@pattern
def add_negated(op: AddI, rw: Rewriter) -> Operation | None:
    """`a + b * -1` is `a - b`."""
    for product, a in either_order(op)[::-1]:
        match product.producer:
            case MulI(lhs=b, rhs=factor) if splat_int(factor) == -1:
                return SubI(a, b)
    return None


@pattern
def subtract_minuend(op: SubI, rw: Rewriter) -> Operation | None:
    """`(a - b) - a` is `0 - b`, which overflows only if one of the two subtractions does."""
    match op.operands[0].producer:
        case SubI(lhs=a, rhs=b, overflow=flags) if a is op.rhs and can_be_constant(a.type):
            return SubI(rw.value(0, a.type), b, op.overflow & flags)
    return None


@fold(labels=[EXTRAS])
def subtract_difference(op: SubI) -> Value | None:
    """`a - (a - b)` is `b`, also when it wraps."""
    left, right = op.operands
    match right.producer:
        case SubI(lhs=a, rhs=b) if a is left:
            return b
    return None


@pattern(labels=[EXTRAS], benefit=0)
def add_subtracted_from_zero(op: AddI, rw: Rewriter) -> Operation | None:
    """`a + (0 - b)` is `a - b`."""
    for a, negation in either_order(op):
        match negation.producer:
            case SubI(lhs=zero, rhs=b) if splat_int(zero) == 0:
                return SubI(a, b)
    return None


@pattern(labels=[EXTRAS], benefit=0)
def subtract_negation(op: SubI, rw: Rewriter) -> Operation | None:
    """`a - (0 - b)` and `a - b * -1` are `a + b`."""
    a, negation = op.operands
    match negation.producer:
        case SubI(lhs=zero, rhs=b) if splat_int(zero) == 0:
            return AddI(a, b)
        case MulI(lhs=b, rhs=factor) if splat_int(factor) == -1:
            return AddI(a, b)
    return None
