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
    same_index,
    static_parts,
)
from minimlir.rewrite import Outcome, Rewriter, fold, pattern

from ..shaped.slices import with_constants
from .casts import absorb_casts
from .subviews import starts_at_origin, tells_all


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
    """What the source's type tells is a constant."""
    offset, sizes, strides = known_metadata(op)
    parts = zip(op.results, (op.results[0], offset, *sizes, *strides))
    folded = [known if result.is_used else result for result, known in parts]
    return folded if any(isinstance(known, int) for known in folded) else None


@fold
def metadata_of_cast(op: memref.ExtractStridedMetadata) -> Op | None:
    """A cast changes no part of a memref."""
    return absorb_casts(op)


@fold
def reinterpret_cast_of_view(op: memref.ReinterpretCast) -> Op | None:
    """Only the base of the source matters, and these views have the base of their own source."""
    view = op.source.producer
    if isinstance(view, memref.ReinterpretCast | memref.Cast) or (
        isinstance(view, memref.SubView) and starts_at_origin(view)
    ):
        op.source = view.source
        return op
    return None


@fold
def reinterpret_cast_to_same_type(op: memref.ReinterpretCast) -> Value | None:
    """Nothing changes if the source has the result's type, and that type leaves nothing open."""
    type = op.result.type
    return op.source if op.source.type is type and op.offsets == (0,) and tells_all(type) else None


@pattern
def reinterpret_cast_of_metadata(op: memref.ReinterpretCast, rw: Rewriter) -> Outcome:
    """A memref has the base that was taken from it. Put together from all its own parts, it is unchanged."""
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
    """A constant offset, size or stride can stand in the type; a cast gives users the type that they had."""
    if all(value.constant is None for value in op.operands):
        return None
    offsets, sizes = with_constants(op.offsets, 0), with_constants(op.sizes, 0)
    strides = with_constants(op.strides)
    if (offsets, sizes, strides) == (op.offsets, op.sizes, op.strides):
        return None
    type = op.result.type
    sharper = memref.strided_type(type, static_parts(sizes), static_parts(strides), static_parts(offsets)[0])
    view = rw.insert(memref.ReinterpretCast(op.source, offsets, sizes, strides, to=sharper))
    return memref.Cast(view.result, to=type)
