"""Which values the analysis can say something about, and the ones that are quickly said."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from minimlir.analysis.bounds import arithmetic
from minimlir.analysis.bounds.control import counter, counter_range
from minimlir.analysis.bounds.linear import Linear
from minimlir.ir import ShapedType, Value, constant_int

if TYPE_CHECKING:
    from minimlir.analysis.bounds.facts import Facts

Definition = Callable[["Facts", Value], Linear | None]
"""States what is known of a value, and gives its form; `None` if nothing is known after all."""


def definition_of(value: Value) -> Definition | None:
    """Ops are told apart by name, so that no dialect is loaded for a program that does not use it."""
    if value.producer is not None:
        return _BY_PRODUCER.get(value.producer.info.name)
    return None if counter_range(value) is None else counter


def _application(facts: Facts, value: Value) -> Linear | None:
    op: Any = value.producer
    results = facts.results(op.map, op.operands)
    return None if results is None else facts.extremum(results, getattr(op, "sign", 1))


def _digit(facts: Facts, value: Value) -> Linear:
    """The basis is positive. The first digit lies below an outer bound, but may be negative."""
    op: Any = value.producer
    rest, (outer, *inner) = facts.of(op.linear), op.bounds
    digits = []
    for bound in map(facts.of, reversed(inner)):
        facts.assume(bound >= 1)
        digits.append(facts.remainder(rest, bound))
        rest = facts.quotient(rest, bound)
    if outer is not None:
        facts.assume(rest < facts.of(outer))
    return [rest, *reversed(digits)][value.index]


def _linearization(facts: Facts, value: Value) -> Linear:
    """Disjoint digits lie below their bounds, and only the first may be negative."""
    op: Any = value.producer
    total = Linear(0)
    for position, (digit, bound) in enumerate(zip(map(facts.of, op.indices), op.bounds)):
        if op.disjoint and bound is not None:
            facts.assume(digit < facts.of(bound))
        if op.disjoint and position:
            facts.assume(digit >= 0)
        total = digit if bound is None else facts.product(total, facts.of(bound)) + digit
    return total


def _dim(facts: Facts, value: Value) -> Linear:
    op: Any = value.producer
    type, axis = op.source.type, constant_int(op.index)
    is_known = axis is not None and isinstance(type, ShapedType) and 0 <= axis < type.rank
    return facts.size(op.source, axis) if is_known and axis is not None else facts.natural()


def _natural(facts: Facts, value: Value) -> Linear:
    return facts.natural()


def _vscale(facts: Facts, value: Value) -> Linear:
    return facts.vscale()


_BY_PRODUCER: dict[str, Definition] = {
    **dict.fromkeys(["affine.apply", "affine.min", "affine.max"], _application),
    "affine.delinearize_index": _digit,
    "affine.linearize_index": _linearization,
    **dict.fromkeys(["tensor.dim", "memref.dim"], _dim),
    **dict.fromkeys(["tensor.rank", "memref.rank", "linalg.index"], _natural),
    "vector.vscale": _vscale,
    **dict.fromkeys(arithmetic.OPERATORS, arithmetic.binary),
    **dict.fromkeys(arithmetic.CASTS, arithmetic.cast),
}
