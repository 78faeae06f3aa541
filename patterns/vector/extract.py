"""Taking a part of a vector straight from where that part came from."""

from collections.abc import Sequence

from minimlir.dialects.vector import (
    POISON_INDEX,
    UNIT_AXIS,
    Broadcast,
    CreateMask,
    Extract,
    ExtractStridedSlice,
    FromElements,
    Insert,
    InsertStridedSlice,
    ShapeCast,
    Shuffle,
    Transpose,
    axes_of,
    broadcasts_to,
    part_type,
)
from minimlir.ir import POISON, Attribute, DenseAttr, Index, Type, Value, VectorType, constant_int, is_poison
from minimlir.rewrite import Outcome, Rewriter, fold, pattern

from ..shaped.chains import LONG_CHAIN
from .insert_chains import ends_long_chain
from .lanes import (
    MAX_SKIPPED_INSERTS,
    first_lane,
    is_exact,
    known_position,
    lanes_at,
    last_insert_into,
    picked,
    static_position,
    strides_of,
)


def _redirect(op: Extract, source: Value[VectorType], position: Sequence[Index]) -> Extract:
    op.source = source
    op.position = position
    return op


def _part(op: Extract) -> Type:
    """What lies at the position. The result may differ: a scalar and a vector of one stand for each other."""
    return part_type(op.source.type, len(op.position))


def _broadcast_source(value: Value[VectorType]) -> Value | None:
    """What is broadcast to make `value`. A shape cast that only adds leading axes is a broadcast too."""
    match value.producer:
        case Broadcast(source=source):
            return source
        case ShapeCast(source=source) if _ends_with(value.type, source.type):
            return source
    return None


def _ends_with(whole: VectorType, part: object) -> bool:
    """Whether `part` is a scalar, or has the trailing axes of `whole`."""
    if not isinstance(part, VectorType):
        return True
    return part.rank <= whole.rank and whole.axes[whole.rank - part.rank :] == part.axes


@fold
def extract_whole_vector(op: Extract) -> Value | None:
    """An extract with an empty position gives its source."""
    return op.source if op.source.type is op.result.type and not op.position else None


@fold
def extract_of_poison_vector(op: Extract) -> Attribute | None:
    """An extract from poison is poison."""
    return POISON if is_poison(op.source) else None


@fold
def extract_of_constant_vector(op: Extract) -> Attribute | None:
    """An extract from a constant is a constant. For a splat, the position need not be static."""
    constant, type = op.source.constant, op.result.type
    if not isinstance(constant, DenseAttr):
        return None
    if constant.is_splat:
        return DenseAttr(type, constant.data) if isinstance(type, VectorType) else constant.element(0)
    if (position := static_position(op)) is None:
        return None
    lanes = lanes_at(op.source.type, position)
    return picked(constant, lanes, type) if isinstance(type, VectorType) else constant.element(lanes[0])


@fold
def extract_of_vector_extract(op: Extract) -> Extract | None:
    """Two extracts at static positions are one, at the two positions joined."""
    if not isinstance(op.source.producer, Extract):
        return None
    source, position = op.source, static_position(op)
    while position is not None and isinstance(inner := source.producer, Extract):
        prefix = known_position(inner)
        source, position = inner.source, None if prefix is None else prefix + position
    return None if position is None else _redirect(op, source, position)


@fold
def extract_through_inserts(op: Extract) -> Value | Extract | None:
    """An extract is followed back through transposes, and past inserts at other positions, to the vector that
    its elements came from.

    Transposes may move the extracted dimensions on the way, if these end up last and in order again.
    """
    if not isinstance(op.source.producer, (Insert, Transpose)) or (position := static_position(op)) is None:
        return None
    # For each axis of `source`, the index on it, or a negative name for an axis of the result.
    own_axes = list(range(len(position) - op.source.type.rank, 0))
    source, indices = op.source, [*position, *own_axes]
    for skipped in range(MAX_SKIPPED_INSERTS):
        if skipped == LONG_CHAIN and ends_long_chain(op):
            return None
        producer = source.producer
        if isinstance(producer, Transpose):
            source = producer.source
            indices = [index for _, index in sorted(zip(producer.permutation, indices))]
        elif not isinstance(producer, Insert):
            break
        elif _misses(producer, indices):
            source = producer.dest
        else:
            written = known_position(producer)
            if written is None or written != tuple(indices[: len(written)]):
                return None
            source, indices = producer.value, indices[len(written) :]
            if indices == own_axes:
                return source if source.type is op.result.type else None
            break
    else:
        return None
    depth = len(indices) - len(own_axes)
    if indices[depth:] != own_axes or not _ends_with(source.type, _part(op)):
        return None
    return _redirect(op, source, indices[:depth])


def _misses(insert: Insert, indices: Sequence[int]) -> bool:
    for written, read in zip(insert.position, indices):
        if isinstance(written, int) and written != read and written >= 0 and read >= 0:
            return True
    return False


@fold
def extract_of_broadcast(op: Extract) -> Value | Extract | None:
    """An extract of dimensions that a broadcast did not stretch reads its source, at index 0 of each unit
    dimension.
    """
    source, type = _broadcast_source(op.source), op.result.type
    if source is None or source.type is type:
        return source
    if not isinstance(source.type, VectorType) or not _ends_with(source.type, type):
        return None
    added = op.source.type.rank - source.type.rank
    if added > len(op.position):
        return None
    pairs = zip(source.type.axes[: source.type.rank - len(axes_of(type))], op.position[added:])
    return _redirect(op, source, [0 if axis == UNIT_AXIS else index for axis, index in pairs])


@fold
def extract_of_shuffle(op: Extract) -> Extract | Attribute | None:
    """An element of a shuffle is the element of an operand that the mask names."""
    shuffle = op.source.producer
    if not isinstance(shuffle, Shuffle) or op.source.type.rank != 1 or not (position := static_position(op)):
        return None
    index, length = shuffle.mask[position[0]], shuffle.lengths[0]
    if index == POISON_INDEX:
        return POISON
    source, index = (shuffle.lhs, index) if index < length else (shuffle.rhs, index - length)
    return _redirect(op, source, [index] * source.type.rank)


@fold
def extract_of_shape_cast(op: Extract) -> Extract | None:
    """A shape cast keeps the row-major order, so an extract can read its source if the extracted dimensions
    are the same there.
    """
    cast = op.source.producer
    if not isinstance(cast, ShapeCast) or (position := static_position(op)) is None:
        return None
    old, new = cast.source.type, cast.result.type
    if not _ends_with(old, op.result.type):
        return None
    start, depth = first_lane(new, position), old.rank - len(axes_of(op.result.type))
    moved = [start // stride % size for stride, size in zip(strides_of(old), old.shape[:depth])]
    # Both starts are polynomials in vscale with smaller coefficients than this, so one test settles all.
    vscale = old.element_count
    if first_lane(old, moved, vscale) != first_lane(new, position, vscale):
        return None
    return _redirect(op, cast.source, moved)


@fold
def extract_of_strided_slice(op: Extract) -> Extract | None:
    """An extract from a strided slice reads the source of that slice at a position moved by the offsets, if
    the extracted dimensions were not cut.
    """
    match op.source.producer:
        case ExtractStridedSlice(source=whole, box=box) if (position := static_position(op)) is not None:
            moved = [span.start + index for span, index in zip(box, position)]
            return _redirect(op, whole, moved) if _ends_with(whole.type, _part(op)) else None
    return None


@fold
def extract_through_strided_inserts(op: Extract) -> Extract | None:
    """An extract reads the vector that an `insert_strided_slice` put at its position, if no later insert
    overlaps it.
    """
    if not isinstance(op.source.producer, InsertStridedSlice) or (position := static_position(op)) is None:
        return None
    insert = last_insert_into(op.source, tuple([range(index, index + 1) for index in position]))
    if insert is None or not _ends_with(insert.value.type, _part(op)):
        return None
    inside = [index - offset for index, offset in zip(position, insert.offsets)]
    return _redirect(op, insert.value, inside[op.source.type.rank - insert.value.type.rank :])


@fold
def extract_listed_element(op: Extract) -> Value | None:
    """An element of `from_elements` is one of its operands."""
    listed = op.source.producer
    if not isinstance(listed, FromElements) or isinstance(op.result.type, VectorType):
        return None
    position = static_position(op)
    return None if position is None else listed.operands[first_lane(op.source.type, position)]


@pattern
def extract_of_broadcast_to_broadcast(op: Extract, rw: Rewriter) -> Broadcast | None:
    """An extract from a broadcast is a smaller broadcast, if the source broadcasts to the extracted type."""
    source, type = _broadcast_source(op.source), op.result.type
    if source is not None and isinstance(type, VectorType) and broadcasts_to(source.type, type):
        return Broadcast(source, to=type)
    return None


@pattern
def extract_of_create_mask(op: Extract, rw: Rewriter) -> Outcome:
    """A subvector of a `create_mask` is all false beyond a bound.

    Within the leading bounds, it is the mask of the other bounds.
    """
    mask, type = op.source.producer, op.result.type
    if not isinstance(mask, CreateMask) or not isinstance(type, VectorType):
        return None
    bounds = [constant_int(bound) for bound in mask.bounds]
    lowest = [index if isinstance(index, int) else 0 for index in op.position] + [0] * type.rank
    if any(bound is not None and bound <= index for bound, index in zip(bounds, lowest)):
        return rw.value(0, type)
    for bound, index, (size, scalable) in zip(bounds, op.position, op.source.type.axes):
        if bound is None or (isinstance(index, Value) and (scalable or bound < size)):
            return None
    return CreateMask(mask.bounds[len(op.position) :], to=type) if is_exact(op) else None


@pattern
def extract_of_shape_cast_to_shape_cast(op: Extract, rw: Rewriter) -> ShapeCast | None:
    """An extract along unit axes keeps every element, so it is one more shape cast."""
    match op.source.producer, op.result.type:
        case ShapeCast(source=source), VectorType() as type:
            if all(axis == UNIT_AXIS for axis in op.source.type.axes[: len(op.position)]):
                return ShapeCast(source, to=type)
    return None


@pattern
def extract_listed_elements(op: Extract, rw: Rewriter) -> FromElements | None:
    """A subvector of `from_elements` is a `from_elements` of some of its operands."""
    match op.source.producer, op.result.type:
        case FromElements(operands=elements), VectorType() as type if (at := static_position(op)) is not None:
            lanes = lanes_at(op.source.type, at)
            return FromElements(elements[lanes.start : lanes.stop], to=type)
    return None
