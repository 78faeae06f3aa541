"""Reading a memref's layout map as strides and an offset."""

from __future__ import annotations

from functools import lru_cache

from minimlir.ir.affine.expr import AddExpr, BinaryExpr, DimExpr, MulExpr, constant
from minimlir.ir.affine.flatten import simplify
from minimlir.ir.affine.maps import AffineMap


@lru_cache(maxsize=1 << 10)
def linear_strides(layout: AffineMap) -> tuple[tuple[int | None, ...], int | None] | None:
    """The strides and the offset, each None if it depends on a symbol; None if the map is not linear."""
    if len(layout.results) != 1:
        return None
    strides, offset = [constant(0)] * layout.num_dims, constant(0)
    pending = [(layout.simplified().results[0], constant(1))]
    while pending:
        expr, scale = pending.pop()
        match expr:
            case DimExpr(position):
                strides[position] += scale
            case AddExpr(lhs, rhs):
                pending += [(rhs, scale), (lhs, scale)]
            case MulExpr(factor, term) if factor.is_symbolic:
                pending.append((term, scale * factor))
            case MulExpr(term, factor) if factor.is_symbolic:
                pending.append((term, scale * factor))
            case BinaryExpr():
                return None
            case _:
                offset += expr * scale
    known = [simplify(expr, layout.num_dims, layout.num_symbols).as_constant for expr in (*strides, offset)]
    return tuple(known[:-1]), known[-1]
