"""Round trips between tensors and buffers, and sizes that can stand in a type."""

from collections.abc import Iterator

from minimlir.dialects.bufferization import AllocTensor, MaterializeInDestination, ToBuffer, ToTensor
from minimlir.dialects.shaped import Cast
from minimlir.ir import (
    Block,
    MemRefType,
    Operation,
    StridedLayout,
    TensorType,
    Value,
    constant_int,
)
from minimlir.rewrite import Rewriter, fold, pattern

from ..shaped.sizes import cast_to
from .layouts import is_sure_cast

MAX_DISTANCE = 10_000
"""A round trip stays if more ops than this lie between its two ends."""


@pattern
def alloc_tensor_constant_sizes(op: AllocTensor, rw: Rewriter) -> Value | None:
    """A dynamic size that is a constant, and not negative, becomes a static size.

    A cast restores the old type.
    """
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
    """A `tensor.cast` that only makes static sizes dynamic moves from an operand to the result."""
    from ..tensor.absorb import absorb_casts

    return absorb_casts(op, rw)


@fold
def to_tensor_of_to_buffer(op: ToTensor) -> Value | None:
    """`to_tensor` of `to_buffer` is the first tensor, if no op lies between the two that could write the
    buffer.
    """
    match op.previous_op:
        case ToBuffer(tensor=tensor, result=buffer) if buffer is op.buffer and tensor.type is op.result.type:
            return tensor
    return None


@fold
def to_buffer_of_to_tensor(op: ToBuffer) -> Value | None:
    """`to_buffer` of `to_tensor` is the first buffer, if it has the same type and still holds the tensor."""
    inner = op.tensor.producer
    if not isinstance(inner, ToTensor) or inner.buffer.type is not op.result.type:
        return None
    return None if _may_change_between(inner, op) else inner.buffer


@pattern
def to_buffer_of_tensor_cast(op: ToBuffer, rw: Rewriter) -> Value | None:
    """A `tensor.cast` in front of `to_buffer` becomes a `memref.cast` behind it."""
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
    """`to_buffer` of `to_tensor` is a cast of the first buffer if that is sure to have the wanted layout.

    Otherwise it is a copy.
    """
    inner, type = op.tensor.producer, op.result.type
    if not isinstance(inner, ToTensor) or _may_change_between(inner, op):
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


def _may_change_between(first: ToTensor, last: Operation) -> bool:
    """Whether the buffer may be written or freed on the way, under any name."""
    if first.next_op is last:
        return False
    from .aliases import may_change, viewed_buffer

    buffer = viewed_buffer(first.buffer)
    ops = (inner for op in _ops_between(first, last) for inner in (op.walk() if op.regions else (op,)))
    return any(count == MAX_DISTANCE or may_change(op, buffer) for count, op in enumerate(ops))


def _ops_between(first: Operation, last: Operation) -> Iterator[Operation]:
    """With the op that holds `last`, which may be a loop; or if no op does, with all other blocks."""
    end, op = _within(first.parent_block, last), first.next_op
    while op is not None:
        yield op
        if op is end:
            return
        op = op.next_op
    for block in first.parent_region.blocks if first.parent_region is not None else ():
        if block is not first.parent_block:
            yield from block.ops


def _within(block: Block | None, op: Operation | None) -> Operation | None:
    while op is not None and op.parent_block is not block:
        op = op.parent_op
    return op


def _has_symbols(type: MemRefType) -> bool:
    """Whether an allocation would need operands for the layout."""
    layout = type.layout
    if isinstance(layout, StridedLayout):
        return None in (layout.offset, *layout.strides)
    return layout is not None and layout.num_symbols > 0
