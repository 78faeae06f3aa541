"""Correctly rounded arithmetic on the bit patterns of any float format, to nearest with ties to even.

An operation on a NaN gives its first NaN operand, made quiet; an invalid one gives the default NaN.
"""

from __future__ import annotations

from math import isqrt

from minimlir.ir.floats import NEAREST_EVEN, TOWARD_ZERO, FloatFormat, shift_rounding


def add(format: FloatFormat, lhs: int, rhs: int) -> int:
    if (nan := _first_nan(format, lhs, rhs)) is not None:
        return nan
    if format.is_infinite(lhs):
        return format.nan() if rhs == format.negate(lhs) else lhs
    if format.is_infinite(rhs):
        return rhs
    left, right, exponent = _aligned(format, lhs, rhs)
    both_negative = format.is_negative(lhs) and format.is_negative(rhs)
    return format.pack(left + right < 0 or both_negative, abs(left + right), exponent)[0]


def subtract(format: FloatFormat, lhs: int, rhs: int) -> int:
    if (nan := _first_nan(format, lhs, rhs)) is not None:
        return nan
    if format.has_sign:
        return add(format, lhs, format.negate(rhs))
    left, right, exponent = _aligned(format, lhs, rhs)
    return format.pack(False, left - right, exponent)[0] if left >= right else format.nan()


def multiply(format: FloatFormat, lhs: int, rhs: int) -> int:
    if (nan := _first_nan(format, lhs, rhs)) is not None:
        return nan
    negative = format.is_negative(lhs) != format.is_negative(rhs)
    if format.is_infinite(lhs) or format.is_infinite(rhs):
        return format.nan() if format.is_zero(lhs) or format.is_zero(rhs) else format.infinity(negative)
    (left, left_exponent), (right, right_exponent) = format.unpack(lhs), format.unpack(rhs)
    return format.pack(negative, left * right, left_exponent + right_exponent)[0]


def divide(format: FloatFormat, lhs: int, rhs: int) -> int:
    if (nan := _first_nan(format, lhs, rhs)) is not None:
        return nan
    negative = format.is_negative(lhs) != format.is_negative(rhs)
    if format.is_infinite(lhs):
        return format.nan() if format.is_infinite(rhs) else format.infinity(negative)
    if format.is_zero(rhs):
        return format.nan() if format.is_zero(lhs) else format.infinity(negative)
    if format.is_zero(lhs) or format.is_infinite(rhs):
        return format.zero(negative)
    left, right, _ = _aligned(format, lhs, rhs)
    return format.from_ratio(-abs(left) if negative else abs(left), abs(right))[0]


def remainder(format: FloatFormat, lhs: int, rhs: int) -> int:
    """C's `fmod`: what a truncating division leaves, with the sign of the dividend."""
    if (nan := _first_nan(format, lhs, rhs)) is not None:
        return nan
    if format.is_infinite(lhs) or format.is_zero(rhs):
        return format.nan()
    if format.is_infinite(rhs):
        return lhs
    left, right, exponent = _aligned(format, lhs, rhs)
    return format.pack(format.is_negative(lhs), abs(left) % abs(right), exponent)[0]


def square_root(format: FloatFormat, bits: int) -> int:
    if format.is_nan(bits):
        return format.quiet(bits)
    if format.is_zero(bits):
        return bits
    if format.is_negative(bits):
        return format.nan()
    if format.is_infinite(bits):
        return bits
    significand, exponent = format.unpack(bits)
    shift = 2 * (format.precision + 2) + exponent % 2
    root = isqrt(significand << shift)
    inexact = root * root != significand << shift
    return format.pack(False, root << 1 | inexact, (exponent - shift) // 2 - 1)[0]


def compare(format: FloatFormat, lhs: int, rhs: int) -> int | None:
    """-1, 0 or 1 as `lhs` is below, equal to or above `rhs`; None if either is a NaN."""
    if format.is_nan(lhs) or format.is_nan(rhs):
        return None
    left, right, _ = _aligned(format, lhs, rhs)  # An infinity unpacks as the next number past the largest.
    return (left > right) - (left < right)


def minimum(format: FloatFormat, lhs: int, rhs: int) -> int:
    """The lesser operand, -0.0 being below +0.0; a NaN wins."""
    if (nan := _first_nan(format, lhs, rhs)) is not None:
        return nan
    return rhs if _precedes(format, rhs, lhs) else lhs


def maximum(format: FloatFormat, lhs: int, rhs: int) -> int:
    """The greater operand, +0.0 being above -0.0; a NaN wins."""
    if (nan := _first_nan(format, lhs, rhs)) is not None:
        return nan
    return rhs if _precedes(format, lhs, rhs) else lhs


def min_number(format: FloatFormat, lhs: int, rhs: int) -> int:
    """Like `minimum`, but a quiet NaN loses to any other operand."""
    other = _beside_quiet_nan(format, lhs, rhs)
    return minimum(format, lhs, rhs) if other is None else other


def max_number(format: FloatFormat, lhs: int, rhs: int) -> int:
    """Like `maximum`, but a quiet NaN loses to any other operand."""
    other = _beside_quiet_nan(format, lhs, rhs)
    return maximum(format, lhs, rhs) if other is None else other


def round_to_integral(format: FloatFormat, bits: int, mode: str) -> int:
    """A whole number in the same format, with the operand's sign even if it is zero."""
    if not format.is_finite(bits):
        return format.quiet(bits) if format.is_nan(bits) else bits
    negative = format.is_negative(bits)
    significand, exponent = format.unpack(bits)
    return format.pack(negative, shift_rounding(significand, -exponent, negative, mode)[0], 0)[0]


def from_integer(format: FloatFormat, number: int) -> int:
    return format.pack(number < 0, abs(number), 0, NEAREST_EVEN)[0]


def to_integer(format: FloatFormat, bits: int, mode: str = TOWARD_ZERO) -> int | None:
    """The number rounded to an unbounded integer; None for an infinity or a NaN."""
    if not format.is_finite(bits):
        return None
    negative = format.is_negative(bits)
    significand, exponent = format.unpack(bits)
    magnitude = shift_rounding(significand, -exponent, negative, mode)[0]
    return -magnitude if negative else magnitude


def _first_nan(format: FloatFormat, lhs: int, rhs: int) -> int | None:
    if format.is_nan(lhs):
        return format.quiet(lhs)
    return format.quiet(rhs) if format.is_nan(rhs) else None


def _beside_quiet_nan(format: FloatFormat, lhs: int, rhs: int) -> int | None:
    for bits in (lhs, rhs):
        if format.is_signaling(bits):
            return format.quiet(bits)
    if format.is_nan(lhs):
        return rhs
    return lhs if format.is_nan(rhs) else None


def _precedes(format: FloatFormat, lhs: int, rhs: int) -> bool:
    order = compare(format, lhs, rhs)
    return order == -1 or (order == 0 and format.is_negative(lhs) and not format.is_negative(rhs))


def _aligned(format: FloatFormat, lhs: int, rhs: int) -> tuple[int, int, int]:
    """Two numbers as signed multiples of one power of two, and that power."""
    (left, left_exponent), (right, right_exponent) = format.unpack(lhs), format.unpack(rhs)
    exponent = min(left_exponent, right_exponent)
    left <<= left_exponent - exponent
    right <<= right_exponent - exponent
    return -left if format.is_negative(lhs) else left, -right if format.is_negative(rhs) else right, exponent
