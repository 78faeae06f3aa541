"""Weighted sums of integer variables, and statements about them."""

from __future__ import annotations

from math import gcd
from typing import Final

Span = tuple[int, int]
"""The least and the greatest value."""

Terms = tuple[tuple[int, int], ...]
"""Variables in rising order, each with a weight that is not zero."""

_OPPOSITES: Final = {"eq": "ne", "ne": "eq", "lt": "ge", "ge": "lt", "gt": "le", "le": "gt"}


class Linear:
    """Terms plus an offset. As a statement it says that it is not negative: `a <= b` is `b - a`."""

    __slots__ = ("offset", "terms")

    def __init__(self, offset: int, terms: Terms = ()) -> None:
        self.offset = offset
        self.terms = terms

    @property
    def constant(self) -> int | None:
        return None if self.terms else self.offset

    @property
    def key(self) -> tuple[Terms, int]:
        """Equal for equal forms."""
        return self.terms, self.offset

    def at(self, point: list[int]) -> int:
        total = self.offset
        for variable, weight in self.terms:
            total += weight * point[variable]
        return total

    def direction(self) -> tuple[Terms, int]:
        """The terms as a multiple of the smallest such terms whose first weight is positive."""
        scale = 0
        for _, weight in self.terms:
            scale = 1 if scale == 1 or abs(weight) == 1 else gcd(scale, weight)
        if self.terms[0][1] < 0:
            scale = -scale
        if scale == 1:
            return self.terms, 1
        return tuple([(variable, weight // scale) for variable, weight in self.terms]), scale

    def fixed_remainder(self, modulus: int) -> int | None:
        """The remainder, if the modulus is positive and divides every weight."""
        if modulus < 1 or any(weight % modulus != 0 for _, weight in self.terms):
            return None
        return self.offset % modulus

    def _plus(self, other: Linear | int, sign: int, extra: int = 0) -> Linear:
        if isinstance(other, int):
            return Linear(self.offset + sign * other + extra, self.terms)
        offset = self.offset + sign * other.offset + extra
        if not other.terms:
            return Linear(offset, self.terms)
        own, at = self.terms, 0
        terms: list[tuple[int, int]] = []
        for variable, weight in other.terms:
            while at < len(own) and own[at][0] < variable:
                terms.append(own[at])
                at += 1
            weight *= sign
            if at < len(own) and own[at][0] == variable:
                weight += own[at][1]
                at += 1
            if weight:
                terms.append((variable, weight))
        return Linear(offset, tuple(terms) + own[at:])

    def _below(self, other: Linear | int, gap: int) -> Linear:
        return (Linear(other) if isinstance(other, int) else other)._plus(self, -1, -gap)

    def __add__(self, other: Linear | int) -> Linear:
        return self._plus(other, 1)

    def __sub__(self, other: Linear | int) -> Linear:
        return self._plus(other, -1)

    def __mul__(self, factor: int) -> Linear:
        if factor == 1:
            return self
        terms = [(variable, weight * factor) for variable, weight in self.terms if factor]
        return Linear(self.offset * factor, tuple(terms))

    def __ge__(self, other: Linear | int) -> Linear:
        return self._plus(other, -1)

    def __gt__(self, other: Linear | int) -> Linear:
        return self._plus(other, -1, -1)

    def __le__(self, other: Linear | int) -> Linear:
        return self._below(other, 0)

    def __lt__(self, other: Linear | int) -> Linear:
        return self._below(other, 1)

    def __bool__(self) -> bool:
        raise TypeError("a statement is neither true nor false until it is proved")


Case = tuple[Linear, ...]
"""Statements that all hold."""

Clause = list[Case]
"""Cases of which at least one holds."""


def equal(first: Linear, second: Linear | int) -> Case:
    return first <= second, first >= second


def denial(case: Case) -> Clause:
    return [(statement < 0,) for statement in case]


def comparison(predicate: str, lhs: Linear, rhs: Linear, outcome: bool) -> Clause:
    """The cases in which a comparison has this outcome."""
    relation = predicate[-2:] if outcome else _OPPOSITES[predicate[-2:]]
    if relation in ("eq", "ne"):
        return [equal(lhs, rhs)] if relation == "eq" else [(lhs < rhs,), (lhs > rhs,)]
    small, large = (lhs, rhs) if relation[0] == "l" else (rhs, lhs)
    ordered = small < large if relation[1] == "t" else small <= large
    if predicate[0] == "s":
        return [(ordered,)]
    # Without a sign, the negative numbers come after the others.
    return [(ordered, small >= 0, large >= 0), (ordered, small < 0, large < 0), (small >= 0, large < 0)]
