"""Subviews that show their whole source, or whose source is a cast."""

from minimlir.dialects import memref
from minimlir.dialects.shaped import out_of_bounds
from minimlir.ir import MemRefType, Operation, Value, constant_int, constant_ints
from minimlir.rewrite import Rewriter, fold, pattern

from ..shaped.sizes import cast_to
from .casts import sharper_source


def tells_all(type: MemRefType) -> bool:
    """Whether two views of one buffer that have this type are the same view."""
    if not type.is_static or type.layout is None:
        return type.is_static
    layout = type.strided
    return layout is not None and None not in (layout.offset, *layout.strides)


def has_unit_strides(op: memref.SubView) -> bool:
    return all(constant_int(stride) == 1 for stride in op.strides)


def starts_at_origin(op: memref.SubView) -> bool:
    return all(constant_int(offset) == 0 for offset in op.offsets)


@fold
def subview_of_same_type(op: memref.SubView) -> Value | None:
    """A subview is its source if they have one type, and that type leaves nothing open."""
    return op.source if op.source.type is op.result.type and tells_all(op.result.type) else None


@fold
def subview_of_whole_subview(op: memref.SubView) -> Value | None:
    """A subview from the origin, with the sizes that its source was given, is that source."""
    inner = op.source.producer
    if not isinstance(inner, memref.SubView) or op.source.type is not op.result.type:
        return None
    return op.source if op.sizes == inner.sizes and starts_at_origin(op) and has_unit_strides(op) else None


# These two wait until constant operands have been folded into the op.


@pattern(benefit=0)
def subview_of_cast(op: memref.SubView, rw: Rewriter) -> Operation | None:
    """What a cast forgets about the source makes the subview's type sharper; the cast moves to the result."""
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
    """A subview of every element is its source, at most under another type."""
    source, result = op.source.type, op.result.type
    if source.rank != result.rank or constant_ints(op.sizes) != list(source.shape):
        return None
    return cast_to(rw, op.source, result) if starts_at_origin(op) and has_unit_strides(op) else None
