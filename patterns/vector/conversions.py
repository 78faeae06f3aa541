"""Broadcasts, shape casts and bit casts."""

from typing import Final

from minimlir.dialects.vector import (
    UNIT_AXIS,
    BitCast,
    Broadcast,
    ConstantMask,
    CreateMask,
    ShapeCast,
    Transpose,
    axes_of,
    broadcasts_to,
)
from minimlir.ir import (
    F16,
    F32,
    POISON,
    Attribute,
    DenseAttr,
    FloatAttr,
    IntegerAttr,
    IntegerType,
    Type,
    Value,
    VectorType,
    bit_width,
    constant_int,
    is_poison,
    splat_scalar,
    to_unsigned,
)
from minimlir.rewrite import Rewriter, fold, pattern

_ONCE: Final = (1, 0)


@fold
def vector_cast_to_same_type(op: Broadcast | ShapeCast | BitCast) -> Value | None:
    """A broadcast, a shape cast or a bitcast to the type of its source changes nothing."""
    return op.source if op.source.type is op.result.type else None


@fold
def rearranged_poison(op: Broadcast | ShapeCast | Transpose) -> Attribute | None:
    """A broadcast, a shape cast or a transpose of poison is poison."""
    return POISON if is_poison(op.source) else None


@fold
def rearranged_splat(op: Broadcast | Transpose) -> DenseAttr | None:
    """A broadcast or a transpose of a scalar or a splat constant is a splat constant."""
    scalar = splat_scalar(op.source)
    if isinstance(scalar, (IntegerAttr, FloatAttr)):
        return DenseAttr.of_attributes(op.result.type, [scalar])
    return None


@fold
def broadcast_of_shape_cast(op: Broadcast) -> Broadcast | None:
    """A broadcast adds leading axes itself, so a shape cast that only adds or drops such axes is needless."""
    cast = op.source.producer
    if not isinstance(cast, ShapeCast) or not broadcasts_to(cast.source.type, op.result.type):
        return None
    if any(old != new for old, new in zip(reversed(cast.source.type.axes), reversed(cast.result.type.axes))):
        return None
    op.source = cast.source
    return op


@pattern
def broadcast_of_broadcast(op: Broadcast, rw: Rewriter) -> Broadcast | None:
    """Two broadcasts in a row are one."""
    inner = op.source.producer
    return Broadcast(inner.source, to=op.result.type) if isinstance(inner, Broadcast) else None


@fold
def shape_cast_of_reshape(op: ShapeCast) -> ShapeCast | None:
    """A shape cast depends only on the row-major order of the elements, so it can skip a shape cast or a
    transpose that keeps that order.
    """
    match op.source.producer:
        case ShapeCast(source=source) | Transpose(source=source, keeps_order=True):
            op.source = source
            return op
    return None


@fold
def shape_cast_undoes_broadcast(op: ShapeCast) -> Value | None:
    """A shape cast back to the type in front of a broadcast undoes it, since that broadcast can only have
    added unit dimensions.
    """
    inner = op.source.producer
    return inner.source if isinstance(inner, Broadcast) and inner.source.type is op.result.type else None


@fold
def shape_cast_of_constant(op: ShapeCast) -> DenseAttr | None:
    """A constant keeps its elements under a new shape."""
    constant = op.source.constant
    return DenseAttr(op.result.type, constant.data) if isinstance(constant, DenseAttr) else None


@pattern
def shape_cast_of_mask(op: ShapeCast, rw: Rewriter) -> CreateMask | ConstantMask | None:
    """A shape cast that drops trailing unit dimensions of a mask, each with the bound 1, is a mask of the
    other dimensions.
    """
    mask, type = op.source.producer, op.result.type
    if not isinstance(mask, (CreateMask, ConstantMask)):
        return None
    axes, rank = mask.result.type.axes, type.rank
    if rank == 0 or axes[:rank] != type.axes or (rank > 1 and axes[rank - 1] == UNIT_AXIS):
        return None
    if any(constant_int(bound) != 1 for bound in mask.bounds[rank:]):
        return None
    if isinstance(mask, CreateMask):
        return CreateMask(mask.bounds[:rank], to=type)
    return ConstantMask(mask.bounds[:rank], to=type)


@pattern
def shape_cast_of_unit_broadcast(op: ShapeCast, rw: Rewriter) -> ShapeCast | None:
    """A broadcast that repeats nothing keeps the order of the elements, so a shape cast can skip it."""
    match op.source.producer:
        case Broadcast(source=Value(type=VectorType() as narrow) as source):
            repeats_nothing = all(repeat == _ONCE for repeat in _repeats(narrow, op.source.type))
            return ShapeCast(source, to=op.result.type) if repeats_nothing else None
    return None


@pattern
def shape_cast_of_broadcast(op: ShapeCast, rw: Rewriter) -> Broadcast | None:
    """A shape cast of a broadcast is one broadcast to the new shape, if that repeats the elements in the same
    order.
    """
    match op.source.producer, op.result.type:
        case Broadcast(source=source), type if broadcasts_to(source.type, type):
            is_same_order = _repeats(source.type, type) == _repeats(source.type, op.source.type)
            return Broadcast(source, to=type) if is_same_order else None
    return None


def _repeats(source: Type, target: VectorType) -> list[tuple[int, int]]:
    """The repetitions around and between the axes that a broadcast keeps: a factor, and a power of vscale.

    They fix the row-major order of the result.
    """
    axes = axes_of(source)
    repeats = [_ONCE]
    for old, (size, scalable) in zip((UNIT_AXIS,) * (target.rank - len(axes)) + axes, target.axes):
        if old == UNIT_AXIS:
            repeats[-1] = repeats[-1][0] * size, repeats[-1][1] + scalable
        else:
            repeats.append(_ONCE)
    return repeats


@fold
def vector_bitcast_of_bitcast(op: BitCast) -> Value | BitCast | None:
    """Two bitcasts in a row are one, as neither changes a bit."""
    match op.source.producer:
        case BitCast(source=source) if source.type is op.result.type:
            return source
        case BitCast(source=source):
            op.source = source
            return op
    return None


@fold
def widening_bitcast_of_splat(op: BitCast) -> DenseAttr | None:
    """A bitcast of a splat constant to wider elements is a splat that repeats the narrow bits, whatever the
    byte order.
    """
    constant, old, new = op.source.constant, op.source.type.element, op.result.type.element
    if not isinstance(constant, DenseAttr) or not constant.is_splat:
        return None
    if (old, new) != (F16, F32) and not (isinstance(old, IntegerType) and isinstance(new, IntegerType)):
        return None
    narrow, wide = bit_width(old), bit_width(new)
    if not 0 < narrow < wide or wide % narrow:
        return None
    lowest_bits = ((1 << wide) - 1) // ((1 << narrow) - 1)
    return DenseAttr.of(op.result.type, [to_unsigned(constant.stored[0], narrow) * lowest_bits])
