"""Round trips between tensors and buffers, and sizes that can stand in a type."""

from minimlir.dialects.bufferization import AllocTensor, MaterializeInDestination, ToBuffer, ToTensor
from minimlir.dialects.shaped import Cast
from minimlir.ir import MemRefType, StridedLayout, TensorType, Value, constant_int
from minimlir.rewrite import Rewriter, fold, pattern

from ..shaped.sizes import cast_to
from .layouts import is_sure_cast


@pattern
def alloc_tensor_constant_sizes(op: AllocTensor, rw: Rewriter) -> Value | None:
    """A constant size that is not negative can stand in the type."""
    type = op.result.type
    shape, dynamic = list(type.shape), []
    for axis, size in zip(type.dynamic_axes, op.dynamic_sizes):
        number = constant_int(size)
        if number is not None and number >= 0:
            shape[axis] = number
        else:
            dynamic.append(size)
    if len(dynamic) == len(op.dynamic_sizes):
        return None
    sharper = AllocTensor(dynamic, memory_space=op.memory_space, to=type.with_shape(shape))
    return cast_to(rw, rw.insert(sharper).result, type)


@pattern
def materialize_of_tensor_cast(op: MaterializeInDestination, rw: Rewriter) -> list[Value] | None:
    """A cast that only forgets sizes can come after the op."""
    from ..tensor.absorb import absorb_casts

    return absorb_casts(op, rw)


@fold
def to_tensor_of_to_buffer(op: ToTensor) -> Value | None:
    """Nothing can have written the buffer if no op lies between the two."""
    previous = op.previous_op
    if not isinstance(previous, ToBuffer) or previous.result is not op.buffer:
        return None
    return previous.tensor if previous.tensor.type is op.result.type else None


@fold
def to_buffer_of_to_tensor(op: ToBuffer) -> Value | None:
    """A tensor that comes from a buffer lives in that buffer."""
    inner = op.tensor.producer
    return inner.buffer if isinstance(inner, ToTensor) and inner.buffer.type is op.result.type else None


@pattern
def to_buffer_of_tensor_cast(op: ToBuffer, rw: Rewriter) -> Value | None:
    """The cast can be made on the buffer."""
    cast, type = op.tensor.producer, op.result.type
    if not isinstance(cast, Cast) or not isinstance(cast.source.type, TensorType):
        return None
    tensor = cast.source.type
    if isinstance(type, MemRefType):
        sharper = type.with_shape(tensor.shape)
    else:
        sharper = MemRefType(tensor.shape, tensor.element, None, type.memory_space)
    return cast_to(rw, rw.insert(ToBuffer(cast.source, op.read_only, to=sharper)).result, type)


@pattern
def to_other_buffer_of_to_tensor(op: ToBuffer, rw: Rewriter) -> Value | None:
    """The buffer that the tensor came from serves if it is sure to have the layout, and else a copy of it."""
    inner, type = op.tensor.producer, op.result.type
    if not isinstance(inner, ToTensor):
        return None
    source = inner.buffer
    if is_sure_cast(source.type, type):
        return cast_to(rw, source, type)
    if not isinstance(type, MemRefType) or _has_symbols(type):
        return None
    from minimlir.dialects import memref

    sizes = [rw.insert(memref.Dim(source, rw.value(axis))).result for axis in type.dynamic_axes]
    copy = rw.insert(memref.Alloc(sizes, to=type)).result
    rw.insert(memref.Copy(source, copy))
    return copy


def _has_symbols(type: MemRefType) -> bool:
    """Whether an allocation would need operands for the layout."""
    layout = type.layout
    if isinstance(layout, StridedLayout):
        return None in (layout.offset, *layout.strides)
    return layout is not None and layout.num_symbols > 0
