"""Comparisons that the values of their operands decide."""

from minimlir.analysis.bounds import facts_at, is_anything_known
from minimlir.dialects.index import Cmp
from minimlir.rewrite import EXTRAS, Rewriter, pattern


@pattern(labels=[EXTRAS, "bounds"], benefit=0)
def index_cmp_by_bounds(op: Cmp, rw: Rewriter) -> bool | None:
    """A comparison that has one outcome for all values of the indices, at 32 and 64 bits, is that outcome."""
    if not is_anything_known(op, op.operands):
        return None
    facts = facts_at(op)
    outcome = facts.compare(op.predicate, op.lhs, op.rhs)
    if outcome is None or facts_at(op, 32).compare(op.predicate, op.lhs, op.rhs) is not outcome:
        return None
    rw.because(facts.reasons)
    return outcome
