"""Comparisons that the known bits and ranges of their operands decide."""

from minimlir.analysis.known_bits import agreed
from minimlir.dialects.index import Cmp
from minimlir.rewrite import EXTRAS, Rewriter, pattern


@pattern(labels=[EXTRAS, "known-bits"], benefit=0)
def index_cmp_by_known_bits(op: Cmp, rw: Rewriter) -> bool | None:
    """A comparison is a constant if the known bits or the ranges of its operands allow only one outcome."""
    return agreed(lambda known: known.compare(op.predicate, op.lhs, op.rhs), rw.because)
