"""The sizes of buffers and views, as the ops that make them state them."""

from collections.abc import Sequence

from minimlir.dialects import memref
from minimlir.ir import Index, MemRefType, Value, constant_int, dynamic_parts, static_parts
from minimlir.rewrite import Rewriter, fold, pattern

from ..shaped.dims import asked_axis
from ..shaped.sizes import as_index
from ..shaped.slices import with_constants


def all_sizes(type: MemRefType, dynamic: Sequence[Value]) -> list[Index]:
    """The shape of a type, with these values in the places of its dynamic sizes."""
    values = iter(dynamic)
    return [next(values) if size is None else size for size in type.shape]


def with_constant_sizes(type: MemRefType, dynamic: Sequence[Value]) -> tuple[MemRefType, list[Value]] | None:
    """The type with the constants among its dynamic sizes, and the sizes left; `None` if there are none."""
    if not dynamic or with_constants(dynamic, 0) == tuple(dynamic):
        return None
    sizes = with_constants(all_sizes(type, dynamic), 0)
    return type.with_shape(static_parts(sizes)), dynamic_parts(sizes)


@fold
def dim_of_alloc(op: memref.Dim) -> Index | None:
    """A dynamic size of a new buffer or of a `memref.view` is one of its operands."""
    producer = op.source.producer
    if not isinstance(producer, (memref.Allocation, memref.View)) or (axis := asked_axis(op)) is None:
        return None
    if producer.result.type.shape[axis] is not None:
        return None
    dynamic = producer.sizes if isinstance(producer, memref.View) else producer.dynamic_sizes
    return all_sizes(producer.result.type, dynamic)[axis]


@pattern
def dim_of_gpu_alloc(op: memref.Dim, rw: Rewriter) -> Index | None:
    """A dynamic size of a new buffer on a device is one of its operands."""
    producer, type = op.source.producer, op.source.type
    # By its name, so that the dialect is not imported for a program without it.
    if producer is None or producer.name != "gpu.alloc" or not producer.info.is_registered:
        return None
    if not isinstance(type, MemRefType) or (axis := asked_axis(op)) is None or type.shape[axis] is not None:
        return None
    return all_sizes(type, [size for size in producer.operands if size.type is op.result.type])[axis]


@pattern
def dim_of_memref_reshape(op: memref.Dim, rw: Rewriter) -> Value | None:
    """A size of a `memref.reshape` is loaded from its shape operand.

    The load goes right after the reshape, before that operand can change.
    """
    reshape = op.source.producer
    if not isinstance(reshape, memref.Reshape):
        return None
    index = _index_at(reshape, op)
    if index is None:
        return None
    rw.insert_after(reshape)
    return as_index(rw, rw.insert(memref.Load(reshape.shape, [rw.value(index)])).result)


def _index_at(reshape: memref.Reshape, dim: memref.Dim) -> Index | None:
    """The index of the `dim`, if it can be had right after the reshape and is safe to load from there."""
    index, block = dim.index, reshape.parent_block
    if dim.parent_block is block:
        is_later = (
            index.producer is not None and index.parent_block is block and reshape.is_before(index.producer)
        )
        return None if is_later else index
    # The `dim` may be guarded by a test of its index, which the load would escape.
    number = constant_int(index)
    return number if number is not None and 0 <= number < (reshape.shape.type.shape[0] or 0) else None
