"""Comparisons, extrema and divisions of indices that the values of their operands decide."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from minimlir.analysis.bounds import at_every_index_width, is_anything_known
from minimlir.dialects.arith import CmpI, DivSI, DivUI, FloorDivSI, MaxSI, MaxUI, MinSI, MinUI, RemSI, RemUI
from minimlir.ir import INDEX, Operation, Value
from minimlir.rewrite import EXTRAS, Rewriter, pattern

if TYPE_CHECKING:
    from minimlir.analysis.bounds import Facts

T = TypeVar("T")

by_bounds = pattern(labels=[EXTRAS, "bounds"], benefit=0)


@by_bounds
def cmpi_by_bounds(op: CmpI, rw: Rewriter) -> bool | None:
    """A comparison of indices is a constant if it has the same outcome for all values that they can take."""
    return _ask(op, rw, lambda facts: facts.compare(op.predicate, op.lhs, op.rhs))


@by_bounds
def integer_extremum_by_bounds(op: MinSI | MaxSI | MinUI | MaxUI, rw: Rewriter) -> Value | None:
    """If one index is never greater than the other, it is the minimum and the other the maximum."""

    def winner(facts: "Facts") -> Value | None:
        at_most = "sle" if isinstance(op, (MinSI, MaxSI)) else "ule"
        for small, large in (op.rhs, op.lhs), (op.lhs, op.rhs):
            if facts.always(at_most, small, large):
                return small if isinstance(op, (MinSI, MinUI)) else large
        return None

    return _ask(op, rw, winner)


@by_bounds
def quotient_by_bounds(op: DivSI | DivUI | FloorDivSI, rw: Rewriter) -> int | None:
    """A quotient of indices is a constant if the dividend always lies between the same two multiples of the
    divisor.
    """
    quotient = _ask(op, rw, lambda facts: facts.fixed_quotient(facts.of(op.lhs), facts.of(op.rhs)))
    return quotient if quotient is not None and (quotient >= 0 or isinstance(op, FloorDivSI)) else None


@by_bounds
def remainder_by_bounds(op: RemSI | RemUI, rw: Rewriter) -> Value | int | None:
    """An index that is at least 0 and less than the divisor is its own remainder.

    One that only changes by multiples of the divisor has a constant remainder.
    """

    def remainder(facts: "Facts") -> Value | int | None:
        dividend, divisor = facts.of(op.lhs), facts.of(op.rhs)
        fixed = dividend.fixed_remainder(divisor.constant or 0)
        if fixed is not None:
            return fixed if facts.proves(dividend >= 0) else None
        return op.lhs if facts.proves(dividend >= 0, dividend < divisor) else None

    return _ask(op, rw, remainder)


def _ask(op: Operation, rw: Rewriter, question: "Callable[[Facts], T | None]") -> T | None:
    if op.operands[0].type is not INDEX or not is_anything_known(op, op.operands):
        return None
    return at_every_index_width(op, question, rw.because)
