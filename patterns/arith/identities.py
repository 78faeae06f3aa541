"""Shifts, divisions and remainders whose operands are equal, or 0 or -1. `index` has the same ops."""

from minimlir.dialects import arith
from minimlir.ir import Attribute, Operation, splat_int
from minimlir.rewrite import EXTRAS, Rewriter, fold, pattern

from .elements import can_be_constant, filled

Shift = arith.ShLI | arith.ShRSI | arith.ShRUI
SignedQuotient = arith.DivSI | arith.CeilDivSI | arith.FloorDivSI
Quotient = SignedQuotient | arith.DivUI | arith.CeilDivUI
Remainder = arith.RemSI | arith.RemUI


@fold(labels=[EXTRAS])
def shift_of_uniform_bits(op: Shift) -> Attribute | None:
    """Zero stays zero under any shift, and -1 stays -1 under a shift that copies the sign."""
    number, places = op.operands
    if places.constant is not None:
        return None
    bits = splat_int(number)
    return number.constant if bits == 0 or (bits == -1 and isinstance(op, arith.ShRSI)) else None


@fold(labels=[EXTRAS])
def shift_right_by_self(op: arith.ShRSI | arith.ShRUI) -> Attribute | None:
    """`x >> x` is zero, because `x` is less than `2**x`. A negative `x` is out of range as a shift amount."""
    number, places = op.operands
    return filled(0, number.type) if number is places and places.constant is None else None


@fold(labels=[EXTRAS])
def divide_zero(op: Quotient | Remainder) -> Attribute | None:
    """The quotient and the remainder of zero are zero. A divisor of zero would be undefined behaviour."""
    dividend, divisor = op.operands
    return dividend.constant if divisor.constant is None and splat_int(dividend) == 0 else None


@fold(labels=[EXTRAS])
def divide_by_self(op: Quotient | Remainder) -> Attribute | None:
    """`x / x` is one and leaves no remainder. A divisor of zero would be undefined behaviour."""
    dividend, divisor = op.operands
    if dividend is not divisor or divisor.constant is not None:
        return None
    return filled(0 if isinstance(op, Remainder) else 1, dividend.type)


@fold(labels=[EXTRAS])
def remainder_by_minus_one(op: arith.RemSI) -> Attribute | None:
    """Every integer is a multiple of -1."""
    dividend, divisor = op.operands
    return filled(0, dividend.type) if splat_int(divisor) == -1 else None


@pattern(labels=[EXTRAS])
def divide_by_minus_one(op: SignedQuotient, rw: Rewriter) -> Operation | None:
    """`x / -1` is `0 - x`, however the quotient is rounded. A constant is left to be evaluated."""
    dividend, divisor = op.operands
    if splat_int(divisor) != -1 or dividend.constant is not None or not can_be_constant(dividend.type):
        return None
    return arith.SubI(rw.value(0, dividend.type), dividend)
