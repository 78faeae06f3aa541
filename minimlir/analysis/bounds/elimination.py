"""Looking for an integer point that satisfies some inequalities, by Fourier-Motzkin elimination.

Eliminating all variables either ends in a contradiction, or leaves bounds from which a point is built.
Where that point breaks a clause, or a variable has no integer to take, the search splits into cases.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from math import gcd
from typing import Final, NamedTuple

Row = tuple[int, ...]
"""A weight for each variable, then an offset. As a statement it says that the sum is not negative."""

Point = list[int]
Cases = Sequence[Sequence[Row]]

MAX_CASES, MAX_ROWS = 48, 128
"""The search gives up after this many cases, or where eliminating one variable makes this many rows."""

_INEXACT: Final = 1 << 40
_ABSENT: Final = 1 << 41


class Problem(NamedTuple):
    """All rows of some case of each clause hold. The first row of a product is the second times the third."""

    width: int
    clauses: tuple[tuple[tuple[Row, ...], ...], ...]
    products: tuple[tuple[Row, Row, Row], ...]


class _GaveUp(Exception):
    pass


@lru_cache(maxsize=1 << 12)
def is_impossible(problem: Problem) -> bool:
    """Whether it is certain that no point solves the problem."""
    answer = Search(problem).is_impossible()
    if answer is not None:
        return answer
    from minimlir.analysis.bounds import solver

    return solver.is_impossible(problem)


def value_at(row: Row, point: Point) -> int:
    total = row[-1]
    for at, number in enumerate(point):
        total += row[at] * number
    return total


class Search:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.rows = [row for clause in problem.clauses if len(clause) == 1 for row in clause[0]]
        self.choices = [clause for clause in problem.clauses if len(clause) != 1]
        self.cases_left = MAX_CASES

    def is_impossible(self) -> bool | None:
        """`None` if neither a contradiction nor a solution was found."""
        try:
            point = self._solve(self.rows)
            if point is None:
                return True
            return False if self._can_meet_products(point) else None
        except _GaveUp:
            return None

    def example(self) -> Point | None:
        """A point that satisfies the clauses, though maybe not the products."""
        try:
            return self._solve(self.rows)
        except _GaveUp:
            return None

    def _can_meet_products(self, point: Point) -> bool:
        """With one factor of each fixed, the products are linear. It tries values near those at the point."""
        products = self.problem.products
        if all(value_at(p, point) == value_at(a, point) * value_at(b, point) for p, a, b in products):
            return True
        for shift, fixed in (0, 2), (0, 1), (1, 2), (1, 1):
            rows = []
            for product in products:
                factor, number = product[fixed], value_at(product[fixed], point) + shift
                same_factor = (*factor[:-1], factor[-1] - number)
                same_product = _combined(product[0], 1, product[3 - fixed], -number)
                rows += [same_factor, _negated(same_factor), same_product, _negated(same_product)]
            if self._solve(self.rows + rows) is not None:
                return True
        return False

    def _solve(self, rows: list[Row]) -> Point | None:
        self.cases_left -= 1
        if self.cases_left < 0:
            raise _GaveUp
        steps = _eliminate(rows)
        if steps is None:
            return None
        point = [0] * self.problem.width
        cases = _place(point, steps)
        if cases is None:
            cases = next((clause for clause in self.choices if not _holds(clause, point)), None)
        if cases is None:
            return point
        for case in cases:
            found = self._solve([*rows, *case])
            if found is not None:
                return found
        return None


_Step = tuple[int, list[Row], list[Row]]
"""A variable, with the rows that bounded it from below and from above when it was eliminated."""


def _eliminate(rows: list[Row]) -> list[_Step] | None:
    """`None` if the rows contradict each other."""
    steps: list[_Step] = []
    tightest: dict[Row, int] = {}
    while _tighten(tightest, rows):
        if not tightest:
            return steps
        left = list(tightest)
        costs = [_cost(left, column) for column in range(len(left[0]))]
        at = costs.index(min(costs))
        taken = [(*weights, tightest.pop(weights)) for weights in left if weights[at]]
        lower, upper = [row for row in taken if row[at] > 0], [row for row in taken if row[at] < 0]
        steps.append((at, lower, upper))
        rows = [_combined(low, -high[at], high, low[at]) for low, high in _pairs(at, lower, upper)]
    return None


def _tighten(tightest: dict[Row, int], rows: list[Row]) -> bool:
    """Keeps the least offset for each list of weights, rounded as integers allow. False for `0 >= 1`."""
    for row in rows:
        weights, offset = row[:-1], row[-1]
        common = gcd(*weights)
        if common > 1:
            weights, offset = tuple([weight // common for weight in weights]), offset // common
        if common:
            tightest[weights] = min(offset, tightest.get(weights, offset))
        elif offset < 0:
            return False
    return True


def _cost(rows: list[Row], at: int) -> int:
    """With unit weights on one side, a variable can be eliminated without gaining any integer point."""
    lower = upper = least = most = 0
    for weights in rows:
        weight = weights[at]
        if weight > 0:
            lower, most = lower + 1, max(most, weight)
        elif weight < 0:
            upper, least = upper + 1, min(least, weight)
    if not lower and not upper:
        return _ABSENT
    return lower * upper - lower - upper + (_INEXACT if most > 1 and least < -1 else 0)


def _pairs(at: int, lower: list[Row], upper: list[Row]) -> list[tuple[Row, Row]]:
    for low in lower:
        if low[at] == 1 and (high := _negated(low)) in upper:  # An equation, which is substituted.
            return [*[(low, other) for other in upper], *[(other, high) for other in lower]]
    if len(lower) * len(upper) > MAX_ROWS:
        raise _GaveUp
    return [(low, high) for low in lower for high in upper]


def _place(point: Point, steps: list[_Step]) -> Cases | None:
    """Gives each variable its value nearest to 0. For one that has no integer: the cases around the gap."""
    for at, lower, upper in reversed(steps):
        lows = [-(value_at(row, point) // row[at]) for row in lower]
        highs = [value_at(row, point) // -row[at] for row in upper]
        number = max([min([0, *highs]), *lows])
        if highs and number > min(highs):
            unit = [int(column == at) for column in range(len(point))]
            return [[(*unit, -number)], [_negated((*unit, 1 - number))]]
        point[at] = number
    return None


def _holds(clause: Cases, point: Point) -> bool:
    return any(all(value_at(row, point) >= 0 for row in case) for case in clause)


def _combined(first: Row, first_factor: int, second: Row, second_factor: int) -> Row:
    return tuple([left * first_factor + right * second_factor for left, right in zip(first, second)])


def _negated(row: Row) -> Row:
    return tuple([-number for number in row])
