"""Taking a memref apart into its base, offset, sizes and strides, and putting one together from them."""

from collections.abc import Sequence
from typing import NamedTuple

from minimlir.dialects import memref
from minimlir.ir import (
    Index,
    MemRefType,
    Mixed,
    Op,
    Operation,
    Size,
    Value,
    all_equal,
    has_constant_operand,
    same_index,
    static_parts,
)
from minimlir.rewrite import Outcome, Rewriter, fold, pattern

from ..shaped.slices import with_constants
from .casts import absorb_casts
from .subviews import tells_all


class Metadata(NamedTuple):
    """All parts of a strided memref but its base."""

    offset: Index
    sizes: Mixed
    strides: Mixed


def told_by(type: MemRefType, parts: Metadata) -> Metadata:
    """The parts, each replaced by a number if the type tells it."""

    def merged(told: Sequence[Size], items: Mixed) -> list[Index]:
        return [item if number is None else number for number, item in zip(told, items)]

    layout = memref.layout_of(type)
    offset = parts.offset if layout.offset is None else layout.offset
    return Metadata(offset, merged(type.shape, parts.sizes), merged(layout.strides, parts.strides))


def known_metadata(op: memref.ExtractStridedMetadata) -> Metadata:
    return told_by(op.source.type, Metadata(op.offset, op.sizes, op.strides))


@fold
def static_metadata(op: memref.ExtractStridedMetadata) -> list[Index] | None:
    """An offset, a size or a stride that is static in the type of the source is a constant."""
    offset, sizes, strides = known_metadata(op)
    parts = zip(op.results, (op.results[0], offset, *sizes, *strides))
    folded = [known if result.is_used else result for result, known in parts]
    return folded if any(isinstance(known, int) for known in folded) else None


@fold
def metadata_of_cast(op: memref.ExtractStridedMetadata) -> Op | None:
    """A `memref.cast` changes neither the base buffer nor the offset, sizes or strides."""
    return absorb_casts(op)


@fold
def reinterpret_cast_of_view(op: memref.ReinterpretCast) -> Op | None:
    """A `reinterpret_cast` uses only the base buffer of its source, so it can skip a cast or a view that has
    the same base buffer.
    """
    view = op.source.producer
    if isinstance(view, (memref.ReinterpretCast, memref.Cast)) or (
        isinstance(view, memref.SubView) and all_equal(view.offsets, 0)
    ):
        op.source = view.source
        return op
    return None


@fold
def reinterpret_cast_to_same_type(op: memref.ReinterpretCast) -> Value | None:
    """A `reinterpret_cast` to the type of its source changes nothing, if that type is fully static and the
    offset is 0.
    """
    type = op.result.type
    return op.source if op.source.type is type and op.offsets == (0,) and tells_all(type) else None


@pattern
def reinterpret_cast_of_metadata(op: memref.ReinterpretCast, rw: Rewriter) -> Outcome:
    """A `reinterpret_cast` of an extracted base buffer can use the memref that it came from.

    With that memref's own offset, sizes and strides, it is that memref.
    """
    parts = op.source.producer
    if not isinstance(parts, memref.ExtractStridedMetadata):
        return None
    offset, sizes, strides = known_metadata(parts)
    own, given = (offset, *sizes, *strides), (*op.offsets, *op.sizes, *op.strides)
    source, type = parts.source, op.result.type
    if len(own) == len(given) and all(map(same_index, own, given)):
        return source if source.type is type else memref.Cast(source, to=type)
    op.source = source
    return op


@pattern
def reinterpret_cast_constants(op: memref.ReinterpretCast, rw: Rewriter) -> Operation | None:
    """An offset, a size or a stride that is a constant becomes static. A cast restores the old type."""
    if not has_constant_operand(op):
        return None
    offsets, sizes = with_constants(op.offsets, 0), with_constants(op.sizes, 0)
    strides = with_constants(op.strides)
    if (offsets, sizes, strides) == (op.offsets, op.sizes, op.strides):
        return None
    type = op.result.type
    sharper = memref.strided_type(type, static_parts(sizes), static_parts(strides), static_parts(offsets)[0])
    view = rw.insert(memref.ReinterpretCast(op.source, offsets, sizes, strides, to=sharper))
    return memref.Cast(view.result, to=type)
