"""Assertions."""

from minimlir.dialects.cf import Assert
from minimlir.ir import TRUE
from minimlir.rewrite import Outcome, Rewriter, pattern


@pattern
def assert_true(op: Assert, rw: Rewriter) -> Outcome:
    """An assertion that always holds does nothing."""
    return () if op.condition.constant is TRUE else None
