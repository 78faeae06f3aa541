"""Cutting a box of elements out of a vector, and putting one in."""

from typing import Final

from minimlir.analysis.bounds import facts_at
from minimlir.dialects import arith
from minimlir.dialects.vector import (
    UNIT_AXIS,
    Broadcast,
    ConstantMask,
    CreateMask,
    Extract,
    ExtractStridedSlice,
    InsertStridedSlice,
    ShapeCast,
    axes_of,
)
from minimlir.ir import INDEX, DenseAttr, Value
from minimlir.rewrite import EXTRAS, Rewriter, fold, pattern

from .lanes import (
    MAX_SKIPPED_INSERTS,
    SMALL_CONSTANT,
    can_spell_out,
    lanes_in,
    last_insert_into,
    overwritten,
    picked,
    splatted,
)

_LOWEST_INDEX: Final = -(1 << (INDEX.width - 1))


@fold
def whole_strided_slice(op: ExtractStridedSlice | InsertStridedSlice) -> Value | None:
    """A strided slice with the type of the whole vector is all of that vector."""
    return op.operands[0] if op.operands[0].type is op.result.type else None


@fold
def strided_slice_through_inserts(op: ExtractStridedSlice) -> ExtractStridedSlice | None:
    """A slice that lies within an inserted vector, and that no later insert overlaps, is a slice of that
    vector.
    """
    if not isinstance(op.source.producer, InsertStridedSlice):
        return None
    insert = last_insert_into(op.source, op.box)
    if insert is None or insert.value.type.rank != op.source.type.rank:
        return None
    if any(
        read.start < written.start or written.stop < read.stop for read, written in zip(op.box, insert.box)
    ):
        return None
    op.source = insert.value
    op.offsets = tuple([read - written for read, written in zip(op.offsets, insert.offsets)])
    return op


@fold
def strided_slice_of_constant(op: ExtractStridedSlice) -> DenseAttr | None:
    """A slice of a constant is a constant."""
    constant, type = op.source.constant, op.result.type
    if not isinstance(constant, DenseAttr):
        return None
    if constant.is_splat:
        return DenseAttr(type, constant.data)
    return picked(constant, lanes_in(op.source.type, op.box), type) if can_spell_out(type) else None


@pattern
def strided_slice_of_create_mask(op: ExtractStridedSlice, rw: Rewriter) -> CreateMask | None:
    """A slice of a `create_mask` is a mask whose bounds are less by the offsets."""
    mask = op.source.producer
    if not isinstance(mask, CreateMask):
        return None
    facts, moved = facts_at(op), list(mask.bounds)
    for axis, (bound, offset) in enumerate(zip(mask.bounds, op.offsets)):
        # All negative bounds make the same mask, but the lowest ones would wrap around.
        if offset and not facts.proves(facts.of(bound) >= _LOWEST_INDEX + offset):
            bound = rw.insert(arith.MaxSI(bound, rw.value(0))).result
        moved[axis] = rw.insert(arith.SubI(bound, rw.value(offset))).result
    return CreateMask(moved, to=op.result.type)


@pattern
def strided_slice_of_constant_mask(op: ExtractStridedSlice, rw: Rewriter) -> ConstantMask | None:
    """A slice of a constant mask is a constant mask, whose bounds are moved by the offsets and cut to the
    sizes.
    """
    match op.source.producer:
        case ConstantMask(bounds=whole):
            bounds = tuple([min(bound, span.stop) - span.start for bound, span in zip(whole, op.box)])
            return ConstantMask(bounds if min(bounds) > 0 else (0,) * len(bounds), to=op.result.type)
    return None


@pattern
def strided_slice_of_broadcast(op: ExtractStridedSlice, rw: Rewriter) -> Broadcast | None:
    """A slice of a broadcast is a smaller broadcast.

    Dimensions that were not stretched are sliced in the source first.
    """
    broadcast, type = op.source.producer, op.result.type
    if not isinstance(broadcast, Broadcast):
        return None
    source, axes = broadcast.source, axes_of(broadcast.source.type)
    added = type.rank - len(axes)
    if any(old not in (new, UNIT_AXIS) for old, new in zip(axes, type.axes[added:])):
        offsets = tuple([0 if axis == UNIT_AXIS else at for axis, at in zip(axes, op.offsets[added:])])
        sizes = tuple([1 if axis == UNIT_AXIS else size for axis, size in zip(axes, op.sizes[added:])])
        source = rw.insert(ExtractStridedSlice(source, offsets, sizes, op.strides[added:])).result
    return Broadcast(source, to=type)


@pattern
def strided_slice_to_extract(op: ExtractStridedSlice, rw: Rewriter) -> ShapeCast | None:
    """A slice with one element in each leading dimension, and all elements of the others, is a
    `vector.extract` and a shape cast.
    """
    whole, sizes = op.source.type, op.sizes
    depth = max([axis + 1 for axis, size in enumerate(sizes) if size != whole.shape[axis]], default=0)
    if whole.is_scalable or depth in (0, whole.rank) or any(size != 1 for size in sizes[:depth]):
        return None
    # Without leading unit axes, the shape cast is cheaper to lower.
    while depth < len(sizes) - 1 and sizes[depth] == 1:
        depth += 1
    part: Value = rw.insert(Extract(op.source, op.offsets[:depth])).result
    return ShapeCast(part, to=op.result.type)


@pattern
def strided_insert_of_same_splat(op: InsertStridedSlice, rw: Rewriter) -> Value | None:
    """If the inserted vector and the destination are broadcasts of the same scalar, the insert changes
    nothing.
    """
    scalar = splatted(op.value)
    return op.dest if scalar is not None and scalar is splatted(op.dest) else None


@pattern
def strided_insert_of_own_slice(op: InsertStridedSlice, rw: Rewriter) -> Value | None:
    """Putting a slice back where it was cut changes nothing."""
    match op.value.producer:
        case ExtractStridedSlice(source=source, offsets=offsets) if (
            source is op.dest and offsets == op.offsets
        ):
            return source
    return None


@pattern
def strided_insert_of_constants(op: InsertStridedSlice, rw: Rewriter) -> DenseAttr | None:
    """An insert of a constant into a constant is a constant."""
    whole, part, type = op.dest.constant, op.value.constant, op.dest.type
    if not isinstance(whole, DenseAttr) or not isinstance(part, DenseAttr) or not can_spell_out(type):
        return None
    if type.element_count > SMALL_CONSTANT and not op.dest.has_one_use:
        return None
    return overwritten(whole, lanes_in(type, op.box), part)


@fold(labels=[EXTRAS], benefit=0)
def strided_slice_of_strided_slice(op: ExtractStridedSlice) -> ExtractStridedSlice | None:
    """A slice of a slice is one slice, at the sum of their offsets."""
    inner = op.source.producer
    if not isinstance(inner, ExtractStridedSlice):
        return None
    depth = max(len(inner.offsets), len(op.offsets))
    op.offsets = tuple([outer.start + own.start for outer, own in zip(inner.box, op.box)][:depth])
    op.source, op.sizes, op.strides = inner.source, op.result.type.shape[:depth], (1,) * depth
    return op


@fold(labels=[EXTRAS], benefit=0)
def strided_slice_beside_insert(op: ExtractStridedSlice) -> ExtractStridedSlice | None:
    """A slice that an insert does not touch comes from the destination of that insert."""
    source = op.source
    for _ in range(MAX_SKIPPED_INSERTS):
        insert = source.producer
        if not isinstance(insert, InsertStridedSlice):
            break
        if all(own.start < other.stop and other.start < own.stop for own, other in zip(op.box, insert.box)):
            break
        source = insert.dest
    if source is op.source:
        return None
    op.source = source
    return op
