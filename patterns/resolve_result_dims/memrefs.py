"""The sizes of what memref ops give."""

from minimlir.dialects.memref import AssumeAlignment, Dim, ExpandShape
from minimlir.ir import Index
from minimlir.rewrite import Rewriter, pattern

from ..shaped.dims import asked_axis
from ..shaped.sizes import size_of


@pattern
def resolve_dim_of_memref_expansion(op: Dim, rw: Rewriter) -> Index | None:
    """The sizes of an `expand_shape` are listed in its `output_shape`."""
    match op.source.producer, asked_axis(op):
        case ExpandShape(output_shape=sizes), int(axis):
            return sizes[axis]
    return None


@pattern
def resolve_dim_of_assume_alignment(op: Dim, rw: Rewriter) -> Index | None:
    """`assume_alignment` changes no size."""
    match op.source.producer, asked_axis(op):
        case AssumeAlignment(memref=source), int(axis):
            return size_of(rw, source, axis)
    return None
