from minimlir import Rewriter, pattern
from minimlir.dialects import arith


@pattern(benefit=10)
def negation_in_place(op: arith.NegF, rw: Rewriter):
    """The negation of a product moves into its constant."""
    inner = op.source.producer
    fits = isinstance(inner, arith.MulF) and hasattr(inner.rhs.constant, "bits") and not inner.fastmath
    fits = fits and inner.result.has_one_use  # needed
    if not fits:
        return None
    old = inner.rhs.constant
    rw.insert_before(inner)
    inner.rhs = rw.constant(old.replace(bits=old.type.format.negate(old.bits)))
    return inner.result
