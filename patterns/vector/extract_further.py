"""Extracts that mlir-opt 22 leaves: those at dynamic positions, and those of cut or stretched parts."""

from minimlir.dialects.vector import (
    POISON_INDEX,
    UNIT_AXIS,
    Broadcast,
    ConstantMask,
    CreateMask,
    Extract,
    ExtractStridedSlice,
    Insert,
    ShapeCast,
    axes_of,
)
from minimlir.ir import Index, Operation, Value, VectorType, constant_int, same_index
from minimlir.rewrite import EXTRAS, Outcome, Rewriter, fold, pattern

from .lanes import is_exact

# These wait for the rules of mlir-opt 22, which give a plainer result where they apply.
later_pattern = pattern(labels=[EXTRAS], benefit=0)


@later_pattern
def extract_of_constant_mask(op: Extract, rw: Rewriter) -> Outcome:
    """A part of a mask is false beyond a bound. Within the leading bounds, it is the mask of the others."""
    mask, type, depth = op.source.producer, op.result.type, len(op.position)
    if not isinstance(mask, (ConstantMask, CreateMask)) or not is_exact(op) or not depth:
        return None
    if isinstance(mask, CreateMask) and isinstance(type, VectorType):
        return None
    is_inside = True
    for index, bound, (size, is_scalable) in zip(
        op.position, map(constant_int, mask.bounds), op.source.type.axes
    ):
        # On a scalable axis, only the bound of a constant mask grows with the axis.
        if bound is not None and bound >= size and (isinstance(mask, ConstantMask) or not is_scalable):
            continue
        if bound is not None and bound <= (index if isinstance(index, int) else 0):
            return rw.value(0, type)
        is_inside = is_inside and bound is not None and isinstance(index, int)
    if not is_inside:
        return None
    if isinstance(mask, ConstantMask) and isinstance(type, VectorType):
        return ConstantMask(mask.bounds[depth:], to=type)
    return rw.value(-1, type)


@later_pattern
def extract_past_unit_axes(op: Extract, rw: Rewriter) -> Operation | None:
    """A shape cast that only adds or drops unit axes keeps the index on every other axis."""
    cast = op.source.producer
    if not isinstance(cast, ShapeCast) or not is_exact(op):
        return None
    old, new, part = cast.source.type.axes, op.source.type.axes, axes_of(op.result.type)
    if [axis for axis in old if axis != UNIT_AXIS] != [axis for axis in new if axis != UNIT_AXIS]:
        return None
    indices = [index for index, axis in zip(op.position, new) if axis != UNIT_AXIS]
    position: list[Index] = []
    while indices or (old[len(position) :] != part and old[len(position) :][:1] == (UNIT_AXIS,)):
        position.append(0 if old[len(position)] == UNIT_AXIS else indices.pop(0))
    if old[len(position) :] == part:
        return Extract(cast.source, position, to=op.result.type)
    return None


@later_pattern
def extract_of_stretched_broadcast(op: Extract, rw: Rewriter) -> Operation | None:
    """A part of a broadcast repeats one part of its source, so only that part needs to be broadcast."""
    broadcast, type = op.source.producer, op.result.type
    if not isinstance(broadcast, Broadcast) or not isinstance(type, VectorType) or not is_exact(op):
        return None
    axes = axes_of(broadcast.source.type)
    indices = op.position[op.source.type.rank - len(axes) :]
    if not indices or not op.source.has_one_use:
        return None
    position = [0 if axis == UNIT_AXIS else index for axis, index in zip(axes, indices)]
    if all(axis == UNIT_AXIS for axis in axes[len(position) :]):
        position += [0] * (len(axes) - len(position))
    return Broadcast(rw.folded(Extract(broadcast.source, position)), to=type)


@later_pattern
def extract_before_strided_slice(op: Extract, rw: Rewriter) -> Operation | None:
    """A part of a slice lies in the whole vector, further on by the slice's offsets.

    If the slice also cuts the axes of the part, the part is extracted first and then cut.
    """
    cut, depth = op.source.producer, len(op.position)
    if not isinstance(cut, ExtractStridedSlice) or not is_exact(op) or not depth:
        return None
    position: list[Index] = []
    for index, span in zip(op.position, cut.box):
        if span.start and not isinstance(index, int):
            return None
        position.append(index + span.start if isinstance(index, int) else index)
    if cut.source.type.axes[depth:] == axes_of(op.result.type):
        return Extract(cut.source, position)
    if not op.source.has_one_use:
        return None
    part = rw.folded(Extract(cut.source, position))
    return ExtractStridedSlice(part, cut.offsets[depth:], cut.sizes[depth:], cut.strides[depth:])


@later_pattern
def extract_of_dynamic_extract(op: Extract, rw: Rewriter) -> Operation | None:
    """A part of a part lies at the two positions joined, also where an index is dynamic."""
    inner = op.source.producer
    if isinstance(inner, Extract) and is_exact(inner) and is_exact(op) and POISON_INDEX not in inner.position:
        return Extract(inner.source, [*inner.position, *op.position])
    return None


@fold(labels=[EXTRAS], benefit=0)
def extract_of_dynamic_insert(op: Extract) -> Value | None:
    """The part at this position has just been inserted, whatever values the indices have."""
    match op.source.producer:
        case Insert(value=part) as insert if part.type is op.result.type and _same_position(insert, op):
            return part
    return None


@fold(labels=[EXTRAS], benefit=0)
def insert_of_own_part(op: Insert) -> Value | None:
    """Putting a part back where it was extracted changes nothing."""
    match op.value.producer:
        case Extract(source=whole) as extract if whole is op.dest and _same_position(op, extract):
            return whole if is_exact(op) else None
    return None


def _same_position(insert: Insert, extract: Extract) -> bool:
    first, second = insert.position, extract.position
    return len(first) == len(second) and all(map(same_index, first, second))
