"""A set of integers of one width, described by its fixed bits and by a signed and an unsigned range."""

from __future__ import annotations

from functools import lru_cache

Range = tuple[int, int]
"""The least and the greatest number."""


class KnownBits:
    """What holds for an integer, or for each element of a vector or tensor, unless it is poison.

    Give the constructor whatever you know: it derives the bits from the ranges, and the ranges from the
    bits. A range may reach beyond the width, and is then cut to it.
    """

    __slots__ = ("is_unknown", "ones", "signed", "unsigned", "width", "zeros")

    def __init__(
        self,
        width: int,
        zeros: int = 0,
        ones: int = 0,
        signed: Range | None = None,
        unsigned: Range | None = None,
    ) -> None:
        size, half = 1 << width, 1 << width >> 1
        zeros, ones = zeros % size, ones % size
        low, high = ones, size - 1 - zeros
        if unsigned is not None:
            low, high = max(low, unsigned[0]), min(high, unsigned[1])
        least, most = ones % half - (0 if zeros & half else half), ~zeros % half - (ones & half)
        if signed is not None:
            least, most = max(least, signed[0]), min(most, signed[1])
        # Where the sign is known, the two ranges are one.
        if least >= 0 or high < half:
            low, high = least, most = max(low, least), min(high, most)
        elif most < 0 or low >= half:
            low, high = max(low, least + size), min(high, most + size)
            least, most = low - size, high - size
        shared = size - (1 << (low ^ high).bit_length())
        zeros, ones = zeros | (shared & ~low), ones | (shared & low)
        if low > high or least > most or zeros & ones:  # The value is always poison, so anything may be said.
            zeros, ones, low, high, least, most = 0, 0, 0, size - 1, -half, half - 1
        self.width = width
        # A mask of the bits that are known to be clear, and one of those known to be set.
        self.zeros = zeros
        self.ones = ones
        self.signed: Range = least, most
        self.unsigned: Range = low, high
        self.is_unknown = not zeros | ones and high - low == most - least == size - 1

    @staticmethod
    @lru_cache(maxsize=64)
    def unknown(width: int) -> KnownBits:
        return KnownBits(width)

    @staticmethod
    @lru_cache(maxsize=1024)
    def exactly(width: int, number: int) -> KnownBits:
        """The number wraps to the width."""
        return KnownBits(width, ~number, number)

    @property
    def constant(self) -> int | None:
        """The signed value, if there is only one."""
        return self.signed[0] if self.signed[0] == self.signed[1] else None

    @property
    def free_bits(self) -> int:
        """A mask of the bits that are not known."""
        return (1 << self.width) - 1 - self.zeros - self.ones

    @property
    def trailing_zeros(self) -> int:
        """How many of the lowest bits are known to be clear."""
        return ((self.zeros + 1) & ~self.zeros).bit_length() - 1

    def range(self, is_signed: bool) -> Range:
        return self.signed if is_signed else self.unsigned

    def contains(self, number: int) -> bool:
        """Whether an integer with these bits, signed or unsigned, is in the set."""
        bits = number % (1 << self.width)
        signed = bits - (bits >> (self.width - 1) << self.width)
        in_ranges = (
            self.unsigned[0] <= bits <= self.unsigned[1] and self.signed[0] <= signed <= self.signed[1]
        )
        return in_ranges and not bits & self.zeros and not ~bits & self.ones

    def union(self, other: KnownBits) -> KnownBits:
        """What holds for a value that is one of the two."""
        signed, unsigned = _hull(self.signed, other.signed), _hull(self.unsigned, other.unsigned)
        return KnownBits(self.width, self.zeros & other.zeros, self.ones & other.ones, signed, unsigned)

    def compare(self, predicate: str, other: KnownBits) -> bool | None:
        """The outcome of an integer comparison, such as `ult`, if all pairs of values give the same one."""
        if predicate in ("eq", "ne"):
            if self.constant is not None and self.constant == other.constant:
                return predicate == "eq"
            are_apart = _are_apart(self.signed, other.signed) or _are_apart(self.unsigned, other.unsigned)
            differ = are_apart or self.zeros & other.ones or self.ones & other.zeros
            return predicate == "ne" if differ else None
        small, large = (self, other) if predicate[1] == "l" else (other, self)
        first, second = small.range(predicate[0] == "s"), large.range(predicate[0] == "s")
        gap = int(predicate[2] == "t")
        return True if first[1] + gap <= second[0] else False if first[0] + gap > second[1] else None

    def __str__(self) -> str:
        if self.constant is not None:
            return f"is {self.constant}"
        (least, most), (low, high) = self.signed, self.unsigned
        text = (
            f"is from {least} to {most}"
            if most - least <= high - low
            else f"is from {low} to {high} unsigned"
        )
        masks = [f"{mask:#x} {state}" for mask, state in [(self.zeros, "clear"), (self.ones, "set")] if mask]
        return f"{text}, with the bits {' and '.join(masks)}" if masks else text

    def __repr__(self) -> str:
        return f"<i{self.width} that {self}>"


def _hull(first: Range, second: Range) -> Range:
    return min(first[0], second[0]), max(first[1], second[1])


def _are_apart(first: Range, second: Range) -> bool:
    return first[1] < second[0] or second[1] < first[0]
