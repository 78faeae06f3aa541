"""Index arithmetic for rules to build with. Nothing is inserted for what folds to a number or an input.

`items` stand for the dimensions of the map, then its symbols. Bare expressions have as many of each
as their highest positions show.
"""

from collections.abc import Sequence
from functools import reduce
from operator import mul

from minimlir.dialects.affine import Apply, Extremum, Max, Min
from minimlir.ir import AffineExpr, AffineMap, Index, Value
from minimlir.ir.affine import AddExpr, BinaryExpr, CeilDivExpr, ModExpr, MulExpr, constant, dim, symbol
from minimlir.rewrite import Rewriter

from .inputs import Applied, canonical, composed


def apply(rw: Rewriter, function: AffineExpr | AffineMap, items: Sequence[Index]) -> Index:
    """The one result, composed with the applies that give the items."""
    map, inputs = composed(
        *_with_numbers([function] if isinstance(function, AffineExpr) else function, items)
    )
    if not map.is_semi_affine:
        return spell_out(rw, map, inputs)
    return rw.folded_index(Apply(map, inputs))


def apply_each(rw: Rewriter, map: AffineMap, items: Sequence[Index]) -> list[Index]:
    return [apply(rw, map.sub_map([position]), items) for position in range(len(map.results))]


def minimum(rw: Rewriter, function: Sequence[AffineExpr] | AffineMap, items: Sequence[Index]) -> Index:
    return _extremum(rw, Min, function, items)


def maximum(rw: Rewriter, function: Sequence[AffineExpr] | AffineMap, items: Sequence[Index]) -> Index:
    return _extremum(rw, Max, function, items)


def product(rw: Rewriter, items: Sequence[Index]) -> Index:
    return apply(rw, reduce(mul, map(symbol, range(len(items))), constant(1)), items)


def spell_out(rw: Rewriter, map: AffineMap, inputs: Sequence[Value]) -> Index:
    """The one result of a map that multiplies or divides by a dimension, which takes `arith` ops."""
    from minimlir.dialects import arith

    def build(expr: AffineExpr) -> Value:
        if expr.is_semi_affine:
            return rw.folded(Apply(*canonical(map.with_results([expr]), inputs)))
        assert isinstance(expr, BinaryExpr)
        lhs, rhs = build(expr.lhs), build(expr.rhs)
        if isinstance(expr, (AddExpr, MulExpr)):
            return rw.folded((arith.AddI if isinstance(expr, AddExpr) else arith.MulI)(lhs, rhs))
        quotient = rw.folded(
            (arith.CeilDivSI if isinstance(expr, CeilDivExpr) else arith.FloorDivSI)(lhs, rhs)
        )
        if isinstance(expr, ModExpr):
            return rw.folded(arith.SubI(lhs, rw.folded(arith.MulI(quotient, rhs))))
        return quotient

    return build(map.results[0])


def joined(parts: Sequence[Applied]) -> Applied:
    """One map with the results of all, each over inputs of its own."""
    dims: list[Value] = []
    symbols: list[Value] = []
    results: list[AffineExpr] = []
    for map, inputs in parts:
        results += map.shifted(len(dims), len(symbols)).results
        dims += inputs[: map.num_dims]
        symbols += inputs[map.num_dims :]
    return AffineMap.of(len(dims), len(symbols), results), dims + symbols


def _extremum(
    rw: Rewriter, kind: type[Extremum], function: Sequence[AffineExpr] | AffineMap, items: Sequence[Index]
) -> Index:
    map, inputs = _with_numbers(function, items)
    parts = [composed(map.with_results([result]), inputs) for result in map.results]
    whole, values = canonical(*joined(parts))
    return rw.folded_index(kind(whole, values) if whole.is_semi_affine else kind(map, inputs))


def _with_numbers(function: Sequence[AffineExpr] | AffineMap, items: Sequence[Index]) -> Applied:
    """The map with the items that are numbers written into it, and the other items."""
    if isinstance(function, AffineMap):
        map = function
    else:
        num_dims = max([position + 1 for expr in function for position in expr.dims], default=0)
        map = AffineMap.of(num_dims, len(items) - num_dims, function)
    dims: list[Value] = []
    symbols: list[Value] = []
    leaves = []
    for position, item in enumerate(items):
        if isinstance(item, Value):
            values, leaf = (dims, dim) if position < map.num_dims else (symbols, symbol)
            leaves.append(leaf(len(values)))
            values.append(item)
        else:
            leaves.append(constant(item))
    map = map.substitute(leaves[: map.num_dims], leaves[map.num_dims :], len(dims), len(symbols))
    return map, dims + symbols
