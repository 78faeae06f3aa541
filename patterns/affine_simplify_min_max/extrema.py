"""Minima and maxima, and the applies that use them, given the bounds of their inputs."""

from minimlir.analysis.bounds import Facts, at_every_index_width
from minimlir.dialects.affine import Apply, Extremum, Min
from minimlir.ir import AffineExpr
from minimlir.ir.affine import CeilDivExpr, FloorDivExpr, constant, symbol
from minimlir.rewrite import Rewriter, pattern

from ..affine.applications import selected_input
from ..affine.by_bounds import winners
from ..affine.inputs import canonical, composed


@pattern(benefit=0)
def drop_losing_results(op: Extremum, rw: Rewriter) -> Extremum | None:
    """A result that the bounds of the inputs keep from ever being the least, or the greatest, can go."""
    map = op.map
    kept = at_every_index_width(op, lambda facts: winners(facts, map, op.operands, op.sign), rw.because)
    if kept is None or len(kept) == len(map.results):
        return None
    # The order of the inputs is that of mlir-opt, which makes symbols of them all on the way.
    leaves = [symbol(at) for at in range(map.num_inputs)]
    flat = map.with_results(kept).substitute(leaves[: map.num_dims], leaves[map.num_dims :], 0, len(leaves))
    flat, inputs = canonical(flat, op.operands)
    op.map, op.inputs = (flat, inputs) if flat.is_semi_affine else (map.with_results(kept), op.inputs)
    return op


@pattern
def compose_apply_with_minimum(op: Apply, rw: Rewriter) -> Apply | None:
    """Inputs can be computed in place. A positive minimum, divided by one of its results, rounds up to 1."""
    if not any(isinstance(value.producer, (Apply, Min)) for value in op.operands):
        return None
    map, inputs = composed(op.map, op.operands)
    if map.is_semi_affine and map is not op.map:
        op.map, op.inputs = map, inputs
        return op
    ones = {node: constant(1) for node in op.map.results[0].walk() if _is_one(node, op)}
    if not ones:
        return None
    op.map, op.inputs = composed(op.map.rewrite(ones, op.map.num_dims, op.map.num_symbols), op.operands)
    return op


def _is_one(node: AffineExpr, op: Apply) -> bool:
    if not isinstance(node, (CeilDivExpr, FloorDivExpr)):
        return False
    values = [selected_input(op, leaf) for leaf in node.lhs.leaves]
    if not any(value is not None and isinstance(value.producer, Min) for value in values):
        return False

    def is_one_tile(facts: Facts) -> bool | None:
        dividend, divisor = [
            facts.of_expr(side, op.map.num_dims, op.operands) for side in (node.lhs, node.rhs)
        ]
        if isinstance(node, FloorDivExpr):
            dividend -= divisor - 1
        return facts.proves(dividend >= 1, dividend <= divisor) or None

    return bool(at_every_index_width(op, is_one_tile))
