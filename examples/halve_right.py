"""The pattern of `halve_wrong.py`, for the division that it holds for.

minimlir-opt examples/halve.mlir --load-plugin examples/halve_right.py --canonicalize --verify-rewrites
"""

from minimlir import Rewriter, pattern
from minimlir.dialects import arith
from minimlir.ir import Op, splat_int


@pattern
def halve_by_shift(op: arith.DivUI, rw: Rewriter) -> Op | None:
    """An unsigned division rounds down, as a shift does."""
    if splat_int(op.rhs) != 2:
        return None
    return arith.ShRUI(op.lhs, rw.value(1, op.result.type))
