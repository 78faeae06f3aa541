"""Comparisons, extrema and divisions of indices that the values of their operands decide."""

from minimlir.analysis.bounds import facts_at, is_anything_known
from minimlir.dialects.arith import CmpI, DivSI, DivUI, FloorDivSI, MaxSI, MaxUI, MinSI, MinUI, RemSI, RemUI
from minimlir.ir import INDEX, Operation, Value
from minimlir.rewrite import EXTRAS, Rewriter, pattern

by_bounds = pattern(labels=[EXTRAS, "bounds"], benefit=0)


@by_bounds
def cmpi_by_bounds(op: CmpI, rw: Rewriter) -> bool | None:
    """A comparison that has one outcome for all values that the indices can take is that outcome."""
    if not _is_worth_asking(op):
        return None
    facts = facts_at(op)
    rw.because(facts.reasons)
    return facts.compare(op.predicate, op.lhs, op.rhs)


@by_bounds
def integer_extremum_by_bounds(op: MinSI | MaxSI | MinUI | MaxUI, rw: Rewriter) -> Value | None:
    """If one index is never greater than the other, it is the minimum and the other the maximum."""
    if not _is_worth_asking(op):
        return None
    facts, at_most = facts_at(op), "sle" if isinstance(op, MinSI | MaxSI) else "ule"
    rw.because(facts.reasons)
    for small, large in (op.rhs, op.lhs), (op.lhs, op.rhs):
        if facts.always(at_most, small, large):
            return small if isinstance(op, MinSI | MinUI) else large
    return None


@by_bounds
def quotient_by_bounds(op: DivSI | DivUI | FloorDivSI, rw: Rewriter) -> int | None:
    """An index that stays between two neighbouring multiples of the divisor has one quotient."""
    if not _is_worth_asking(op):
        return None
    facts = facts_at(op)
    rw.because(facts.reasons)
    quotient = facts.fixed_quotient(facts.of(op.lhs), facts.of(op.rhs))
    return quotient if quotient is not None and (quotient >= 0 or isinstance(op, FloorDivSI)) else None


@by_bounds
def remainder_by_bounds(op: RemSI | RemUI, rw: Rewriter) -> Value | int | None:
    """An index from 0 to below the divisor is its own remainder; steps of the divisor never change one."""
    if not _is_worth_asking(op):
        return None
    facts = facts_at(op)
    rw.because(facts.reasons)
    dividend, divisor = facts.of(op.lhs), facts.of(op.rhs)
    fixed = dividend.fixed_remainder(divisor.constant or 0)
    if fixed is not None:
        return fixed if facts.proves(dividend >= 0) else None
    return op.lhs if facts.proves(dividend >= 0, dividend < divisor) else None


def _is_worth_asking(op: Operation) -> bool:
    return op.operands[0].type is INDEX and is_anything_known(op, op.operands)
