"""The integer ops of `arith` and `index`. One is followed only where intervals show it cannot wrap."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from minimlir.analysis.bounds.linear import Clause, Linear, equal
from minimlir.ir import Value

if TYPE_CHECKING:
    from minimlir.analysis.bounds.facts import Facts

_Operator = Callable[["Facts", Any, Linear, Linear], Linear | None]

_OPPOSITES = {"eq": "ne", "ne": "eq", "lt": "ge", "ge": "lt", "gt": "le", "le": "gt"}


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


def binary(facts: Facts, value: Value) -> Linear | None:
    op: Any = value.producer
    return OPERATORS[op.name](facts, op, facts.of(op.operands[0]), facts.of(op.operands[1]))


def cast(facts: Facts, value: Value) -> Linear | None:
    op: Any = value.producer
    source = op.operands[0]
    form, width = facts.of(source), facts.width(source.type)
    if CASTS[op.name] == "unsigned" and not facts.is_natural(form):
        return facts.bounded(0, (1 << width) - 1) if width < facts.width(value.type) else None
    return form if _cannot_wrap(facts, op, *facts.span(form)) else None


def has_no_signed_wrap(op: Any) -> bool:
    return "nsw" in getattr(op, "overflow", ())


def _cannot_wrap(facts: Facts, op: Any, low: int, high: int) -> bool:
    least, most = facts.limits(op.results[0].type)
    return (least <= low and high <= most) or has_no_signed_wrap(op)


def _add(facts: Facts, op: Any, lhs: Linear, rhs: Linear) -> Linear | None:
    total = lhs + rhs
    return total if _cannot_wrap(facts, op, *facts.span(total)) else None


def _subtract(facts: Facts, op: Any, lhs: Linear, rhs: Linear) -> Linear | None:
    return _add(facts, op, lhs, rhs * -1)


def _multiply(facts: Facts, op: Any, lhs: Linear, rhs: Linear) -> Linear | None:
    return facts.product(lhs, rhs) if _cannot_wrap(facts, op, *facts.product_span(lhs, rhs)) else None


def _is_positive_divisor(facts: Facts, divisor: Linear) -> bool:
    """A division by zero is undefined, so one that is not negative is positive."""
    if not facts.is_natural(divisor):
        return False
    facts.assume(divisor >= 1)
    return True


def _floor_divide(facts: Facts, op: Any, lhs: Linear, rhs: Linear) -> Linear | None:
    return facts.quotient(lhs, rhs) if _is_positive_divisor(facts, rhs) else None


def _ceil_divide(facts: Facts, op: Any, lhs: Linear, rhs: Linear) -> Linear | None:
    return facts.quotient_rounded_up(lhs, rhs) if _is_positive_divisor(facts, rhs) else None


def _signed_remainder(facts: Facts, op: Any, lhs: Linear, rhs: Linear) -> Linear | None:
    if not _is_positive_divisor(facts, rhs):
        return None
    if facts.is_natural(lhs):
        return facts.remainder(lhs, rhs)
    most = facts.span(rhs)[1] - 1
    rest = facts.variable(-most, most)
    facts.assume(rest < rhs, rest > rhs * -1)
    return rest


def _unsigned_remainder(facts: Facts, op: Any, lhs: Linear, rhs: Linear) -> Linear | None:
    if not _is_positive_divisor(facts, rhs):
        return None
    return facts.remainder(lhs, rhs) if facts.is_natural(lhs) else _up_to(facts, rhs - 1)


def _masked(facts: Facts, op: Any, lhs: Linear, rhs: Linear) -> Linear | None:
    """Without a sign, the result is no greater than either operand."""
    limits = [form for form in (lhs, rhs) if facts.is_natural(form)]
    return _up_to(facts, *limits) if limits else None


def _up_to(facts: Facts, *limits: Linear) -> Linear:
    form = facts.variable(0, facts.span(limits[0])[1])
    facts.assume(form >= 0, *[form <= limit for limit in limits])
    return form


def _minimum(facts: Facts, op: Any, lhs: Linear, rhs: Linear) -> Linear:
    return facts.extremum([lhs, rhs], 1)


def _maximum(facts: Facts, op: Any, lhs: Linear, rhs: Linear) -> Linear:
    return facts.extremum([lhs, rhs], -1)


def _on_naturals(operator: _Operator, otherwise: _Operator | None = None) -> _Operator:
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


_BY_STEM: dict[str, _Operator] = {
    "add": _add,
    "sub": _subtract,
    "mul": _multiply,
    "shl": _shifting(_multiply),
    "shrs": _shifting(_floor_divide),
    "shru": _on_naturals(_shifting(_floor_divide)),
    "divs": _on_naturals(_floor_divide),
    "divu": _on_naturals(_floor_divide),
    "floordivs": _floor_divide,
    "ceildivs": _ceil_divide,
    "ceildivu": _on_naturals(_ceil_divide),
    "rems": _signed_remainder,
    "remu": _unsigned_remainder,
    "and": _masked,
    "mins": _minimum,
    "maxs": _maximum,
    "minu": _on_naturals(_minimum, otherwise=_masked),
    "maxu": _on_naturals(_maximum),
}


def _names(*stems: str) -> list[str]:
    return [name for stem in stems for name in (f"arith.{stem}i", f"index.{stem}")]


OPERATORS = {name: operator for stem, operator in _BY_STEM.items() for name in _names(stem)}
WRAPPING = frozenset(_names("add", "sub", "mul", "shl"))
CASTS = {
    **dict.fromkeys(["arith.index_cast", "arith.extsi", "arith.trunci", "index.casts"], "signed"),
    **dict.fromkeys(["arith.index_castui", "arith.extui", "index.castu"], "unsigned"),
}
