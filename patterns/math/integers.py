"""Functions of constant integers."""

from collections.abc import Callable
from functools import partial

from minimlir.dialects.math import AbsI, CountLeadingZeros, CountTrailingZeros, CtPop, IntegerUnary, IPowI
from minimlir.ir import Attribute, bit_width, to_unsigned
from minimlir.rewrite import fold

from ..arith.elements import map_or_poison

# The time of a power grows with the cube of the width.
_MAX_POWER_WIDTH = 4096

_FUNCTIONS: dict[type, Callable[[int, int], int]] = {
    AbsI: lambda width, number: abs(number),
    CountLeadingZeros: lambda width, number: width - to_unsigned(number, width).bit_length(),
    CountTrailingZeros: lambda width, number: (number & -number).bit_length() - 1 if number else width,
    CtPop: lambda width, number: to_unsigned(number, width).bit_count(),
}


@fold
def evaluate_integer_function(op: IntegerUnary) -> Attribute | None:
    """The magnitude and the bit counts of a constant are constants."""
    result = op.result.type
    return map_or_poison(partial(_FUNCTIONS[type(op)], bit_width(result)), op.operands, result)


@fold
def evaluate_integer_power(op: IPowI) -> Attribute | None:
    """`ipowi` of constants is evaluated, and wraps as a product does.

    A negative exponent gives a quotient that is rounded toward zero.
    """
    width = bit_width(op.result.type)
    if width > _MAX_POWER_WIDTH:
        return None
    return map_or_poison(partial(_power, width), op.operands, op.result.type)


def _power(width: int, base: int, exponent: int) -> int | None:
    if exponent >= 0:
        return pow(base, exponent, 1 << width)
    if base == 0:
        return None
    return pow(base, -exponent % 2) if abs(base) == 1 else 0
