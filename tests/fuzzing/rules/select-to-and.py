from minimlir import Rewriter, pattern
from minimlir.dialects import arith
from minimlir.ir import constant_int


@pattern(benefit=10)
def select_to_and(op: arith.Select, rw: Rewriter):
    """`c ? x : false` is `c & x` if `x` is no poison."""
    fits = str(op.result.type) == "i1" and constant_int(op.false_value) == 0
    owner = op.true_value.owner
    fits = fits and owner is not None and owner.parent_op.name == "func.func"  # needed
    return arith.AndI(op.condition, op.true_value) if fits else None
