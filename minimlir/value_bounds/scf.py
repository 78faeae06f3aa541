"""A branch knows the outcome of its condition. Loops need no model, as they have an interface."""

from __future__ import annotations

from typing import TYPE_CHECKING

from minimlir.analysis.bounds import branch_bounds
from minimlir.analysis.bounds.linear import Clause, denial, equal
from minimlir.dialects.scf import If, IndexSwitch
from minimlir.ir import Region

if TYPE_CHECKING:
    from minimlir.analysis.bounds.facts import Facts
    from minimlir.analysis.bounds.wording import Phrases


MAX_CASES = 16
"""The default region of a switch knows of only this many cases."""


def _condition_text(op: If, region: Region, words: Phrases) -> str:
    text = words.of_condition(op.condition)
    return text if region is op.then_region else f"not ({text})"


@branch_bounds(describe=_condition_text)
def condition(op: If, region: Region, facts: Facts) -> list[Clause]:
    return facts.implied_by(op.condition, region is op.then_region)


def _case_text(op: IndexSwitch, region: Region, words: Phrases) -> str:
    selector, position = words.name(op.selector), op.regions.index(region)
    if position:
        return f"{selector} == {op.cases[position - 1]}"
    return f"{selector} is none of {words.names(op.cases)}"


@branch_bounds(describe=_case_text)
def case(op: IndexSwitch, region: Region, facts: Facts) -> list[Clause]:
    selector, position = facts.of(op.selector), op.regions.index(region)
    if position:
        return [[equal(selector, op.cases[position - 1])]]
    return [denial(equal(selector, number)) for number in op.cases[:MAX_CASES]]
