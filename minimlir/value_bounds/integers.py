"""What `arith` and `index` share. An op is followed only where intervals show that it cannot wrap."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from minimlir.analysis.bounds.linear import Linear
from minimlir.analysis.bounds.registry import Model, value_bounds
from minimlir.analysis.bounds.screening import has_no_signed_wrap
from minimlir.ir import Operation, Value

if TYPE_CHECKING:
    from minimlir.analysis.bounds.facts import Facts
    from minimlir.analysis.bounds.wording import Phrases

_Operator = Callable[..., Linear | None]
"""Takes the facts, the op, and the form of each operand."""

_RELATIONS = {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}


def register(wrapping: Mapping[type, _Operator], others: Mapping[type, _Operator]) -> None:
    for kind, operator in {**wrapping, **others}.items():
        value_bounds.add(kind, Model(partial(_applied, operator), None, may_wrap=kind in wrapping))


def _applied(operator: _Operator, op: Operation, result: Value, facts: Facts) -> Linear | None:
    return operator(facts, op, *map(facts.of, op.operands))


def comparison_text(op: Any, words: Phrases) -> str:
    text = f"{words.name(op.lhs)} {_RELATIONS[op.predicate[-2:]]} {words.name(op.rhs)}"
    return f"{text} without sign" if op.predicate[0] == "u" else text


def signed_cast(facts: Facts, op: Any, source: Linear) -> Linear | None:
    return source if _cannot_wrap(facts, op, *facts.span(source)) else None


def unsigned_cast(facts: Facts, op: Any, source: Linear) -> Linear | None:
    if facts.is_natural(source):
        return signed_cast(facts, op, source)
    width = facts.width(op.source.type)
    return facts.bounded(0, (1 << width) - 1) if width < facts.width(op.result.type) else None


def _cannot_wrap(facts: Facts, op: Any, low: int, high: int) -> bool:
    least, most = facts.limits(op.results[0].type)
    return (least <= low and high <= most) or has_no_signed_wrap(op)


def add(facts: Facts, op: Any, lhs: Linear, rhs: Linear) -> Linear | None:
    total = lhs + rhs
    return total if _cannot_wrap(facts, op, *facts.span(total)) else None


def subtract(facts: Facts, op: Any, lhs: Linear, rhs: Linear) -> Linear | None:
    return add(facts, op, lhs, rhs * -1)


def multiply(facts: Facts, op: Any, lhs: Linear, rhs: Linear) -> Linear | None:
    return facts.product(lhs, rhs) if _cannot_wrap(facts, op, *facts.product_span(lhs, rhs)) else None


def _is_positive_divisor(facts: Facts, divisor: Linear) -> bool:
    """A division by zero is undefined, so one that is not negative is positive."""
    if not facts.is_natural(divisor):
        return False
    facts.assume(divisor >= 1)
    return True


def floor_divide(facts: Facts, op: Any, lhs: Linear, rhs: Linear) -> Linear | None:
    return facts.quotient(lhs, rhs) if _is_positive_divisor(facts, rhs) else None


def ceil_divide(facts: Facts, op: Any, lhs: Linear, rhs: Linear) -> Linear | None:
    return facts.quotient_rounded_up(lhs, rhs) if _is_positive_divisor(facts, rhs) else None


def signed_remainder(facts: Facts, op: Any, lhs: Linear, rhs: Linear) -> Linear | None:
    if not _is_positive_divisor(facts, rhs):
        return None
    if facts.is_natural(lhs):
        return facts.remainder(lhs, rhs)
    most = facts.span(rhs)[1] - 1
    rest = facts.variable(-most, most)
    facts.assume(rest < rhs, rest > rhs * -1)
    return rest


def unsigned_remainder(facts: Facts, op: Any, lhs: Linear, rhs: Linear) -> Linear | None:
    if not _is_positive_divisor(facts, rhs):
        return None
    return facts.remainder(lhs, rhs) if facts.is_natural(lhs) else _up_to(facts, rhs - 1)


def masked(facts: Facts, op: Any, lhs: Linear, rhs: Linear) -> Linear | None:
    """Without a sign, the result is no greater than either operand."""
    limits = [form for form in (lhs, rhs) if facts.is_natural(form)]
    return _up_to(facts, *limits) if limits else None


def _up_to(facts: Facts, *limits: Linear) -> Linear:
    form = facts.variable(0, facts.span(limits[0])[1])
    facts.assume(form >= 0, *[form <= limit for limit in limits])
    return form


def minimum(facts: Facts, op: Any, lhs: Linear, rhs: Linear) -> Linear:
    return facts.extremum([lhs, rhs], 1)


def maximum(facts: Facts, op: Any, lhs: Linear, rhs: Linear) -> Linear:
    return facts.extremum([lhs, rhs], -1)


def on_naturals(operator: _Operator, otherwise: _Operator | None = None) -> _Operator:
    """For an op that agrees with `operator` where neither operand is negative."""

    def guarded(facts: Facts, op: Any, lhs: Linear, rhs: Linear) -> Linear | None:
        chosen = operator if facts.is_natural(lhs) and facts.is_natural(rhs) else otherwise
        return None if chosen is None else chosen(facts, op, lhs, rhs)

    return guarded


def _shifting(operator: _Operator) -> _Operator:
    """For a shift by a constant, which is `operator` with a power of two."""

    def shift(facts: Facts, op: Any, lhs: Linear, rhs: Linear) -> Linear | None:
        if rhs.terms or not 0 <= rhs.offset < facts.width(op.results[0].type):
            return None
        return operator(facts, op, lhs, Linear(1 << rhs.offset))

    return shift


shift_left, shift_right = _shifting(multiply), _shifting(floor_divide)
