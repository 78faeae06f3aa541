from math import frexp

from minimlir import Rewriter, pattern
from minimlir.dialects import arith


@pattern(benefit=10)
def division_by_power(op: arith.DivF, rw: Rewriter):
    """Dividing by a power of two is multiplying by its inverse, if that is a normal number."""
    divisor = op.rhs.constant
    fits = (
        hasattr(divisor, "bits")
        and str(divisor.type) == "f32"
        and frexp(divisor.value)[0] == 0.5
        and not op.fastmath
    )
    fits = fits and 2.0**-126 <= divisor.value <= 2.0**126  # needed
    return arith.MulF(op.lhs, rw.constant(divisor.of(1 / divisor.value, divisor.type))) if fits else None
