"""Helpers that ask for the sizes of a tensor or memref, or cast one, without minding which it is."""

from collections.abc import Sequence
from types import ModuleType

from minimlir.dialects.shaped import Cast, keeps_static_sizes
from minimlir.ir import INDEX, AnyTensorType, Index, ShapedType, Type, Value
from minimlir.rewrite import Rewriter


def dialect_of(type: Type) -> ModuleType:
    """The dialect with the `Dim`, `Cast`, `CollapseShape` and `ExpandShape` for this type."""
    if isinstance(type, AnyTensorType):
        from minimlir.dialects import tensor

        return tensor
    from minimlir.dialects import memref

    return memref


def dim_of(rw: Rewriter, value: Value, axis: Index) -> Value:
    """A `dim` op, or what it folds to."""
    return rw.folded(dialect_of(value.type).Dim(value, rw.value(axis)))


def size_of(rw: Rewriter, value: Value, axis: int) -> Index:
    """An `int` exactly if the type tells the size."""
    size = value.type.shape[axis] if isinstance(value.type, ShapedType) else None
    return dim_of(rw, value, axis) if size is None else size


def sizes_of(rw: Rewriter, value: Value) -> list[Index]:
    return [size_of(rw, value, axis) for axis in range(value.type.rank)]


def as_index(rw: Rewriter, number: Value) -> Value:
    """An element of a shape operand, which may be any integer, as an index."""
    if number.type is INDEX:
        return number
    from minimlir.dialects.arith import IndexCast

    return rw.insert(IndexCast(number, to=INDEX)).result


def cast_to(rw: Rewriter, value: Value, type: Type) -> Value:
    """`value` under this type: itself, or a new cast."""
    if value.type is type:
        return value
    cast: Cast = rw.insert(dialect_of(type).Cast(value, to=type))
    return cast.result


def before_forgetting(value: Value) -> Value | None:
    """The source of the cast that produces `value`, if that cast tells no size that was not known."""
    match value.producer:
        case Cast(source=source) if keeps_static_sizes(value.type, source.type):
            return source
    return None


def row_major_position(shape: Sequence[int], indices: Sequence[int]) -> int | None:
    """`None` if an index is out of bounds, which is fine in code that never runs."""
    position = 0
    for size, index in zip(shape, indices):
        if not 0 <= index < size:
            return None
        position = position * size + index
    return position
