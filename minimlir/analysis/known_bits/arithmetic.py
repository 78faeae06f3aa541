"""What each integer operation makes of the known bits of its operands.

`flags` holds `nsw` and `nuw`. Operands that give poison or undefined behaviour are left out of account.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from functools import reduce

from minimlir.analysis.known_bits.domain import KnownBits, Range

Flags = Collection[str]

MAX_SHIFTS = 8
"""A shift by one of this many amounts is worked out for each of them."""


def _wrapping(width: int, zeros: int, ones: int, signed: Range, unsigned: Range, flags: Flags) -> KnownBits:
    """From the ranges of the exact result."""
    least = -(1 << width >> 1)
    return KnownBits(
        width,
        zeros,
        ones,
        signed if "nsw" in flags else _wrapped(signed, least, width),
        unsigned if "nuw" in flags else _wrapped(unsigned, 0, width),
    )


def _wrapped(exact: Range, least: int, width: int) -> Range | None:
    """`None` unless all numbers of the range wrap equally often."""
    turns = (exact[0] - least) >> width
    if turns != (exact[1] - least) >> width:
        return None
    return exact[0] - (turns << width), exact[1] - (turns << width)


def _corners(function: Callable[[int, int], int], first: Range, second: Range) -> Range:
    """The range of a function that is monotonic in each operand."""
    results = [function(lhs, rhs) for lhs in first for rhs in second]
    return min(results), max(results)


def add(lhs: KnownBits, rhs: KnownBits, flags: Flags = ()) -> KnownBits:
    """A bit is known where both operands are, and the least and the greatest sum have the same carry."""
    low = lhs.ones + rhs.ones
    free = (low + lhs.free_bits + rhs.free_bits) ^ low | lhs.free_bits | rhs.free_bits
    signed = lhs.signed[0] + rhs.signed[0], lhs.signed[1] + rhs.signed[1]
    unsigned = lhs.unsigned[0] + rhs.unsigned[0], lhs.unsigned[1] + rhs.unsigned[1]
    return _wrapping(lhs.width, ~low & ~free, low & ~free, signed, unsigned, flags)


def subtract(lhs: KnownBits, rhs: KnownBits, flags: Flags = ()) -> KnownBits:
    middle = lhs.ones - rhs.ones
    free = (middle + lhs.free_bits) ^ (middle - rhs.free_bits) | lhs.free_bits | rhs.free_bits
    signed = lhs.signed[0] - rhs.signed[1], lhs.signed[1] - rhs.signed[0]
    unsigned = lhs.unsigned[0] - rhs.unsigned[1], lhs.unsigned[1] - rhs.unsigned[0]
    return _wrapping(lhs.width, ~middle & ~free, middle & ~free, signed, unsigned, flags)


def multiply(lhs: KnownBits, rhs: KnownBits, flags: Flags = ()) -> KnownBits:
    """The trailing zeros add up, and the low bits of a product depend only on those of its factors."""
    free = lhs.free_bits | rhs.free_bits
    known, low = (free & -free) - 1, lhs.ones * rhs.ones
    zeros = ~low & known | (1 << lhs.trailing_zeros + rhs.trailing_zeros) - 1
    signed = _corners(int.__mul__, lhs.signed, rhs.signed)
    return _wrapping(
        lhs.width, zeros, low & known, signed, _corners(int.__mul__, lhs.unsigned, rhs.unsigned), flags
    )


def bitwise_and(lhs: KnownBits, rhs: KnownBits) -> KnownBits:
    unsigned = 0, min(lhs.unsigned[1], rhs.unsigned[1])
    return KnownBits(lhs.width, lhs.zeros | rhs.zeros, lhs.ones & rhs.ones, unsigned=unsigned)


def bitwise_or(lhs: KnownBits, rhs: KnownBits) -> KnownBits:
    unsigned = max(lhs.unsigned[0], rhs.unsigned[0]), lhs.unsigned[1] + rhs.unsigned[1]
    return KnownBits(lhs.width, lhs.zeros & rhs.zeros, lhs.ones | rhs.ones, unsigned=unsigned)


def bitwise_xor(lhs: KnownBits, rhs: KnownBits) -> KnownBits:
    if rhs.constant == -1:
        return subtract(rhs, lhs)
    known, bits = ~(lhs.free_bits | rhs.free_bits), lhs.ones ^ rhs.ones
    return KnownBits(lhs.width, known & ~bits, known & bits)


def _amounts(places: KnownBits) -> Range:
    return min(places.unsigned[0], places.width - 1), min(places.unsigned[1], places.width - 1)


def _each_amount(places: KnownBits, shifted: Callable[[int], KnownBits]) -> KnownBits | None:
    """`None` if there are too many amounts."""
    low, high = _amounts(places)
    return reduce(KnownBits.union, map(shifted, range(low, high + 1))) if high - low < MAX_SHIFTS else None


def shift_left(lhs: KnownBits, rhs: KnownBits, flags: Flags = ()) -> KnownBits:
    def between(amounts: Range, zeros: int, ones: int) -> KnownBits:
        signed, unsigned = [_corners(int.__lshift__, each, amounts) for each in (lhs.signed, lhs.unsigned)]
        return _wrapping(lhs.width, zeros, ones, signed, unsigned, flags)

    exact = _each_amount(
        rhs, lambda places: between((places, places), ~(~lhs.zeros << places), lhs.ones << places)
    )
    return exact or between(_amounts(rhs), (1 << lhs.trailing_zeros + _amounts(rhs)[0]) - 1, 0)


def shift_right(lhs: KnownBits, rhs: KnownBits, is_signed: bool) -> KnownBits:
    wide = extend(lhs, 2 * lhs.width, is_signed)

    def between(amounts: Range, zeros: int, ones: int) -> KnownBits:
        return _within(
            lhs.width, _corners(int.__rshift__, lhs.range(is_signed), amounts), is_signed, zeros, ones
        )

    exact = _each_amount(
        rhs, lambda places: between((places, places), wide.zeros >> places, wide.ones >> places)
    )
    return exact or between(_amounts(rhs), 0, 0)


def _within(width: int, range: Range, is_signed: bool, zeros: int = 0, ones: int = 0) -> KnownBits:
    return KnownBits(width, zeros, ones, range if is_signed else None, None if is_signed else range)


def rounded_down(lhs: int, rhs: int) -> int:
    return lhs // rhs


def rounded_up(lhs: int, rhs: int) -> int:
    return -(-lhs // rhs)


def rounded_toward_zero(lhs: int, rhs: int) -> int:
    return rounded_down(lhs, rhs) if (lhs < 0) == (rhs < 0) else rounded_up(lhs, rhs)


def divide(
    lhs: KnownBits, rhs: KnownBits, is_signed: bool, quotient: Callable[[int, int], int] = rounded_toward_zero
) -> KnownBits:
    low, high = rhs.range(is_signed)
    divisors = [(start, end) for start, end in [(low, min(high, -1)), (max(low, 1), high)] if start <= end]
    ends = [end for each in divisors for end in _corners(quotient, lhs.range(is_signed), each)]
    return _within(lhs.width, (min(ends), max(ends)), is_signed) if ends else KnownBits.unknown(lhs.width)


def remainder(lhs: KnownBits, rhs: KnownBits, is_signed: bool) -> KnownBits:
    """It has the sign of the dividend, and differs from it by a multiple of the divisor."""
    (low, high), divisor = lhs.range(is_signed), rhs.range(is_signed)
    most, kept = max(map(abs, divisor)) - 1, (1 << rhs.trailing_zeros) - 1
    span = max(min(low, 0), -most), min(max(high, 0), most)
    if divisor[0] == divisor[1] != 0:
        times = rounded_toward_zero(low, divisor[0])
        if times == rounded_toward_zero(high, divisor[0]):
            span = low - times * divisor[0], high - times * divisor[0]
    return _within(lhs.width, span, is_signed, lhs.zeros & kept, lhs.ones & kept)


def extreme(lhs: KnownBits, rhs: KnownBits, is_signed: bool, pick: Callable[[int, int], int]) -> KnownBits:
    """`pick` is `min` or `max`."""
    either, span = lhs.union(rhs), _corners(pick, lhs.range(is_signed), rhs.range(is_signed))
    ranges = (span, either.unsigned) if is_signed else (either.signed, span)
    return KnownBits(lhs.width, either.zeros, either.ones, *ranges)


def extend(source: KnownBits, width: int, is_signed: bool) -> KnownBits:
    """To a width that is no less than that of the source."""
    return _within(width, source.range(is_signed), is_signed, source.zeros, source.ones)


def resize(source: KnownBits, width: int, is_signed: bool, flags: Flags = ()) -> KnownBits:
    """An extension or a truncation, whichever the widths call for."""
    if width >= source.width:
        return extend(source, width, is_signed)
    return _wrapping(width, source.zeros, source.ones, source.signed, source.unsigned, flags)


def one_of(width: int, numbers: Sequence[int]) -> KnownBits:
    """For the elements of a constant, given as signed numbers."""
    ones, any_set = reduce(int.__and__, numbers), reduce(int.__or__, numbers)
    return KnownBits(width, ~any_set, ones, (min(numbers), max(numbers)))
