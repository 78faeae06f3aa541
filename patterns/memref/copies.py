"""Copies that need no cast, or do nothing."""

from minimlir.dialects import memref
from minimlir.ir import MemRefType, Op
from minimlir.rewrite import Outcome, Rewriter, fold, pattern

from .casts import absorb_casts


@fold
def memref_copy_of_cast(op: memref.Copy) -> Op | None:
    """A copy can use the source of a `memref.cast` that only makes static information dynamic."""
    return absorb_casts(op, only_forgetful=True)


@pattern
def empty_memref_copy(op: memref.Copy, rw: Rewriter) -> Outcome:
    """There is nothing to copy if an axis is empty."""
    types = op.source.type, op.target.type
    return () if any(isinstance(type, MemRefType) and 0 in type.shape for type in types) else None


@pattern
def memref_copy_to_itself(op: memref.Copy, rw: Rewriter) -> Outcome:
    """A copy of a memref onto itself changes nothing."""
    return () if op.source is op.target else None
