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
)
from minimlir.ir.attributes import to_unsigned
from minimlir.rewrite import Rewriter, fold, pattern

_ONCE: Final = (1, 0)


@fold
def vector_cast_to_same_type(op: Broadcast | ShapeCast | BitCast) -> Value | None:
    """Between equal types there is nothing to repeat, regroup or read anew."""
    return op.source if op.source.type is op.result.type else None


@fold
def rearranged_poison(op: Broadcast | ShapeCast | Transpose) -> Attribute | None:
    """Poison stays poison, however it is laid out."""
    return POISON if is_poison(op.source) else None


@fold
def rearranged_splat(op: Broadcast | Transpose) -> DenseAttr | None:
    """One constant in every place stays so, however it is laid out."""
    scalar = splat_scalar(op.source)
    if isinstance(scalar, IntegerAttr | FloatAttr):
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
    """Repeating what is repeated is one broadcast."""
    inner = op.source.producer
    return Broadcast(inner.source, to=op.result.type) if isinstance(inner, Broadcast) else None


@fold
def shape_cast_of_reshape(op: ShapeCast) -> ShapeCast | None:
    """Only the row-major order matters to a shape cast, so it skips an op that keeps that order."""
    inner = op.source.producer
    if isinstance(inner, ShapeCast) or (isinstance(inner, Transpose) and inner.keeps_order):
        op.source = inner.source
        return op
    return None


@fold
def shape_cast_undoes_broadcast(op: ShapeCast) -> Value | None:
    """A broadcast that keeps the number of elements only added unit axes."""
    inner = op.source.producer
    return inner.source if isinstance(inner, Broadcast) and inner.source.type is op.result.type else None


@fold
def shape_cast_of_constant(op: ShapeCast) -> DenseAttr | None:
    """A constant keeps its elements under a new shape."""
    constant = op.source.constant
    return DenseAttr(op.result.type, constant.data) if isinstance(constant, DenseAttr) else None


@pattern
def shape_cast_of_mask(op: ShapeCast, rw: Rewriter) -> CreateMask | ConstantMask | None:
    """A trailing unit axis with the bound 1 masks nothing off, so the mask can be made without such axes."""
    mask, type = op.source.producer, op.result.type
    if not isinstance(mask, CreateMask | ConstantMask):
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
    inner = op.source.producer
    if not isinstance(inner, Broadcast) or not isinstance(inner.source.type, VectorType):
        return None
    if any(repeat != _ONCE for repeat in _repeats(inner.source.type, op.source.type)):
        return None
    return ShapeCast(inner.source, to=op.result.type)


@pattern
def shape_cast_of_broadcast(op: ShapeCast, rw: Rewriter) -> Broadcast | None:
    """A broadcast can make the new shape directly, if that repeats each axis of its source as often."""
    inner, type = op.source.producer, op.result.type
    if not isinstance(inner, Broadcast) or not broadcasts_to(source := inner.source.type, type):
        return None
    return (
        Broadcast(inner.source, to=type)
        if _repeats(source, type) == _repeats(source, op.source.type)
        else None
    )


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
    """The bits are those of the first source."""
    inner = op.source.producer
    if not isinstance(inner, BitCast):
        return None
    if inner.source.type is op.result.type:
        return inner.source
    op.source = inner.source
    return op


@fold
def widening_bitcast_of_splat(op: BitCast) -> DenseAttr | None:
    """A wide element that is made of equal narrow ones repeats their bits, whatever the byte order."""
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
