from minimlir import Rewriter, pattern
from minimlir.dialects import arith
from minimlir.ir import constant_int


@pattern(benefit=10)
def quotient_of_product(op: arith.DivSI, rw: Rewriter):
    """`(x * a) / b` is `x * (a / b)` if the product did not wrap and `b` divides `a`."""
    product = op.lhs.producer
    if not isinstance(product, arith.MulI) or "nsw" not in product.overflow:
        return None
    a, b = constant_int(product.rhs), constant_int(op.rhs)
    fits = a is not None and b is not None and b != 0 and a % b == 0
    return arith.MulI(product.lhs, rw.value(a // b, op.result.type), product.overflow) if fits else None
