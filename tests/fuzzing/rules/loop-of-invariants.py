from minimlir import Rewriter, pattern
from minimlir.dialects import scf
from minimlir.ir import constant_int


@pattern(benefit=10)
def loop_of_invariants(op: scf.For, rw: Rewriter):
    """A loop that only yields a value from outside gives that value, if it runs at all."""
    lower, upper = constant_int(op.lower), constant_int(op.upper)
    last = op.body.entry.terminator
    fits = op.results and op.body.entry.first_op is last and not any(map(op.defines, last.operands))
    fits = fits and lower is not None and upper is not None and lower < upper
    fits = fits and not op.is_unsigned  # needed
    return list(last.operands) if fits else None
