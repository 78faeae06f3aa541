"""Floats of at most 64 bits, held as Python floats and rounded to their type after each op.

Rounding twice does no harm to a sum, product, quotient or root: a double has more than twice the
precision of each narrower format.
"""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import cache, lru_cache
from struct import Struct
from typing import Final

from minimlir.ir import F64, FloatType
from minimlir.semantics.interpreter.faults import Unsupported

_DOUBLE, _BITS = Struct("<d"), Struct("<Q")
_NATIVE = {"f32": Struct("<f"), "f16": Struct("<e")}
_MARK: Final = 0x7FF8_0000_0BAD_F10A

SOME_NAN: Final[float] = _DOUBLE.unpack(_BITS.pack(_MARK))[0]
"""The NaN that arithmetic gives. Its sign and payload are the machine's choice, so no check uses them."""


def double_bits(number: float) -> bytes:
    return _DOUBLE.pack(number)


def is_some_nan(number: float) -> bool:
    return number != number and _BITS.unpack(_DOUBLE.pack(number))[0] & ~(1 << 63) == _MARK


def require_narrow(type: FloatType) -> None:
    if type.width > 64:
        raise Unsupported(f"values of type '{type}' are not supported")


@cache
def rounding(type: FloatType) -> Callable[[float], float]:
    """The function that rounds a double to this type, to nearest with ties to even."""
    require_narrow(type)
    if type is F64:
        return lambda number: number if number == number else SOME_NAN
    native, format = _NATIVE.get(type.name), type.format

    def round_natively(number: float) -> float:
        assert native is not None
        try:
            return native.unpack(native.pack(number))[0] if number == number else SOME_NAN
        except OverflowError:
            return math.copysign(math.inf, number)

    @lru_cache(maxsize=1 << 14)
    def round_bits(double: bytes) -> float:  # Keyed by bytes, because 0.0 == -0.0.
        number = format.decode(format.encode(_DOUBLE.unpack(double)[0]))
        return number if number == number else SOME_NAN

    return round_natively if native else lambda number: round_bits(_DOUBLE.pack(number))


def round_exact(number: Fraction | int, type: FloatType) -> float:
    """Rounds once, where going through a double would round twice."""
    return from_bits(type.format.from_ratio(number.numerator, number.denominator)[0], type)


def from_bits(bits: int, type: FloatType) -> float:
    """A NaN keeps its payload, even a signalling one."""
    require_narrow(type)
    format = type.format
    if type is F64 or not format.has_infinity or not format.is_nan(bits):
        return format.decode(bits)
    payload = bits % (1 << (format.precision - 1)) << (53 - format.precision)
    return F64.format.decode(format.is_negative(bits) << 63 | 0x7FF << 52 | payload)


def to_bits(number: float, type: FloatType) -> int:
    require_narrow(type)
    format = type.format
    if type is F64 or not format.has_infinity or number == number:
        return format.encode(number)
    double = F64.format.encode(number)
    return format.infinity(bool(double >> 63)) | double % (1 << 52) >> (53 - format.precision)


@cache
def nans(type: FloatType) -> tuple[float, ...]:
    """NaNs in which each bit that may differ between two NaNs does."""
    format = type.format
    if not format.has_infinity:
        return tuple([from_bits(format.nan(negative), type) for negative in (False, True)])
    full = (1 << format.precision - 1) - 1
    payloads = [(full + 1) >> 1, full, 1]
    return tuple(
        [from_bits(format.infinity(sign) | each, type) for each in payloads for sign in (False, True)]
    )


def divide(lhs: float, rhs: float) -> float:
    return lhs / rhs if rhs else lhs * math.copysign(math.inf, rhs)


def remainder(lhs: float, rhs: float) -> float:
    return math.nan if math.isinf(lhs) or not rhs else math.fmod(lhs, rhs)


def maximum(lhs: float, rhs: float) -> float:
    """A NaN wins, and 0.0 is above -0.0."""
    if lhs != lhs or rhs != rhs:
        return math.nan
    return lhs if (lhs, math.copysign(1, lhs)) > (rhs, math.copysign(1, rhs)) else rhs


def minimum(lhs: float, rhs: float) -> float:
    return -maximum(-lhs, -rhs)


def fused_multiply_add(lhs: float, rhs: float, addend: float, type: FloatType) -> float:
    if not (math.isfinite(lhs) and math.isfinite(rhs) and lhs and rhs):
        return rounding(type)(lhs * rhs + addend)
    if not math.isfinite(addend):
        return rounding(type)(addend)
    return round_exact(Fraction(lhs) * Fraction(rhs) + Fraction(addend), type)
