"""Subviews, collapses and expansions become `memref.reinterpret_cast`."""

from minimlir.dialects import memref
from minimlir.ir import Op, Operation
from minimlir.rewrite import Rewriter, pattern

from ..memref.metadata import told_by
from .layouts import View, take_apart


@pattern
def view_to_reinterpret_cast(op: View, rw: Rewriter) -> Operation:
    """A view is the base of its source, under an offset, sizes and strides that follow from the source's."""
    base, computed = take_apart(rw, op)
    offset, sizes, strides = told_by(op.result.type, computed)
    return memref.ReinterpretCast(base, [offset], sizes, strides, to=op.result.type)


@pattern
def aligned_pointer_of_view(op: memref.ExtractAlignedPointerAsIndex, rw: Rewriter) -> Op | None:
    """These views change the offset, and not the address that it counts from."""
    view = op.source.producer
    if not isinstance(view, memref.SubView | memref.ReinterpretCast):
        return None
    op.source = view.source
    return op
