from minimlir import Rewriter, pattern
from minimlir.dialects import arith
from minimlir.ir import constant_int


@pattern(benefit=10)
def shift_of_shift(op: arith.ShLI, rw: Rewriter):
    """Two shifts are one, if together they stay below the width."""
    inner = op.lhs.producer
    if not isinstance(inner, arith.ShLI):
        return None
    a, b = constant_int(inner.rhs), constant_int(op.rhs)
    fits = a is not None and b is not None and a >= 0 and b >= 0
    fits = fits and a + b < op.result.type.width  # needed
    return arith.ShLI(inner.lhs, rw.value(a + b, op.result.type)) if fits else None
