"""Paddings that add nothing, follow each other, or can know more about their sizes."""

from collections.abc import Sequence

from minimlir.dialects.shaped import keeps_static_sizes, out_of_bounds
from minimlir.dialects.tensor import Cast, ExtractSlice, Pad, padded_shape
from minimlir.ir import (
    DYNAMIC,
    Index,
    Mixed,
    Size,
    TensorType,
    Value,
    all_equal,
    compatible_shapes,
    constant_int,
    static_parts,
)
from minimlir.ir.affine import dim
from minimlir.rewrite import DONE, Outcome, Rewriter, fold, pattern

from ..shaped.sizes import before_forgetting, cast_to
from ..shaped.slices import with_constants


def _crops(op: Pad) -> bool:
    return any((constant_int(amount) or 0) < 0 for amount in (*op.low, *op.high))


def _padded_type(op: Pad, shape: Sequence[Size], low: Mixed, high: Mixed) -> TensorType | None:
    """The type of `op` with each size that this padding of `shape` tells; `None` if the two disagree."""
    sizes = []
    for told, known in zip(padded_shape(shape, low, high), op.result.type.shape):
        if told is not None and (not 0 <= told < 1 << 63 or known not in (None, told)):
            return None
        sizes.append(known if told is None else told)
    return op.result.type.with_shape(sizes)


def _repadded(op: Pad, rw: Rewriter, source: Value, low: Mixed, high: Mixed, type: TensorType) -> Value:
    return cast_to(
        rw, rw.insert(op.rebuilt(source=source, low=low, high=high, to=type)).result, op.result.type
    )


@fold
def pad_to_same_shape(op: Pad) -> Value | None:
    """A pad to the static type of its source adds nothing, unless a negative amount shifts the elements."""
    type = op.result.type
    return (
        op.source if type is op.source.type and type.is_static and not op.nofold and not _crops(op) else None
    )


@pattern
def pad_by_zero(op: Pad, rw: Rewriter) -> Value | None:
    """A pad whose amounts are all zero is its source, or a cast of it."""
    if op.nofold or not all_equal(op.low, 0) or not all_equal(op.high, 0):
        return None
    if not compatible_shapes(op.source.type.shape, op.result.type.shape):
        return None
    return cast_to(rw, op.source, op.result.type)


@pattern
def pad_of_cast(op: Pad, rw: Rewriter) -> Outcome:
    """A `tensor.cast` that only makes static sizes dynamic moves from the source of a pad to its result."""
    source = before_forgetting(op.source)
    type = None if source is None else _padded_type(op, source.type.shape, op.low, op.high)
    if source is None or type is None:
        return None
    if (type := rw.with_shape(type, type.shape)) is not op.result.type:
        return _repadded(op, rw, source, op.low, op.high, type)
    op.source = source
    return op


@pattern
def pad_takes_type_of_cast(op: Pad, rw: Rewriter) -> Outcome:
    """If the only user of a pad casts it to more static sizes, the pad can have that type itself."""
    cast = op.result.users[0] if op.result.has_one_use else None
    if not isinstance(cast, Cast) or not keeps_static_sizes(op.result.type, cast.result.type):
        return None
    sharper = rw.insert(op.rebuilt(to=cast.result.type))
    rw.replace(op, sharper.results)
    rw.replace(cast, sharper.results)
    return DONE


def _is_plain_tile(slice: ExtractSlice, pad: Pad) -> bool:
    """Whether this is a dense slice of full rank, padded only at its high ends."""
    return (
        slice.whole_type.rank == slice.part_type.rank
        and all_equal(slice.strides, 1)
        and all_equal(pad.low, 0)
    )


def _fill(op: Pad) -> object:
    value = op.padding_value
    return None if value is None else value.constant


@pattern
def pads_of_different_axes(op: Pad, rw: Rewriter) -> Value | None:
    """A slice and a pad of a padded slice are one slice and one pad, if both pad with the same constant and
    no dimension is padded by both.
    """
    second = op.source.producer
    earlier = second.source.producer if isinstance(second, ExtractSlice) else None
    first = earlier.source.producer if isinstance(earlier, Pad) else None
    if not (
        isinstance(second, ExtractSlice) and isinstance(earlier, Pad) and isinstance(first, ExtractSlice)
    ):
        return None
    if earlier.nofold or _fill(op) is None or _fill(op) is not _fill(earlier):
        return None
    if not _is_plain_tile(first, earlier) or not _is_plain_tile(second, op):
        return None
    offsets, sizes, high = list(second.offsets), list(second.sizes), list(op.high)
    for axis, padded_size in enumerate(earlier.result.type.shape):
        second_is_idle = all_equal([offsets[axis], high[axis]], 0)
        if constant_int(earlier.high[axis]) != 0:
            if not second_is_idle or padded_size is None or constant_int(sizes[axis]) != padded_size:
                return None
            offsets[axis], sizes[axis], high[axis] = (
                first.offsets[axis],
                first.sizes[axis],
                earlier.high[axis],
            )
        elif second_is_idle:
            offsets[axis], high[axis] = first.offsets[axis], 0
        elif constant_int(first.offsets[axis]) != 0:
            return None
        elif constant_int(high[axis]) == 0:
            high[axis] = 0
    whole, shape = first.source, static_parts(sizes)
    low, high = with_constants(op.low), list(with_constants(high))
    type = _padded_type(op, shape, low, high)
    if type is None or out_of_bounds(whole.type.shape, offsets, sizes, second.strides):
        return None
    tile = rw.insert(ExtractSlice(whole, offsets, sizes, second.strides, to=whole.type.with_shape(shape)))
    return _repadded(op, rw, tile.result, low, high, type)


@pattern
def pad_constant_amounts(op: Pad, rw: Rewriter) -> Value | None:
    """Padding a static dimension by constant amounts gives a static size. A cast restores the old type."""
    if op.result.type.is_static:
        return None
    low, high = with_constants(op.low), with_constants(op.high)
    type = _padded_type(op, op.source.type.shape, low, high)
    if type is None or type is op.result.type:
        return None
    return _repadded(op, rw, op.source, low, high, rw.with_shape(type, type.shape))


@pattern
def pad_of_pad(op: Pad, rw: Rewriter) -> Value | None:
    """Two pads with the same value are one that adds their amounts, unless the first has a negative one."""
    inner = op.source.producer
    if not isinstance(inner, Pad) or op.nofold or inner.nofold or _crops(inner):
        return None
    if op.padding_value is None or op.padding_value is not inner.padding_value:
        return None
    from ..affine.compose import apply

    high: list[Index] = [apply(rw, dim(0) + dim(1), pair) for pair in zip(op.high, inner.high)]
    low: list[Index] = [apply(rw, dim(0) + dim(1), pair) for pair in zip(op.low, inner.low)]
    type = _padded_type(op, inner.source.type.shape, low, high)
    if type is None or DYNAMIC in (*low, *high):
        # The sums overflow or contradict the type, so the op never runs. As operands, they keep it valid.
        low, high, type = list(map(rw.value, low)), list(map(rw.value, high)), op.result.type
    return _repadded(op, rw, inner.source, low, high, type)
