from minimlir import Rewriter, pattern
from minimlir.dialects import arith


@pattern(benefit=10)
def select_of_equals(op: arith.Select, rw: Rewriter):
    """`x == y ? x : y` is `y`, but for the sign of a zero."""
    test = op.condition.producer
    fits = isinstance(test, arith.CmpF) and test.predicate == "oeq"
    fits = fits and test.lhs is op.true_value and test.rhs is op.false_value
    fits = fits and isinstance(test.rhs.producer, arith.Constant) and hasattr(test.rhs.constant, "bits")
    fits = fits and test.rhs.constant.value != 0  # needed
    return op.false_value if fits else None
