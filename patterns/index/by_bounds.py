"""Comparisons that the values of their operands decide."""

from minimlir.analysis.bounds import at_every_index_width, is_anything_known
from minimlir.dialects.index import Cmp
from minimlir.rewrite import EXTRAS, Rewriter, pattern


@pattern(labels=[EXTRAS, "bounds"], benefit=0)
def index_cmp_by_bounds(op: Cmp, rw: Rewriter) -> bool | None:
    """A comparison is a constant if it has the same outcome for all values that the indices can take, with
    both 32 and 64 bits.
    """
    if not is_anything_known(op, op.operands):
        return None
    return at_every_index_width(op, lambda facts: facts.compare(op.predicate, op.lhs, op.rhs), rw.because)
