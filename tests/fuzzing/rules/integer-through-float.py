from minimlir import Rewriter, pattern
from minimlir.dialects import arith


@pattern(benefit=10)
def integer_through_float(op: arith.FPToSI, rw: Rewriter):
    """An integer survives a float that has enough digits."""
    inner = op.source.producer
    fits = isinstance(inner, arith.SIToFP) and inner.source.type is op.result.type
    fits = fits and str(op.source.type) in ("f32", "f64")
    fits = fits and op.result.type.width <= 24  # needed
    return inner.source if fits else None
