"""Subviews, collapses and expansions become `memref.reinterpret_cast`."""

from minimlir.dialects import memref
from minimlir.ir import Op, Operation, static_parts
from minimlir.rewrite import Rewriter, pattern

from ..memref.metadata import told_by
from .layouts import View, take_apart


@pattern
def view_to_reinterpret_cast(op: View, rw: Rewriter) -> Operation | None:
    """A view becomes a `reinterpret_cast` of its source's base buffer, with an offset, sizes and strides that
    are computed from the source's.
    """
    stated = static_parts(op.output_shape) if isinstance(op, memref.ExpandShape) else ()
    if any((number or 0) < 0 for number in [memref.layout_of(op.result.type).offset, *stated]):
        return None  # The verifier of the new op refuses a negative offset or size.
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
