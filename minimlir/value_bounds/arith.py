"""Integer arithmetic, and the conditions that are built from comparisons."""

from __future__ import annotations

from typing import TYPE_CHECKING

from minimlir.analysis.bounds import condition_bounds
from minimlir.analysis.bounds.linear import Clause, comparison
from minimlir.dialects import arith
from minimlir.ir import constant_int
from minimlir.value_bounds import integers

if TYPE_CHECKING:
    from minimlir.analysis.bounds.facts import Facts
    from minimlir.analysis.bounds.wording import Phrases


integers.register(
    wrapping={
        arith.AddI: integers.add,
        arith.SubI: integers.subtract,
        arith.MulI: integers.multiply,
        arith.ShLI: integers.shift_left,
    },
    others={
        arith.ShRSI: integers.shift_right,
        arith.ShRUI: integers.on_naturals(integers.shift_right),
        arith.DivSI: integers.on_naturals(integers.floor_divide),
        arith.DivUI: integers.on_naturals(integers.floor_divide),
        arith.FloorDivSI: integers.floor_divide,
        arith.CeilDivSI: integers.ceil_divide,
        arith.CeilDivUI: integers.on_naturals(integers.ceil_divide),
        arith.RemSI: integers.signed_remainder,
        arith.RemUI: integers.unsigned_remainder,
        arith.AndI: integers.masked,
        arith.MinSI: integers.minimum,
        arith.MaxSI: integers.maximum,
        arith.MinUI: integers.on_naturals(integers.minimum, otherwise=integers.masked),
        arith.MaxUI: integers.on_naturals(integers.maximum),
        arith.IndexCast: integers.signed_cast,
        arith.ExtSI: integers.signed_cast,
        arith.TruncI: integers.signed_cast,
        arith.IndexCastUI: integers.unsigned_cast,
        arith.ExtUI: integers.unsigned_cast,
    },
)


@condition_bounds(describe=integers.comparison_text)
def compared(op: arith.CmpI, outcome: bool, facts: Facts) -> list[Clause]:
    return [comparison(op.predicate, facts.of(op.lhs), facts.of(op.rhs), outcome)]


def _connective_text(op: arith.AndI | arith.OrI | arith.XOrI, words: Phrases) -> str:
    lhs, rhs = [f"({words.of_condition(operand)})" for operand in op.operands]
    if isinstance(op, arith.XOrI):
        return f"not {lhs}" if constant_int(op.rhs) else f"{lhs} xor {rhs}"
    return f"{lhs} {'and' if isinstance(op, arith.AndI) else 'or'} {rhs}"


@condition_bounds(describe=_connective_text)
def negated(op: arith.XOrI, outcome: bool, facts: Facts) -> list[Clause]:
    return facts.implied_by(op.lhs, not outcome) if constant_int(op.rhs) else []


@condition_bounds(describe=_connective_text)
def joined(op: arith.AndI | arith.OrI, outcome: bool, facts: Facts) -> list[Clause]:
    left, right = [facts.implied_by(operand, outcome) for operand in op.operands]
    if isinstance(op, arith.AndI) == outcome:
        return left + right
    return [first + second for first in left for second in right]
