"""Packs and unpacks that undo each other, pad for nothing, or know more sizes than their types tell."""

from minimlir.dialects.linalg import Pack, Relayout, Unpack
from minimlir.dialects.shaped import DestinationStyle, Dim, Extraction
from minimlir.ir import (
    NO_ATTRIBUTES,
    DenseAttr,
    Index,
    Op,
    ShapedType,
    Value,
    constant_ints,
    same_index,
    splat_scalar,
)
from minimlir.rewrite import DONE, EXTRAS, Done, Rewriter, fold, pattern

from ..shaped.dims import asked_axis
from ..shaped.sizes import cast_to
from .retyping import under_old_types

_MAX_STEPS = 64
"""How far a size is traced back. In a graph region the way may have no end."""


def _divides_evenly(op: Pack) -> bool:
    shape = op.plain_type.shape
    return all(
        (size := shape[axis]) is not None and isinstance(tile, int) and size % tile == 0
        for axis, tile in op.tile_of_axis.items()
    )


@fold
def relayout_of_splat(op: Relayout) -> DenseAttr | None:
    """A pack or an unpack of a splat constant is a splat constant, if any padding has the same value."""
    source, type = op.source.constant, op.dest.type
    if not isinstance(source, DenseAttr) or not source.is_splat or not type.is_static:
        return None
    if type.element is not source.type.element:
        return None
    if isinstance(op, Pack) and op.padding_value is not None:
        padding = splat_scalar(op.padding_value)
        if padding is not source.element(0) and (padding is not None or not _divides_evenly(op)):
            return None
    return source.replace(type=type)


def _are_inverse(pack: Pack, unpack: Unpack) -> bool:
    return (
        pack.padding_value is None
        and pack.inner_dims_pos == unpack.inner_dims_pos
        and list(pack.outer_order) == list(unpack.outer_order)
        and all(map(same_index, pack.inner_tiles, unpack.inner_tiles))
    )


@pattern
def pack_of_unpack(op: Pack, rw: Rewriter) -> Value | None:
    """A pack without padding undoes an unpack with the same tiles, since whole tiles lose no element."""
    match op.source.producer:
        case Unpack(source=packed) as unpack if packed.type is op.packed_type and _are_inverse(op, unpack):
            return packed
    return None


@pattern
def needless_padding_value(op: Pack, rw: Rewriter) -> Op | None:
    """If each tile size divides its dimension, nothing is padded and the padding value can go."""
    if op.padding_value is None or not _divides_evenly(op):
        return None
    op.padding_value = None
    return op


@pattern
def unpack_of_pack(op: Unpack, rw: Rewriter) -> Value | None:
    """An unpack undoes a pack with the same tiles, if its destination has the sizes of the packed source."""
    match op.source.producer:
        case Pack(source=plain) as pack if plain.type is op.plain_type and _are_inverse(pack, op):
            return plain if all(_same_size(op.dest, plain, axis) for axis in op.inner_dims_pos) else None
    return None


def _same_size(first: Value[ShapedType], second: Value[ShapedType], axis: int) -> bool:
    """For two tensors of one type."""
    return first.type.shape[axis] is not None or _size_origin(first, axis) == _size_origin(second, axis)


def _size_origin(tensor: Value, axis: int) -> object:
    """The index value that a dynamic size was given as, or else the tensor and axis that it comes from."""
    from minimlir.dialects.tensor import Sized

    for _ in range(_MAX_STEPS):
        producer = tensor.producer
        if isinstance(producer, DestinationStyle):
            tensor = producer.tied_init(tensor)
        elif not isinstance(producer, Sized):
            break
        elif (asked := _asked_of(producer.sizes[axis])) is not None:
            tensor, axis = asked
        else:
            return producer.sizes[axis]
    return tensor, axis


def _asked_of(size: Index) -> tuple[Value, int] | None:
    """The tensor and the axis, if a `dim` gives this size."""
    dim = size.producer if isinstance(size, Value) else None
    if not isinstance(dim, Dim) or (axis := asked_axis(dim)) is None:
        return None
    return dim.source, axis


def _follows_pack(op: Unpack) -> bool:
    """mlir-opt leaves such an unpack alone unless the two cancel."""
    return isinstance(op.source.producer, Pack)


@pattern
def unpack_over_result(op: Unpack, rw: Rewriter) -> Op | None:
    """An unpack overwrites every element of its destination, so it can use the init of the op that produced
    that destination.
    """
    producer = op.dest.producer
    if not isinstance(producer, DestinationStyle) or _follows_pack(op):
        return None
    op.dest = producer.tied_init(op.dest)
    return op


@pattern
def unpack_into_slice(op: Unpack, rw: Rewriter) -> Done | None:
    """A slice that only cuts into the last tiles of an unpack is an unpack into a smaller destination."""
    result = op.result
    slice = result.users[0] if result and result.has_one_use else None
    if result is None or not isinstance(slice, Extraction) or _follows_pack(op):
        return None
    type = slice.part_type
    zeros, ones = [0] * type.rank, [1] * type.rank
    if type.rank != op.plain_type.rank or not type.is_static:
        return None
    if constant_ints(slice.offsets) != zeros or constant_ints(slice.strides) != ones:
        return None
    if not op.packed_type.is_static or op.packed_shape(type.shape) != op.packed_type.shape:
        return None
    # The slice's own operands may be defined after the unpack.
    part = slice.rebuilt(source=op.dest, offsets=zeros, strides=ones)
    op.dest, result.type = rw.insert(part).results[0], part.results[0].type
    rw.changed(op)
    rw.replace(slice, [result])
    return DONE


@pattern
def share_untiled_sizes(op: Relayout, rw: Rewriter) -> list[Value] | None:
    """A dimension that is not tiled has the same size in the source and in the destination, so a static size
    holds for both.
    """
    plain, packed = list(op.plain_type.shape), list(op.packed_type.shape)
    for outer, axis in enumerate(op.outer_order):
        if axis not in op.inner_dims_pos:
            plain[axis] = packed[outer] = packed[outer] if plain[axis] is None else plain[axis]
    types = [op.plain_type.with_shape(plain), op.packed_type.with_shape(packed)]
    if (
        not op.results
        or types == [op.plain_type, op.packed_type]
        or (isinstance(op, Unpack) and _follows_pack(op))
    ):
        return None
    source, dest = types if isinstance(op, Pack) else types[::-1]
    twin = op.rebuilt(source=cast_to(rw, op.source, source), dest=cast_to(rw, op.dest, dest))
    if isinstance(op, Unpack):
        twin.attributes = NO_ATTRIBUTES  # As in mlir-opt, where only a pack keeps them.
    return under_old_types(rw, rw.insert(twin), op)


@pattern(labels=[EXTRAS], benefit=0)
def needless_padding_of_unit_tiles(op: Pack, rw: Rewriter) -> Op | None:
    """Tiles of one element come out even on an axis of any size, so they need no padding either."""
    if op.padding_value is None:
        return None
    for axis, tile in op.tile_of_axis.items():
        size = op.plain_type.shape[axis]
        if not isinstance(tile, int) or (tile != 1 and (size is None or size % tile)):
            return None
    op.padding_value = None
    return op
