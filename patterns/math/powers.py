"""Powers with an integer exponent."""

from functools import partial

from minimlir.dialects.math import FPowI, IPowI
from minimlir.ir import Attribute, Value, splat_float, splat_int
from minimlir.ir.floats import FloatFormat
from minimlir.rewrite import EXTRAS, fold

from ..arith.elements import filled, format_of, map_or_poison

MAX_EXACT_BITS = 1 << 16
"""A power is computed only if its exact value takes no more bits than this."""


@fold(labels=[EXTRAS])
def power_identity(op: FPowI | IPowI) -> Value | Attribute | None:
    """The power 1 of any number is that number. Its power 0, and any power of one, are one."""
    base, exponent = op.operands
    one = format_of(base).one() if isinstance(op, FPowI) else 1
    number = splat_float(base)
    if splat_int(exponent) == 1 or (splat_int(base) if number is None else number.bits) == one:
        return base
    return filled(one, base.type) if splat_int(exponent) == 0 else None


@fold(labels=[EXTRAS])
def evaluate_float_power(op: FPowI) -> Attribute | None:
    """An integer power of a constant float is computed exactly, and rounded once."""
    if any(operand.constant is None for operand in op.operands):
        return None
    return map_or_poison(partial(_power, format_of(op.lhs)), op.operands, op.result.type)


def _power(format: FloatFormat, bits: int, exponent: int) -> int | None:
    """`None` where the format has no such number, or the work would be too great."""
    if exponent == 0:
        return format.one()
    if format.is_nan(bits):
        return format.quiet(bits)
    is_negative = format.is_negative(bits) and exponent % 2 == 1
    if format.is_zero(bits) or format.is_infinite(bits):
        if format.is_zero(bits) == (exponent > 0):
            return format.zero(is_negative)
        return format.infinity(is_negative) if format.has_infinity else None
    top, bottom = map(abs, format.to_ratio(bits))
    if top == bottom:
        return format.one(is_negative)
    if max(top, bottom).bit_length() * abs(exponent) > MAX_EXACT_BITS:
        return None
    top, bottom = (top, bottom) if exponent > 0 else (bottom, top)
    power, _ = format.from_ratio(top ** abs(exponent), bottom ** abs(exponent))
    return None if format.is_nan(power) else format.with_sign(power, is_negative)
