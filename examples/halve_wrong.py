"""A plug-in with a wrong pattern: a shift rounds down, but a signed division rounds towards zero.

minimlir-opt examples/halve.mlir --load-plugin examples/halve_wrong.py --canonicalize --verify-rewrites
"""

from minimlir import Rewriter, pattern
from minimlir.dialects import arith
from minimlir.ir import Op, splat_int


@pattern
def halve_by_shift(op: arith.DivSI, rw: Rewriter) -> Op | None:
    """Dividing by two drops the lowest bit."""
    if splat_int(op.rhs) != 2:
        return None
    return arith.ShRSI(op.lhs, rw.value(1, op.result.type))
