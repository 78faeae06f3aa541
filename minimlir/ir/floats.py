"""The binary floating-point formats: what a bit pattern means, how to round to one, how it is spelt."""

from __future__ import annotations

from math import copysign, inf, ldexp, nan
from struct import Struct

# Rounding modes, named as `arith.truncf` names them.
NEAREST_EVEN = "to_nearest_even"
NEAREST_AWAY = "to_nearest_away"
TOWARD_ZERO = "toward_zero"
UPWARD = "upward"
DOWNWARD = "downward"

# Which bit patterns are not finite numbers.
_IEEE = "the top exponent holds infinities and NaNs"
_NAN_IS_ALL_ONES = "no infinity; all ones is NaN"
_NAN_IS_MINUS_ZERO = "no infinity; the sign bit alone is NaN"
_ALL_FINITE = "no infinity and no NaN"

_DOUBLE, _DOUBLE_BITS = Struct("<d"), Struct("<Q")
_SINGLE, _SINGLE_BITS = Struct("<f"), Struct("<I")
_DOUBLE_DIGITS = 17
_SHORT_DIGITS = 6
_MOST_PADDING_ZEROS = 3


class FloatFormat:
    """One format. Its numbers are handled as unsigned bit patterns, so NaN payloads and -0.0 survive.

    `precision` counts the significand's bits, the leading one included. Normal numbers lie in
    [2**min_exponent, 2**(max_exponent + 1)).
    """

    def __init__(
        self,
        name: str,
        exponent_bits: int,
        fraction_bits: int,
        specials: str = _IEEE,
        bias: int = 0,
        signed: bool = True,
        stores_leading_bit: bool = False,
    ) -> None:
        self.name = name
        self.exponent_bits = exponent_bits
        self.precision = fraction_bits + 1
        self.width = signed + exponent_bits + stores_leading_bit + fraction_bits
        self.bias = bias or (1 << (exponent_bits - 1)) - 1
        self.has_sign = signed
        self.has_zero = fraction_bits > 0
        self.has_negative_zero = signed and specials != _NAN_IS_MINUS_ZERO
        self.has_infinity = specials == _IEEE
        self.has_nan = specials != _ALL_FINITE
        self.sign_bit = signed << (self.width - 1)

        self._specials = specials
        self._fraction_bits = fraction_bits
        self._fraction_mask = (1 << fraction_bits) - 1
        self._stored_leading_bit = stores_leading_bit << fraction_bits
        self._exponent_shift = fraction_bits + stores_leading_bit
        self._magnitude_mask = (1 << (self.width - signed)) - 1
        self._infinity = self._magnitude_mask ^ self._fraction_mask
        if specials == _IEEE:
            self._largest = self._magnitude_mask - (1 << self._exponent_shift)
        else:
            self._largest = self._magnitude_mask - (specials == _NAN_IS_ALL_ONES)
        self.min_exponent = self.has_zero - self.bias
        self.max_exponent = (self._largest >> self._exponent_shift) - self.bias

    def __repr__(self) -> str:
        return f"FORMATS[{self.name!r}]"

    # Classification

    def is_nan(self, bits: int) -> bool:
        magnitude = bits & self._magnitude_mask
        if self._specials == _NAN_IS_MINUS_ZERO:
            return bits == self.sign_bit
        if self._stored_leading_bit and magnitude >> self._exponent_shift:
            return magnitude > self._infinity or not bits & self._stored_leading_bit
        return magnitude > (self._infinity if self.has_infinity else self._largest)

    def is_signaling(self, bits: int) -> bool:
        return self.has_infinity and self.is_nan(bits) and not bits >> (self._fraction_bits - 1) & 1

    def is_infinite(self, bits: int) -> bool:
        return self.has_infinity and bits & self._magnitude_mask == self._infinity

    def is_finite(self, bits: int) -> bool:
        return not self.is_nan(bits) and not self.is_infinite(bits)

    def is_zero(self, bits: int) -> bool:
        """True of both +0.0 and -0.0."""
        return self.has_zero and (bits == 0 or (self.has_negative_zero and bits == self.sign_bit))

    def is_subnormal(self, bits: int) -> bool:
        return 0 < bits & self._magnitude_mask <= self._fraction_mask

    def is_negative(self, bits: int) -> bool:
        """Whether the sign bit is set, as it is in -0.0 and in some NaNs."""
        return bits & self.sign_bit != 0

    # Special values. A format that lacks one gives what a conversion to it would give.

    def zero(self, negative: bool = False) -> int:
        return self.sign_bit if negative and self.has_negative_zero else 0

    def one(self, negative: bool = False) -> int:
        return self._signed(self.bias << self._exponent_shift | self._stored_leading_bit, negative)

    def smallest(self, negative: bool = False) -> int:
        return self._signed(int(self.has_zero), negative)

    def largest(self, negative: bool = False) -> int:
        return self._signed(self._largest, negative)

    def infinity(self, negative: bool = False) -> int:
        if self.has_infinity:
            return self._signed(self._infinity, negative)
        return self.nan(negative) if self.has_nan else self.largest(negative)

    def nan(self, negative: bool = False) -> int:
        """The quiet NaN with no payload."""
        if self.has_infinity:
            return self.quiet(self.infinity(negative))
        if self._specials == _NAN_IS_MINUS_ZERO:
            return self.sign_bit
        return self._signed(self._magnitude_mask, negative) if self.has_nan else 0

    def quiet(self, nan_bits: int) -> int:
        return nan_bits | 1 << (self._fraction_bits - 1) if self.has_infinity else nan_bits

    def with_sign(self, bits: int, negative: bool) -> int:
        magnitude = bits & self._magnitude_mask
        if not magnitude and not self.has_negative_zero:
            return bits
        return self._signed(magnitude, negative)

    def negate(self, bits: int) -> int:
        return self.with_sign(bits, not self.is_negative(bits))

    def _signed(self, magnitude: int, negative: bool) -> int:
        return magnitude | self.sign_bit if negative else magnitude

    # Exact values and rounding

    def unpack(self, bits: int) -> tuple[int, int]:
        """The magnitude of a finite number as (significand, exponent): significand * 2**exponent."""
        biased = (bits & self._magnitude_mask) >> self._exponent_shift
        significand = bits & (self._fraction_mask | self._stored_leading_bit)
        if biased or not self.has_zero:
            return significand | 1 << self._fraction_bits, biased - self.bias - self._fraction_bits
        return significand, self.min_exponent - self._fraction_bits

    def to_ratio(self, bits: int) -> tuple[int, int]:
        """A finite number as (numerator, denominator); the denominator is a power of two."""
        significand, exponent = self.unpack(bits)
        if bits & self.sign_bit:
            significand = -significand
        return (significand << exponent, 1) if exponent >= 0 else (significand, 1 << -exponent)

    def from_ratio(self, numerator: int, denominator: int = 1, mode: str = NEAREST_EVEN) -> tuple[int, bool]:
        """Round a fraction whose denominator is positive. Returns (bits, loses information)."""
        negative, magnitude = numerator < 0, abs(numerator)
        # Two spare bits, then one that records whether anything was left over.
        shift = max(0, self.precision + 2 + denominator.bit_length() - magnitude.bit_length())
        quotient, rest = divmod(magnitude << shift, denominator)
        return self.pack(negative, quotient << 1 | (rest != 0), -shift - 1, mode)

    def pack(
        self, negative: bool, significand: int, exponent: int, mode: str = NEAREST_EVEN
    ) -> tuple[int, bool]:
        """Round ±significand * 2**exponent. Returns (bits, loses information)."""
        sign_lost = negative and not self.has_sign
        if not significand:
            return self.zero(negative), not self.has_zero or (negative and not self.has_negative_zero)
        leading = max(exponent + significand.bit_length() - 1, self.min_exponent)
        excess = leading - self._fraction_bits - exponent
        kept, inexact = shift_rounding(significand, excess, negative, mode)
        if not kept:
            return self.zero(negative), True
        if kept >> self.precision:
            kept, leading = kept >> 1, leading + 1
        biased = leading + self.bias if kept >> self._fraction_bits else 0
        magnitude = biased << self._exponent_shift | kept & (self._fraction_mask | self._stored_leading_bit)
        if magnitude > self._largest:
            saturates = mode in (TOWARD_ZERO, UPWARD if negative else DOWNWARD)
            return (self.largest(negative) if saturates else self.infinity(negative)), True
        return self._signed(magnitude, negative), inexact or sign_lost

    def convert(self, bits: int, target: FloatFormat, mode: str = NEAREST_EVEN) -> tuple[int, bool]:
        """The same number in another format. Returns (bits, loses information)."""
        negative = self.is_negative(bits)
        if self.is_nan(bits):
            return self._convert_nan(bits, target)
        if self.is_infinite(bits):
            return target.infinity(negative), not target.has_infinity
        significand, exponent = self.unpack(bits)
        return target.pack(negative, significand, exponent, mode)

    def _convert_nan(self, bits: int, target: FloatFormat) -> tuple[int, bool]:
        negative = self.is_negative(bits) and self.has_negative_zero
        if not target.has_infinity:
            return target.nan(negative), self.has_infinity or not target.has_nan
        if not self.has_infinity:
            return target.nan(negative), False
        narrowing = self.precision - target.precision
        payload, lost = shift_rounding(bits & self._fraction_mask, narrowing, False, TOWARD_ZERO)
        return target.nan(negative) | payload, lost

    # Python floats

    def encode(self, value: float) -> int:
        """The bits nearest to `value`."""
        if self.width == 32 and abs(value) < 1e38:
            return int(_SINGLE_BITS.unpack(_SINGLE.pack(value))[0])
        bits = int(_DOUBLE_BITS.unpack(_DOUBLE.pack(value))[0])
        return bits if self.width == 64 else _F64.convert(bits, self)[0]

    def decode(self, bits: int) -> float:
        """The nearest Python float: exact for every format of at most 64 bits."""
        if self.width > 64:
            bits = self.convert(bits, _F64)[0]
        if self.width >= 64:
            return float(_DOUBLE.unpack(_DOUBLE_BITS.pack(bits))[0])
        if self.is_finite(bits):
            significand, exponent = self.unpack(bits)
            magnitude = ldexp(significand, exponent)
        else:
            magnitude = nan if self.is_nan(bits) else inf
        return copysign(magnitude, -1.0 if bits & self.sign_bit else 1.0)

    # Text

    def read(self, text: str) -> int:
        """MLIR reads every literal as a double first. So does this, unless a wider format loses by it."""
        value = float(text)
        if self.width <= 64:
            return self.encode(value)
        mantissa, _, exponent = text.lower().lstrip("-").partition("e")
        whole, _, fraction = mantissa.partition(".")
        digits = (whole + fraction).lstrip("0")
        is_double = len(digits.rstrip("0")) <= _DOUBLE_DIGITS and 1e-300 < abs(value) < 1e300
        if is_double or not digits or len(digits) > 1000 or len(exponent) > 5:
            return self.encode(value)
        return self.with_sign(
            self._read_decimal(int(digits), int(exponent or 0) - len(fraction)), text[0] == "-"
        )

    def spell(self, bits: int) -> str:
        """MLIR's text: six digits if they read back the same, else all digits that matter, else hex."""
        text = self._spell(bits)
        is_misread = (
            self.width > 64
            and "x" not in text
            and self.convert(self.read(text), self)[0] != self.convert(bits, self)[0]
        )
        return f"0x{bits:X}" if is_misread else text

    def _spell(self, bits: int) -> str:
        if not self.is_finite(bits):
            if self._stored_leading_bit:  # An f80 that lacks its leading bit is shown as the NaN it is.
                bits |= self._infinity ^ self._stored_leading_bit
            return f"0x{bits:X}"
        sign = "-" if bits & self.sign_bit else ""
        significand, exponent = self.unpack(bits)
        if not significand:
            return sign + "0.000000e+00"
        whole, scale = _exact_decimal(significand, exponent)
        digits, power = _leading_digits(whole, scale, _SHORT_DIGITS)
        if self._read_decimal(int(digits), power) == bits & self._magnitude_mask:
            return f"{sign}{digits[0]}.{digits[1:]:0<6}e{power + len(digits) - 1:+03}"
        most_digits = 2 + self.precision * 59 // 196
        digits, power = _leading_digits(whole, scale, most_digits)
        point = power + len(digits)
        if point <= -_MOST_PADDING_ZEROS or power > _MOST_PADDING_ZEROS or point > most_digits:
            return f"{sign}{digits[0]}.{digits[1:] or '0'}E{point - 1:+}"
        if power >= 0:
            return f"0x{bits:X}"  # Without a decimal point it would be read as an integer.
        if point > 0:
            return f"{sign}{digits[:point]}.{digits[point:]}"
        return f"{sign}0.{'0' * -point}{digits}"

    def _read_decimal(self, digits: int, power: int) -> int:
        if self.width in (32, 64):
            # Six digits never lie so near a tie of f32 that going through a double changes the result.
            return self.encode(float(f"{digits}e{power}"))
        return self.from_ratio(digits * 10 ** max(power, 0), 10 ** max(-power, 0))[0]


def shift_rounding(magnitude: int, places: int, negative: bool, mode: str) -> tuple[int, bool]:
    """Round magnitude / 2**places to an integer. Returns (the integer, whether it is inexact)."""
    if places <= 0:
        return magnitude << -places, False
    kept = magnitude >> places
    dropped, half = magnitude - (kept << places), 1 << (places - 1)
    if not dropped:
        return kept, False
    if mode == NEAREST_EVEN:
        grows = dropped > half or (dropped == half and kept & 1 == 1)
    elif mode == NEAREST_AWAY:
        grows = dropped >= half
    else:
        grows = mode == (DOWNWARD if negative else UPWARD)
    return kept + grows, True


def _exact_decimal(significand: int, exponent: int) -> tuple[int, int]:
    """significand * 2**exponent as (whole, scale): whole * 10**scale."""
    trailing_zeros = (significand & -significand).bit_length() - 1
    significand, exponent = significand >> trailing_zeros, exponent + trailing_zeros
    return (significand << exponent, 0) if exponent >= 0 else (significand * 5**-exponent, exponent)


def _leading_digits(whole: int, scale: int, count: int) -> tuple[str, int]:
    """At most `count` digits of whole * 10**scale, with no trailing zero, and the last one's power of ten.

    LLVM first cuts digits off by an estimate (196/59 bits a digit) and rounds only what is left, so at
    times it truncates where `%e` would round up. Equal text needs the same two steps.
    """
    cut = max(0, (whole.bit_length() - (count * 196 + 58) // 59) * 59 // 196)
    digits = str(whole // 10**cut)
    power = scale + cut
    if len(digits) > count:
        power += len(digits) - count
        digits = str(int(digits[:count]) + 1) if digits[count] >= "5" else digits[:count]
    significant = digits.rstrip("0")
    return significant, power + len(digits) - len(significant)


_F64 = FloatFormat("f64", 11, 52)

FORMATS: dict[str, FloatFormat] = {
    format.name: format
    for format in (
        FloatFormat("f4E2M1FN", 2, 1, _ALL_FINITE),
        FloatFormat("f6E2M3FN", 2, 3, _ALL_FINITE),
        FloatFormat("f6E3M2FN", 3, 2, _ALL_FINITE),
        FloatFormat("f8E3M4", 3, 4),
        FloatFormat("f8E4M3", 4, 3),
        FloatFormat("f8E4M3FN", 4, 3, _NAN_IS_ALL_ONES),
        FloatFormat("f8E4M3FNUZ", 4, 3, _NAN_IS_MINUS_ZERO, bias=8),
        FloatFormat("f8E4M3B11FNUZ", 4, 3, _NAN_IS_MINUS_ZERO, bias=11),
        FloatFormat("f8E5M2", 5, 2),
        FloatFormat("f8E5M2FNUZ", 5, 2, _NAN_IS_MINUS_ZERO, bias=16),
        FloatFormat("f8E8M0FNU", 8, 0, _NAN_IS_ALL_ONES, signed=False),
        FloatFormat("bf16", 8, 7),
        FloatFormat("f16", 5, 10),
        FloatFormat("tf32", 8, 10),
        FloatFormat("f32", 8, 23),
        _F64,
        FloatFormat("f80", 15, 63, stores_leading_bit=True),
        FloatFormat("f128", 15, 112),
    )
}
