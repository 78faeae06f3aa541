"""`scf.for` with a known number of iterations."""

from minimlir.dialects.scf import For
from minimlir.rewrite import Outcome, Rewriter, pattern

from ..builtin.regions import is_defined_directly_in
from .regions import only_yields, yielded
from .trip_counts import trip_count


@pattern
def for_without_iterations(op: For, rw: Rewriter) -> Outcome:
    """A loop that never runs gives the initial values of its `iter_args`."""
    return op.inits if _trips(op) == 0 else None


@pattern
def for_with_one_iteration(op: For, rw: Rewriter) -> Outcome:
    """A loop that runs once is replaced by its body, with the lower bound for the induction variable."""
    return rw.inline_region(op.body, [op.lower, *op.inits]) if _trips(op) == 1 else None


@pattern
def for_with_empty_body(op: For, rw: Rewriter) -> Outcome:
    """A loop that runs at least once, and whose body only yields values from outside, gives those values."""
    if not only_yields(op.body) or not _trips(op):
        return None
    values = yielded(op.body)
    return None if any(is_defined_directly_in(op, value) for value in values) else values


def _trips(op: For) -> int | None:
    lower, upper, step = op.operands[:3]
    return trip_count(lower, upper, step, op.is_unsigned)
