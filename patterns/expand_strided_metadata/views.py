"""Subviews, collapses and expansions become `memref.reinterpret_cast`."""

from minimlir.dialects import memref
from minimlir.ir import Op, Operation
from minimlir.rewrite import Rewriter, pattern

from ..memref.metadata import told_by
from .layouts import View, take_apart


@pattern
def view_to_reinterpret_cast(op: View, rw: Rewriter) -> Operation | None:
    """A view becomes a `reinterpret_cast` of its source's base buffer, with an offset, sizes and strides that
    are computed from the source's.
    """
    if (memref.layout_of(op.result.type).offset or 0) < 0:
        return None  # The op would have to state that offset, which its verifier refuses.
    base, computed = take_apart(rw, op)
    offset, sizes, strides = told_by(op.result.type, computed)
    return memref.ReinterpretCast(base, [offset], sizes, strides, to=op.result.type)


@pattern
def aligned_pointer_of_view(op: memref.ExtractAlignedPointerAsIndex, rw: Rewriter) -> Op | None:
    """A subview or a `reinterpret_cast` changes the offset, but not the aligned pointer."""
    match op.source.producer:
        case memref.SubView(operands=[source, *_]) | memref.ReinterpretCast(operands=[source, *_]):
            op.source = source
            return op
    return None
