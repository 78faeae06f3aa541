"""Casts that merge with each other, or with the op that they tell more about."""

from minimlir.dialects.shaped import keeps_static_sizes, out_of_bounds
from minimlir.dialects.tensor import Bitcast, Cast, Empty, ExtractSlice
from minimlir.ir import Op, TensorType, Type, Value, compatible_shapes, dynamic_parts
from minimlir.rewrite import Rewriter, fold, pattern


def _can_be_equal(first: Type, second: Type) -> bool:
    if isinstance(first, TensorType) and isinstance(second, TensorType):
        return compatible_shapes(first.shape, second.shape)
    return True


@fold
def tensor_bitcast_to_same_type(op: Bitcast) -> Value | None:
    """A bitcast to the type of its source changes nothing."""
    return op.source if op.source.type is op.result.type else None


@pattern
def tensor_bitcast_of_bitcast(op: Bitcast, rw: Rewriter) -> Op | None:
    """Two bitcasts in a row are one, as neither changes a bit."""
    match op.source.producer:
        case Bitcast(source=source) if _can_be_equal(source.type, op.result.type):
            return Bitcast(source, to=op.result.type)
    return None


@pattern
def tensor_cast_of_cast(op: Cast, rw: Rewriter) -> Op | None:
    """Two casts in a row are one, if the type between them has no static size that the other two lack."""
    inner = op.source.producer
    if not isinstance(inner, Cast):
        return None
    first, middle, last = inner.source.type, op.source.type, op.result.type
    if not _can_be_equal(first, last):
        return None
    if isinstance(middle, TensorType):
        ends = [type.shape for type in (first, last) if isinstance(type, TensorType)]
        if not ends or any(size is not None and size not in told for size, *told in zip(middle.shape, *ends)):
            return None
    return Cast(inner.source, to=last)


@pattern
def cast_of_empty(op: Cast, rw: Rewriter) -> Op | None:
    """A cast of `tensor.empty` to more static sizes is a `tensor.empty` of that type."""
    match op.source.producer, op.result.type:
        case Empty(sizes=sizes), type if keeps_static_sizes(op.source.type, type):
            return Empty(
                dynamic_parts([size for size, told in zip(sizes, type.shape) if told is None]), to=type
            )
    return None


@pattern
def cast_of_extract_slice(op: Cast, rw: Rewriter) -> Op | None:
    """A cast of a slice to more static sizes is a slice with those sizes."""
    slice, type = op.source.producer, op.result.type
    if (
        not isinstance(slice, ExtractSlice)
        or type is op.source.type
        or not keeps_static_sizes(op.source.type, type)
    ):
        return None
    sizes = list(slice.sizes)
    for axis, told in zip(slice.kept_axes, type.shape):
        if told is not None:
            sizes[axis] = told
    if out_of_bounds(slice.whole_type.shape, slice.offsets, sizes, slice.strides):
        return None
    return ExtractSlice(slice.source, slice.offsets, sizes, slice.strides, to=type)
