"""Minima and maxima."""

from minimlir.dialects.arith import MaximumF, MaxNumF, MaxSI, MaxUI, MinimumF, MinNumF, MinSI, MinUI
from minimlir.ir import Value, bit_width, splat_float, splat_int, to_unsigned
from minimlir.rewrite import fold

from .integer_math import limits

IntegerExtreme = MaxSI | MaxUI | MinSI | MinUI


@fold
def extreme_of_self(op: IntegerExtreme | MaximumF | MinimumF | MaxNumF | MinNumF) -> Value | None:
    """The greater or lesser of a value and itself is that value."""
    lhs, rhs = op.operands
    return lhs if lhs is rhs else None


@fold
def extreme_with_limit(op: IntegerExtreme) -> Value | None:
    """A minimum or maximum with the least or the greatest integer always picks the same operand."""
    lhs, rhs = op.operands
    number = splat_int(rhs)
    if number is None:
        return None
    width, is_signed = bit_width(lhs.type), isinstance(op, (MaxSI, MinSI))
    number = number if is_signed else to_unsigned(number, width)
    least, greatest = limits(width, is_signed)
    winner, loser = (greatest, least) if isinstance(op, (MaxSI, MaxUI)) else (least, greatest)
    return rhs if number == winner else lhs if number == loser else None


@fold
def extreme_with_infinity(op: MaximumF | MinimumF) -> Value | None:
    """`maximumf(x, -inf)` and `minimumf(x, +inf)` are `x`, also if `x` is a NaN."""
    lhs, rhs = op.operands
    bound = splat_float(rhs)
    if bound is None or not bound.type.format.is_infinite(bound.bits):
        return None
    return lhs if bound.type.format.is_negative(bound.bits) == isinstance(op, MaximumF) else None


@fold
def extreme_number_with_nan(op: MaxNumF | MinNumF) -> Value | None:
    """`maxnumf` and `minnumf` of a value and a NaN give that value."""
    lhs, rhs = op.operands
    bound = splat_float(rhs)
    return lhs if bound is not None and bound.type.format.is_nan(bound.bits) else None
