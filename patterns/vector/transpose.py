"""Transposes that their producer can do, or that move no element."""

from minimlir.dialects.vector import (
    UNIT_AXIS,
    Broadcast,
    ConstantMask,
    CreateMask,
    FromElements,
    ShapeCast,
    Transpose,
    axes_of,
    broadcasts_to,
)
from minimlir.ir import Value
from minimlir.rewrite import EXTRAS, Rewriter, fold, pattern

from .lanes import lanes_along, strides_of


@fold
def idle_vector_transpose(op: Transpose) -> Value | None:
    """A transpose that keeps both the type and the order of the elements does nothing."""
    return op.source if op.source.type is op.result.type and op.keeps_order else None


@pattern
def transpose_of_mask(op: Transpose, rw: Rewriter) -> CreateMask | ConstantMask | None:
    """A transpose of a mask is a mask with its bounds permuted."""
    match op.source.producer:
        case CreateMask(bounds=values) if op.permutation and op.is_exact:
            return CreateMask([values[axis] for axis in op.permutation], to=op.result.type)
        case ConstantMask(bounds=numbers) if op.permutation and op.is_exact:
            return ConstantMask(tuple([numbers[axis] for axis in op.permutation]), to=op.result.type)
    return None


@pattern
def transpose_of_shape_cast(op: Transpose, rw: Rewriter) -> ShapeCast | None:
    """A transpose that moves only unit axes is a shape cast, and joins the one before it."""
    match op.source.producer:
        case ShapeCast(source=source) if op.keeps_order:
            return ShapeCast(source, to=op.result.type)
    return None


@pattern
def vector_transpose_of_transpose(op: Transpose, rw: Rewriter) -> Transpose | None:
    """Two transposes in a row are one, whose permutation is composed from theirs."""
    match op.source.producer:
        case Transpose(source=source, permutation=first):
            return Transpose(source, tuple([first[axis] for axis in op.permutation]), to=op.result.type)
    return None


@pattern
def transpose_of_from_elements(op: Transpose, rw: Rewriter) -> FromElements | None:
    """A transpose of `from_elements` lists the same operands in their new order."""
    listed, type = op.source.producer, op.result.type
    if not isinstance(listed, FromElements) or not op.is_exact:
        return None
    strides = strides_of(op.source.type)
    lanes = lanes_along(map(range, type.shape), [strides[axis] for axis in op.permutation])
    return FromElements([listed.operands[lane] for lane in lanes], to=type)


@pattern
def vector_transpose_of_broadcast(op: Transpose, rw: Rewriter) -> Broadcast | None:
    """A transpose of a broadcast is one broadcast, if it only reorders neighbouring dimensions along which
    the source is repeated.
    """
    inner, order = op.source.producer, op.permutation
    if not isinstance(inner, Broadcast) or not broadcasts_to(inner.source.type, op.result.type):
        return None
    axes = axes_of(inner.source.type)
    for position, axis in enumerate(axes, len(order) - len(axes)):
        if axis != UNIT_AXIS and (order[position] != position or max(order[: position + 1]) != position):
            return None
    return Broadcast(inner.source, to=op.result.type)


@pattern(labels=[EXTRAS])
def transpose_to_shape_cast(op: Transpose, rw: Rewriter) -> ShapeCast | None:
    """A transpose that moves only unit dimensions keeps the order of the elements, so it is a shape cast.

    A scalable `[1]` is not a unit dimension.
    """
    return ShapeCast(op.source, to=op.result.type) if op.keeps_order else None
