"""A few fixed points to try a question on. One that satisfies it shows that no proof can be had."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Final

from minimlir.analysis.bounds.linear import Clause, Linear, Span

Recipe = tuple[Callable[..., int], Sequence[Linear]]
"""How a variable follows from earlier ones: a function, and its arguments."""

# In each sample the free variables take these numbers in turn, or the nearest that the facts allow. With
# `None`, one that is bounded takes its least value, as a counter does in the first iteration.
_PATTERNS: Final[list[list[int | None]]] = [
    [None], [4093], [1], [1009, 0], [0, 1013], [4099, 37, 2], [3, 211, 70001], [-1021],
]  # fmt: skip
_LARGE: Final = 1021


class _Sample:
    def __init__(self, pattern: list[int | None]) -> None:
        self.pattern = pattern
        self.point: list[int] = []
        # How many of the facts are known to hold at it; -1 if one does not.
        self.facts_met = 0

    def meets(self, facts: list[Clause]) -> bool:
        while 0 <= self.facts_met < len(facts):
            self.facts_met = self.facts_met + 1 if _holds(facts[self.facts_met], self.point) else -1
        return self.facts_met >= 0


class Samples:
    def __init__(self) -> None:
        self.recipes: dict[int, Recipe] = {}
        self.samples: list[_Sample] = []
        # For a free variable, the statements that bound it by earlier ones.
        self.limits: dict[int, list[Linear]] = {}
        self.facts_seen = 0

    def find(self, question: Clause, facts: list[Clause], spans: list[Span]) -> list[int] | None:
        """The first sample at which the question and the facts hold. Facts are only ever added."""
        self._note_limits(facts)
        for position, pattern in enumerate(_PATTERNS):
            if position == len(self.samples):
                self.samples.append(_Sample(pattern))
            sample = self.samples[position]
            if sample.facts_met >= 0:
                self._extend(sample, spans)
                if _holds(question, sample.point) and sample.meets(facts):
                    return sample.point
        return None

    def _note_limits(self, facts: list[Clause]) -> None:
        for clause in facts[self.facts_seen :]:
            if len(clause) == 1:
                for statement in clause[0]:
                    if len(statement.terms) > 1 and statement.terms[-1][0] not in self.recipes:
                        self.limits.setdefault(statement.terms[-1][0], []).append(statement)
        self.facts_seen = len(facts)

    def _extend(self, sample: _Sample, spans: list[Span]) -> None:
        point, pattern = sample.point, sample.pattern
        for variable in range(len(point), len(spans)):
            recipe = self.recipes.get(variable)
            if recipe is not None:
                point.append(recipe[0](*[form.at(point) for form in recipe[1]]))
                continue
            low, high = spans[variable]
            point.append(0)
            if variable in self.limits:
                for statement in self.limits[variable]:
                    rest, weight = statement.at(point), statement.terms[-1][1]
                    if weight > 0:
                        low = max(low, -(rest // weight))
                    else:
                        high = min(high, rest // -weight)
            wanted = pattern[variable % len(pattern)]
            if wanted is None:
                wanted = low if low == 0 else _LARGE
            point[variable] = min(max(wanted, low), high)


def _holds(clause: Clause, point: list[int]) -> bool:
    for case in clause:
        for statement in case:
            if statement.at(point) < 0:
                break
        else:
            return True
    return False
