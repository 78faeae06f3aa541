from minimlir import Rewriter, pattern
from minimlir.dialects import affine
from minimlir.ir.affine import ConstantExpr, ModExpr, MulExpr


@pattern(benefit=10)
def remainder_of_product(op: affine.Apply, rw: Rewriter):
    """A multiple of the modulus leaves no remainder."""
    match op.map.results[0]:
        case ModExpr(lhs=lhs, rhs=ConstantExpr(value=modulus)) if modulus > 0 and lhs.as_dim == 0:
            inner = op.inputs[0].producer
        case _:
            return None
    fits = isinstance(inner, affine.Apply) and isinstance(product := inner.map.results[0], MulExpr)
    fits = fits and (factor := product.rhs.as_constant) is not None and factor >= modulus
    fits = fits and modulus & (modulus - 1) == 0
    fits = fits and factor % modulus == 0  # needed
    return 0 if fits else None
