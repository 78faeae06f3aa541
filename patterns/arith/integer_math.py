"""The integer operations, on the signed values of two operands of a given width.

The caller wraps the result. `None` means that the operation is undefined for these operands.
"""

import operator
from collections.abc import Callable

from minimlir.ir import INDEX, Type, bit_width, element_type, to_signed, to_unsigned

INDEX_WIDTHS = (64, 32)
"""The widths that a target may give an index."""

Operator = Callable[[int, int, int], int | None]
"""From the width and the two operands to the result."""


def signed(function: Callable[[int, int], int | None]) -> Operator:
    return lambda width, lhs, rhs: function(lhs, rhs)


def unsigned(function: Callable[[int, int], int | None]) -> Operator:
    return lambda width, lhs, rhs: function(to_unsigned(lhs, width), to_unsigned(rhs, width))


def at_any_index_width(function: Operator) -> Operator:
    """For indices: it has a result only if the low half of that is what a 32-bit target computes."""

    def agreed(width: int, lhs: int, rhs: int) -> int | None:
        wide, narrow = function(width, lhs, rhs), function(32, to_signed(lhs, 32), to_signed(rhs, 32))
        return None if wide is None or narrow is None or to_signed(wide - narrow, 32) else wide

    return agreed


def floor_quotient(lhs: int, rhs: int) -> int | None:
    return lhs // rhs if rhs else None


def ceiling_quotient(lhs: int, rhs: int) -> int | None:
    return -(-lhs // rhs) if rhs else None


def truncated_quotient(lhs: int, rhs: int) -> int | None:
    return floor_quotient(lhs, rhs) if (lhs < 0) == (rhs < 0) else ceiling_quotient(lhs, rhs)


def _remainder(lhs: int, rhs: int) -> int | None:
    quotient = truncated_quotient(lhs, rhs)
    return None if quotient is None else lhs - quotient * rhs


def _signed_division(function: Callable[[int, int], int | None]) -> Operator:
    """The least integer over -1 overflows."""
    return lambda width, lhs, rhs: None if rhs == -1 and lhs == least(width) else function(lhs, rhs)


def _shift(function: Callable[[int, int, int], int]) -> Operator:
    def shift(width: int, lhs: int, rhs: int) -> int | None:
        places = to_unsigned(rhs, width)
        return function(width, lhs, places) if places < width else None

    return shift


def widths_of(type: Type) -> tuple[int, ...]:
    """Each width that the elements of this type may have."""
    return INDEX_WIDTHS if element_type(type) is INDEX else (bit_width(type),)


def least(width: int) -> int:
    """The least signed integer of this width."""
    return -(1 << width >> 1)


def limits(width: int, is_signed: bool) -> tuple[int, int]:
    """The least and the greatest integer of this width."""
    low = least(width) if is_signed else 0
    return low, low + (1 << width) - 1


add, subtract, multiply = signed(operator.add), signed(operator.sub), signed(operator.mul)
bitwise_and, bitwise_or, bitwise_xor = signed(operator.and_), signed(operator.or_), signed(operator.xor)
max_signed, min_signed, max_unsigned, min_unsigned = signed(max), signed(min), unsigned(max), unsigned(min)
divide_signed, divide_unsigned = _signed_division(truncated_quotient), unsigned(floor_quotient)
ceil_divide_signed, ceil_divide_unsigned = _signed_division(ceiling_quotient), unsigned(ceiling_quotient)
floor_divide_signed = _signed_division(floor_quotient)
remainder_signed, remainder_unsigned = signed(_remainder), unsigned(_remainder)
shift_left = _shift(lambda width, number, places: number << places)
shift_right_signed = _shift(lambda width, number, places: number >> places)
shift_right_unsigned = _shift(lambda width, number, places: to_unsigned(number, width) >> places)

RELATIONS: dict[str, Callable[[int, int], bool]] = {
    "eq": operator.eq,
    "ne": operator.ne,
    "lt": operator.lt,
    "le": operator.le,
    "gt": operator.gt,
    "ge": operator.ge,
}
"""By the last two letters of a predicate."""


def compare(predicate: str, width: int, lhs: int, rhs: int) -> bool:
    if predicate[0] == "u":
        lhs, rhs = to_unsigned(lhs, width), to_unsigned(rhs, width)
    return RELATIONS[predicate[-2:]](lhs, rhs)
