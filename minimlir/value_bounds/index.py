"""Arithmetic on indices."""

from __future__ import annotations

from typing import TYPE_CHECKING

from minimlir.analysis.bounds import condition_bounds
from minimlir.analysis.bounds.linear import Clause, comparison
from minimlir.dialects import index
from minimlir.value_bounds import integers

if TYPE_CHECKING:
    from minimlir.analysis.bounds.facts import Facts


integers.register(
    wrapping={
        index.Add: integers.add,
        index.Sub: integers.subtract,
        index.Mul: integers.multiply,
        index.Shl: integers.shift_left,
    },
    others={
        index.ShrS: integers.shift_right,
        index.ShrU: integers.on_naturals(integers.shift_right),
        index.DivS: integers.on_naturals(integers.floor_divide),
        index.DivU: integers.on_naturals(integers.floor_divide),
        index.FloorDivS: integers.floor_divide,
        index.CeilDivS: integers.ceil_divide,
        index.CeilDivU: integers.on_naturals(integers.ceil_divide),
        index.RemS: integers.signed_remainder,
        index.RemU: integers.unsigned_remainder,
        index.And: integers.masked,
        index.MinS: integers.minimum,
        index.MaxS: integers.maximum,
        index.MinU: integers.on_naturals(integers.minimum, otherwise=integers.masked),
        index.MaxU: integers.on_naturals(integers.maximum),
        index.CastS: integers.signed_cast,
        index.CastU: integers.unsigned_cast,
    },
)


@condition_bounds(describe=integers.comparison_text)
def compared(op: index.Cmp, outcome: bool, facts: Facts) -> list[Clause]:
    return [comparison(op.predicate, facts.of(op.lhs), facts.of(op.rhs), outcome)]
