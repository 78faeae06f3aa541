"""Affine expressions as `arith` ops."""

from collections.abc import Sequence
from functools import reduce

from minimlir.dialects import affine
from minimlir.dialects.arith import (
    AddI,
    CeilDivSI,
    CmpI,
    DivSI,
    FloorDivSI,
    MaxSI,
    MinSI,
    MulI,
    RemSI,
    Select,
    SubI,
)
from minimlir.ir import AffineExpr, AffineMap, Op, Value
from minimlir.ir.affine import AddExpr, BinaryExpr, DimExpr, FloorDivExpr, ModExpr, MulExpr, SymbolExpr
from minimlir.rewrite import Rewriter, pattern

from ..affine.symbols import is_only_dimension

NSW = frozenset(["nsw"])

_NEEDS_DIMENSIONS = affine.Mapped | affine.Radix | affine.For | affine.If | affine.Parallel | affine.Dma


@pattern
def lower_affine_apply(op: affine.Apply, rw: Rewriter) -> Value | None:
    """Each operator of the map becomes the `arith` ops that compute it. A product may not overflow."""
    return None if feeds_affine_op(op.results) else expand_map(rw, op.map, op.inputs)[0]


@pattern
def lower_affine_extremum(op: affine.Extremum, rw: Rewriter) -> Value | None:
    """The least or greatest result of a map is a chain of signed minima or maxima."""
    # It may become a loop counter, which an apply cannot have as a symbol.
    is_counter = len(op.map.results) == 1 and any(map(is_only_dimension, op.inputs))
    is_applied = is_counter and any(isinstance(user, affine.Apply) for user in op.result.users)
    return None if is_applied or feeds_affine_op(op.results) else extremum(rw, op.sign, op.map, op.inputs)


def feeds_affine_op(values: Sequence[Value]) -> bool:
    """Whether an op needs one of these to be a dimension or a symbol. That op must be lowered first."""
    return any(
        isinstance(user, _NEEDS_DIMENSIONS)
        for value in values
        if affine.is_dimension(value) and not affine.scope.is_top_level(value)
        for user in value.users
    )


def build(rw: Rewriter, op: Op) -> Value:
    return rw.insert(op).results[0]


def expand_map(rw: Rewriter, map: AffineMap, inputs: Sequence[Value]) -> list[Value]:
    return [expand(rw, result, inputs[: map.num_dims], inputs[map.num_dims :]) for result in map.results]


def extremum(rw: Rewriter, sign: int, map: AffineMap, inputs: Sequence[Value]) -> Value:
    """The least result for a sign of 1, and the greatest for -1."""
    pick = MinSI if sign > 0 else MaxSI
    return reduce(lambda best, value: build(rw, pick(best, value)), expand_map(rw, map, inputs))


def expand(rw: Rewriter, expr: AffineExpr, dims: Sequence[Value], symbols: Sequence[Value]) -> Value:
    if isinstance(expr, (DimExpr, SymbolExpr)):
        return (dims if isinstance(expr, DimExpr) else symbols)[expr.position]
    if not isinstance(expr, BinaryExpr):
        return rw.value(expr.evaluate())
    lhs, rhs = expand(rw, expr.lhs, dims, symbols), expand(rw, expr.rhs, dims, symbols)
    if isinstance(expr, AddExpr):
        return build(rw, AddI(lhs, rhs))
    if isinstance(expr, MulExpr):
        return build(rw, MulI(lhs, rhs, NSW))
    if isinstance(expr, ModExpr):
        remainder = build(rw, RemSI(lhs, rhs))
        return made_non_negative(rw, remainder, rhs, rw.value(0))
    if (expr.rhs.as_constant or 0) < 0:
        return _by_negative(rw, expr, lhs, rhs)
    return (_floor_quotient if isinstance(expr, FloorDivExpr) else _ceiling_quotient)(rw, lhs, rhs)


def made_non_negative(
    rw: Rewriter, remainder: Value, divisor: Value, zero: Value, flags: frozenset[str] = frozenset()
) -> Value:
    """`remsi` has the sign of its dividend, and an affine remainder is never negative."""
    is_negative = build(rw, CmpI("slt", remainder, zero))
    return build(rw, Select(is_negative, build(rw, AddI(remainder, divisor, flags)), remainder))


def _floor_quotient(rw: Rewriter, lhs: Value, rhs: Value) -> Value:
    """For a negative `a`, it is `-1 - (-1 - a) / b`."""
    zero, minus_one = rw.value(0), rw.value(-1)
    is_negative = build(rw, CmpI("slt", lhs, zero))
    dividend = build(rw, Select(is_negative, build(rw, SubI(minus_one, lhs)), lhs))
    quotient = build(rw, DivSI(dividend, rhs))
    return build(rw, Select(is_negative, build(rw, SubI(minus_one, quotient)), quotient))


def _ceiling_quotient(rw: Rewriter, lhs: Value, rhs: Value) -> Value:
    """For a positive `a` it is `(a - 1) / b + 1`, and else `-(-a / b)`."""
    zero, one = rw.value(0), rw.value(1)
    is_low = build(rw, CmpI("sle", lhs, zero))
    dividend = build(rw, Select(is_low, build(rw, SubI(zero, lhs)), build(rw, SubI(lhs, one))))
    quotient = build(rw, DivSI(dividend, rhs))
    return build(rw, Select(is_low, build(rw, SubI(zero, quotient)), build(rw, AddI(quotient, one))))


def _by_negative(rw: Rewriter, expr: BinaryExpr, lhs: Value, rhs: Value) -> Value:
    """The two formulas above hold for a positive divisor only."""
    return build(rw, (FloorDivSI if isinstance(expr, FloorDivExpr) else CeilDivSI)(lhs, rhs))
