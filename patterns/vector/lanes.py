"""Where the elements of a vector lie, and what is known of them."""

from collections.abc import Iterable, Sequence
from typing import Final

from minimlir.dialects.vector import (
    POISON_INDEX,
    Box,
    Broadcast,
    Extract,
    Insert,
    InsertStridedSlice,
    part_type,
)
from minimlir.ir import MAX_FOLDED_ELEMENTS, DenseAttr, Value, VectorType, element_byte_size

SMALL_CONSTANT: Final = 256
"""A changed copy of a constant with more elements than this is made only where few copies can arise."""

MAX_SKIPPED_INSERTS: Final = 1024
"""How many inserts elsewhere an extract looks past, which keeps a long chain of them linear."""


def is_exact(op: Extract | Insert) -> bool:
    """Whether the part has just the type that lies at the position. The verifier allows near misses."""
    part, whole = (op.result, op.source) if isinstance(op, Extract) else (op.value, op.dest)
    return part.type is part_type(whole.type, len(op.position))


def static_position(op: Extract | Insert) -> tuple[int, ...] | None:
    """The position, if each index is a number and none is poison."""
    position = tuple([index for index in op.position if isinstance(index, int) and index != POISON_INDEX])
    return position if len(position) == len(op.position) else None


def known_position(op: Extract | Insert) -> tuple[int, ...] | None:
    """The static position of an exact op."""
    return static_position(op) if is_exact(op) else None


def splatted(value: Value) -> Value | None:
    """The scalar that is broadcast to make `value`."""
    match value.producer:
        case Broadcast(source=source) if not isinstance(source.type, VectorType):
            return source
    return None


def last_insert_into(value: Value, box: Box) -> InsertStridedSlice | None:
    """Of the strided inserts that made `value`, the last one that touches this box."""
    for _ in range(MAX_SKIPPED_INSERTS):
        insert = value.producer
        if not isinstance(insert, InsertStridedSlice):
            break
        for span, start, size in zip(box, insert.offsets, insert.sizes):
            if span.stop <= start or start + size <= span.start:
                break
        else:
            return insert
        value = insert.dest
    return None


def strides_of(type: VectorType, vscale: int = 1) -> list[int]:
    """How many elements apart the neighbours along each axis are, in row-major order."""
    strides, stride = [], 1
    for size, scalable in reversed(type.axes):
        strides.append(stride)
        stride *= size * vscale if scalable else size
    return strides[::-1]


def first_lane(type: VectorType, position: Iterable[int], vscale: int = 1) -> int:
    """The row-major number of the first element at a position along the leading axes."""
    return sum([index * stride for index, stride in zip(position, strides_of(type, vscale))])


def lanes_at(type: VectorType, position: Sequence[int]) -> range:
    """The row-major numbers of all elements at a position along the leading axes."""
    start = first_lane(type, position)
    return range(start, start + (strides_of(type)[len(position) - 1] if position else type.element_count))


def lanes_along(indices: Iterable[range], strides: Iterable[int]) -> list[int]:
    """The elements that a nest of loops visits, each loop with its indices and its stride."""
    lanes = [0]
    for loop, stride in zip(indices, strides):
        lanes = [lane + index * stride for lane in lanes for index in loop]
    return lanes


def lanes_in(type: VectorType, box: Box) -> list[int]:
    return lanes_along(box, strides_of(type))


def element_bytes(constant: DenseAttr, lane: int) -> bytes:
    size = element_byte_size(constant.type)
    return constant.data if constant.is_splat else constant.data[lane * size : (lane + 1) * size]


def picked(constant: DenseAttr, lanes: Iterable[int], type: VectorType) -> DenseAttr:
    """The constant of this type that is made of these elements."""
    return DenseAttr(type, b"".join([element_bytes(constant, lane) for lane in lanes]))


def can_spell_out(type: VectorType) -> bool:
    return not type.is_scalable and type.element_count <= MAX_FOLDED_ELEMENTS


def overwritten(whole: DenseAttr, lanes: Iterable[int], part: DenseAttr) -> DenseAttr:
    """`whole` with the elements of `part` at these lanes. Check `can_spell_out` first."""
    size = element_byte_size(whole.type)
    data = bytearray(whole.data * whole.type.element_count if whole.is_splat else whole.data)
    for source, lane in enumerate(lanes):
        data[lane * size : (lane + 1) * size] = element_bytes(part, source)
    return DenseAttr(whole.type, bytes(data))
