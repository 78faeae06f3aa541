"""Affine arithmetic is exact, and a branch of `affine.if` knows whether the inputs lie in the set."""

from __future__ import annotations

from typing import TYPE_CHECKING

from minimlir.analysis.bounds import branch_bounds, value_bounds
from minimlir.analysis.bounds.linear import Clause, Linear, denial
from minimlir.dialects.affine import Apply, DelinearizeIndex, Extremum, If, LinearizeIndex
from minimlir.ir import Region, Value

if TYPE_CHECKING:
    from minimlir.analysis.bounds.facts import Facts
    from minimlir.analysis.bounds.wording import Phrases


def _application_text(op: Apply | Extremum, result: Value, words: Phrases) -> str:
    extremum = "max" if isinstance(op, Extremum) and op.sign < 0 else "min"
    return f"{words.name(result)} = {words.bound((op.map, op.operands), extremum)}"


@value_bounds(describe=_application_text)
def application(op: Apply | Extremum, result: Value, facts: Facts) -> Linear | None:
    forms = facts.results(op.map, op.operands)
    return None if forms is None else facts.extremum(forms, op.sign if isinstance(op, Extremum) else 1)


def _digit_text(op: DelinearizeIndex, result: Value, words: Phrases) -> str:
    name = words.name(result)
    return f"{name} is digit {result.index} of {words.name(op.linear)} by ({words.names(op.basis)})"


@value_bounds(describe=_digit_text)
def digit(op: DelinearizeIndex, result: Value, facts: Facts) -> Linear:
    """The basis is positive. The first digit lies below an outer bound, but may be negative."""
    rest, (outer, *inner) = facts.of(op.linear), op.bounds
    digits = []
    for bound in [facts.of(each) for each in reversed(inner) if each is not None]:
        facts.assume(bound >= 1)
        digits.append(facts.remainder(rest, bound))
        rest = facts.quotient(rest, bound)
    if outer is not None:
        facts.assume(rest < facts.of(outer))
    return [rest, *reversed(digits)][result.index]


def _linearization_text(op: LinearizeIndex, result: Value, words: Phrases) -> str:
    return f"{words.name(result)} has the digits ({words.names(op.indices)}) by ({words.names(op.basis)})"


@value_bounds(describe=_linearization_text)
def linearization(op: LinearizeIndex, result: Value, facts: Facts) -> Linear:
    """Disjoint digits lie below their bounds, and only the first may be negative."""
    total = Linear(0)
    for position, (digit, bound) in enumerate(zip(map(facts.of, op.indices), op.bounds)):
        if op.disjoint and bound is not None:
            facts.assume(digit < facts.of(bound))
        if op.disjoint and position:
            facts.assume(digit >= 0)
        total = digit if bound is None else facts.product(total, facts.of(bound)) + digit
    return total


def _set_text(op: If, region: Region, words: Phrases) -> str:
    tests = zip(words.results(op.condition.as_map, op.operands), op.condition.equalities)
    text = " and ".join([f"{expr} {'==' if is_exact else '>='} 0" for expr, is_exact in tests])
    return text if region is op.then_region else f"not ({text})"


@branch_bounds(describe=_set_text)
def in_set(op: If, region: Region, facts: Facts) -> list[Clause]:
    forms = facts.results(op.condition.as_map, op.operands)
    if forms is None:
        return []
    statements = (*forms, *[form <= 0 for form, is_exact in zip(forms, op.condition.equalities) if is_exact])
    return [[statements] if region is op.then_region else denial(statements)]
