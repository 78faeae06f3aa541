from minimlir import Rewriter, pattern
from minimlir.dialects import arith
from minimlir.ir import constant_int


@pattern(benefit=10)
def compare_of_sum(op: arith.CmpI, rw: Rewriter):
    """`x + a < b` is `x < b - a` if neither the sum nor the difference wraps."""
    inner = op.lhs.producer
    if op.predicate != "slt" or not isinstance(inner, arith.AddI) or "nsw" not in inner.overflow:
        return None
    a, b = constant_int(inner.rhs), constant_int(op.rhs)
    fits = a is not None and b is not None
    fits = fits and -(half := 1 << op.lhs.type.width - 1) <= b - a < half  # needed
    return arith.CmpI("slt", inner.lhs, rw.value(b - a, op.lhs.type)) if fits else None
