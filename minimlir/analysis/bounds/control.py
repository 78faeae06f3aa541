"""What holds inside a region because it runs: the ranges of loop counters, and the conditions of branches."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from minimlir.analysis.bounds.arithmetic import comparison
from minimlir.analysis.bounds.linear import Clause, Linear, denial, equal
from minimlir.ir import AffineMap, Index, IntegerSet, Operation, Region, Value, constant_int

if TYPE_CHECKING:
    from minimlir.analysis.bounds.facts import Facts

MAX_LEVELS = 16
"""Only this many regions around an op are looked at."""

MAX_CONNECTIVES = 3
"""How deep the `andi`, `ori` and `xori` in a condition may nest."""

Limit = Index | tuple[AffineMap, Sequence[Value]]
"""A number, a value, or the results of a map: the greatest for a lower limit, the least for an upper one."""

_BRANCHES = frozenset(["affine.if", "scf.if", "scf.index_switch"])
_LOOPS = frozenset(["affine.for", "affine.parallel", "scf.for", "scf.parallel", "scf.forall"])


class Range(NamedTuple):
    lower: Limit
    upper: Limit
    step: Index
    is_unsigned: bool = False


def enclosing_regions(op: Operation) -> list[Region]:
    """The regions around an op that tell something even if no counter of theirs is used, outermost first."""
    found = []
    for _ in range(MAX_LEVELS):
        region = op.parent_region
        parent = None if region is None else region.parent_op
        if region is None or parent is None or parent.info.is_isolated:
            break
        name = parent.info.name
        if name in _BRANCHES or (name in _LOOPS and _has_varying_limits(parent)):
            found.append(region)
        op = parent
    return found[::-1]


def _has_varying_limits(loop: Operation) -> bool:
    inits = 0 if loop.name == "affine.parallel" else len(loop.results)
    return any(value.constant is None for value in loop.operands[: len(loop.operands) - inits])


def enter(facts: Facts, region: Region) -> bool:
    """States what holds in a region. True if that is a condition, and not the range of a counter."""
    op: Any = region.parent_op
    if op.name in _LOOPS:
        for argument in region.arguments[: _count_counters(op)]:
            facts.of(argument)
        return False
    is_first = region is op.regions[0]
    if op.name == "affine.if":
        return _assume_in_set(facts, op.condition, op.operands, is_first)
    if op.name == "scf.if":
        clauses = _condition(facts, op.condition, is_first, MAX_CONNECTIVES)
    else:
        selector = facts.of(op.selector)
        if is_first:
            clauses = [denial(equal(selector, case)) for case in op.cases[:MAX_LEVELS]]
        else:
            clauses = [[equal(selector, op.cases[op.regions.index(region) - 1])]]
    for clause in clauses:
        facts.assume_any(clause)
    return bool(clauses)


def _assume_in_set(facts: Facts, condition: IntegerSet, inputs: Sequence[Value], holds: bool) -> bool:
    forms = facts.results(condition.as_map, inputs)
    if forms is None:
        return False
    statements = (*forms, *[form <= 0 for form, is_exact in zip(forms, condition.equalities) if is_exact])
    facts.assume_any([statements] if holds else denial(statements))
    return True


def _condition(facts: Facts, condition: Value, outcome: bool, depth: int) -> list[Clause]:
    """Clauses that all hold if an `i1` has this outcome."""
    op: Any = condition.producer
    name = "" if op is None else op.name
    if name in ("arith.cmpi", "index.cmp"):
        return [comparison(op.predicate, facts.of(op.lhs), facts.of(op.rhs), outcome)]
    if depth and name == "arith.xori" and constant_int(op.rhs):
        return _condition(facts, op.lhs, not outcome, depth - 1)
    if not depth or name not in ("arith.andi", "arith.ori"):
        return []
    left, right = [_condition(facts, operand, outcome, depth - 1) for operand in op.operands]
    if (name == "arith.andi") == outcome:
        return left + right
    return [first + second for first in left for second in right]


def _count_counters(op: Any) -> int:
    return 1 if op.name in ("affine.for", "scf.for") else len(op.steps)


def counter_range(value: Value) -> Range | None:
    """`None` if the value is no counter."""
    op: Any = None if value.owner is None else value.owner.parent_op
    at = value.index
    if op is None or op.name not in _LOOPS or at >= _count_counters(op):
        return None
    if op.name == "affine.parallel":
        lower, upper = op.limits_of(at)
        return Range(lower, upper, op.steps[at])
    if op.name in ("affine.for", "scf.for"):
        return Range(op.lower, op.upper, op.step, getattr(op, "is_unsigned", False))
    return Range(op.lower_bounds[at], op.upper_bounds[at], op.steps[at])


def counter(facts: Facts, value: Value) -> Linear | None:
    """A counter is its lower limit plus a whole number of steps."""
    loop = counter_range(value)
    assert loop is not None
    lowers, uppers, step = _forms(facts, loop.lower), _forms(facts, loop.upper), facts.of(loop.step)
    if lowers is None or uppers is None or facts.span(step)[1] < 1:
        return None
    if loop.is_unsigned and not all(map(facts.is_natural, [*lowers, *uppers, step])):
        return None
    start, (least, most) = facts.extremum(lowers, -1), facts.limits(value.type)
    trips = facts.variable(0, most - least)
    facts.assume(trips >= 0, step >= 1)
    form = start + facts.product(trips, step)
    facts.assume(*[form < upper for upper in uppers])
    if step.terms:  # Rounding finds this by itself for a constant step.
        facts.assume(*[form + step <= upper for upper in uppers if facts.is_multiple(upper - start, step)])
    facts.narrow(form <= min([most, *[facts.span(upper)[1] for upper in uppers]]) - 1)
    return form


def _forms(facts: Facts, limit: Limit) -> list[Linear] | None:
    return facts.results(*limit) if isinstance(limit, tuple) else [facts.of(limit)]
