"""Comparisons that the values of their operands decide."""

from minimlir.analysis.bounds import at_every_index_width, is_anything_known
from minimlir.dialects.index import Cmp
from minimlir.rewrite import EXTRAS, Rewriter, pattern


@pattern(labels=[EXTRAS, "bounds"], benefit=0)
def index_cmp_by_bounds(op: Cmp, rw: Rewriter) -> bool | None:
    """A comparison that has one outcome for all values of the indices, at 32 and 64 bits, is that outcome."""
    if not is_anything_known(op, op.operands):
        return None
    return at_every_index_width(op, lambda facts: facts.compare(op.predicate, op.lhs, op.rhs), rw.because)
