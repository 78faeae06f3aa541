"""The sizes of what memref ops give."""

from minimlir.dialects.memref import AssumeAlignment, Dim, ExpandShape
from minimlir.ir import Index
from minimlir.rewrite import Rewriter, pattern

from ..shaped.dims import asked_axis
from ..shaped.sizes import size_of


@pattern
def resolve_dim_of_memref_expansion(op: Dim, rw: Rewriter) -> Index | None:
    """An expansion lists the size of each of its axes."""
    expand = op.source.producer
    if not isinstance(expand, ExpandShape) or (axis := asked_axis(op)) is None:
        return None
    return expand.output_shape[axis]


@pattern
def resolve_dim_of_assume_alignment(op: Dim, rw: Rewriter) -> Index | None:
    """A promise changes no size."""
    promise = op.source.producer
    if not isinstance(promise, AssumeAlignment) or (axis := asked_axis(op)) is None:
        return None
    return size_of(rw, promise.memref, axis)
