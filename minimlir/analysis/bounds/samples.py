"""A few fixed points to try a question on. One that satisfies it shows that no proof can be had."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Final

from minimlir.analysis.bounds.linear import Clause, Linear, Span

Recipe = tuple[Callable[..., int], Sequence[Linear]]
"""How a variable follows from earlier ones: a function, and its arguments."""

# In each sample the free variables take these numbers in turn.
_PATTERNS: Final = [[1], [1009, 0], [0, 1013], [4099, 37, 2], [3, 211, 70001], [-1021]]


class Samples:
    def __init__(self) -> None:
        self.recipes: dict[int, Recipe] = {}
        self.points: list[list[int]] = [[] for _ in _PATTERNS]

    def find(self, question: Clause, facts: list[Clause], spans: list[Span]) -> list[int] | None:
        """The first sample at which the question and the facts hold."""
        for point, pattern in zip(self.points, _PATTERNS):
            self._extend(point, pattern, spans)
            if _holds(question, point) and all(_holds(clause, point) for clause in facts):
                return point
        return None

    def _extend(self, point: list[int], pattern: list[int], spans: list[Span]) -> None:
        for variable in range(len(point), len(spans)):
            if variable in self.recipes:
                function, arguments = self.recipes[variable]
                point.append(function(*[form.at(point) for form in arguments]))
            else:
                low, high = spans[variable]
                point.append(min(max(pattern[variable % len(pattern)], low), high))


def _holds(clause: Clause, point: list[int]) -> bool:
    for case in clause:
        for statement in case:
            if statement.at(point) < 0:
                break
        else:
            return True
    return False
