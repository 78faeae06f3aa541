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
    """Each bound of a mask moves with its axis."""
    mask = op.source.producer
    if not isinstance(mask, CreateMask | ConstantMask) or not op.permutation or not op.is_exact:
        return None
    if isinstance(mask, CreateMask):
        return CreateMask([mask.bounds[axis] for axis in op.permutation], to=op.result.type)
    return ConstantMask(tuple([mask.bounds[axis] for axis in op.permutation]), to=op.result.type)


@pattern
def transpose_of_shape_cast(op: Transpose, rw: Rewriter) -> ShapeCast | None:
    """A transpose that moves only unit axes is a shape cast, and joins the one before it."""
    cast = op.source.producer
    return (
        ShapeCast(cast.source, to=op.result.type) if isinstance(cast, ShapeCast) and op.keeps_order else None
    )


@pattern
def vector_transpose_of_transpose(op: Transpose, rw: Rewriter) -> Transpose | None:
    """Two permutations compose into one."""
    inner = op.source.producer
    if not isinstance(inner, Transpose):
        return None
    permutation = tuple([inner.permutation[axis] for axis in op.permutation])
    return Transpose(inner.source, permutation, to=op.result.type)


@pattern
def transpose_of_from_elements(op: Transpose, rw: Rewriter) -> FromElements | None:
    """The elements can be listed in their new order."""
    listed, type = op.source.producer, op.result.type
    if not isinstance(listed, FromElements) or not op.is_exact:
        return None
    strides = strides_of(op.source.type)
    lanes = lanes_along(map(range, type.shape), [strides[axis] for axis in op.permutation])
    return FromElements([listed.operands[lane] for lane in lanes], to=type)


@pattern
def vector_transpose_of_broadcast(op: Transpose, rw: Rewriter) -> Broadcast | None:
    """Neighbouring axes along which a broadcast only repeats can be made in any order."""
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
    """A transpose that moves only unit axes keeps the order of the elements. `[1]` is no unit axis."""
    return ShapeCast(op.source, to=op.result.type) if op.keeps_order else None
