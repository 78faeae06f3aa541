"""Subviews that show their whole source, or whose source is a cast."""

from minimlir.dialects import memref
from minimlir.dialects.shaped import out_of_bounds
from minimlir.ir import MemRefType, Operation, Value, all_equal, constant_int, constant_ints
from minimlir.rewrite import Rewriter, fold, pattern

from ..shaped.sizes import cast_to
from .casts import sharper_source


def tells_all(type: MemRefType) -> bool:
    """Whether two views of one buffer that have this type are the same view."""
    if not type.is_static or type.layout is None:
        return type.is_static
    layout = type.strided
    return layout is not None and None not in (layout.offset, *layout.strides)


@fold
def subview_of_same_type(op: memref.SubView) -> Value | None:
    """A subview with the type of its source is that source, if the sizes, strides and offset of the type are
    all static.
    """
    return op.source if op.source.type is op.result.type and tells_all(op.result.type) else None


@fold
def subview_of_whole_subview(op: memref.SubView) -> Value | None:
    """A subview of a subview changes nothing if it has the same sizes, offsets of 0 and strides of 1."""
    match op.source.producer:
        case memref.SubView(sizes=sizes) if op.source.type is op.result.type and op.sizes == sizes:
            return op.source if all_equal(op.offsets, 0) and all_equal(op.strides, 1) else None
    return None


# These two wait until constant operands have been folded into the op.


@pattern(benefit=0)
def subview_of_cast(op: memref.SubView, rw: Rewriter) -> Operation | None:
    """A `memref.cast` that only makes static information dynamic moves from the source of a subview to its
    result.
    """
    source = sharper_source(op.source)
    if source is None or any(constant_int(value) is not None for value in op.operands):
        return None
    window = op.offsets, op.sizes, op.strides
    if out_of_bounds(source.type.shape, *window):
        return None
    sharper = memref.subview_type(source.type, *window, op.dropped_axes)
    return memref.Cast(rw.insert(memref.SubView(source, *window, to=sharper)).result, to=op.result.type)


@pattern(benefit=0)
def whole_subview(op: memref.SubView, rw: Rewriter) -> Value | None:
    """A subview of all elements is its source, or a cast of it if the types differ."""
    source, result = op.source.type, op.result.type
    if source.rank != result.rank or constant_ints(op.sizes) != list(source.shape):
        return None
    return cast_to(rw, op.source, result) if all_equal(op.offsets, 0) and all_equal(op.strides, 1) else None
