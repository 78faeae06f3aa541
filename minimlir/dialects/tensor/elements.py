"""Ops that read and write elements by their indices."""

from collections.abc import Sequence

from minimlir.dialects.shaped import DestinationStyle, without_axes
from minimlir.dialects.shaped.speculation import NeedsFittingSizes, is_inside
from minimlir.ir import IndexType, IRError, Op, Result, TensorType, Value, element_of, operand, prop, same_as
from minimlir.ir.codecs import INT64_ARRAY, Keyword
from minimlir.ir.constraints import ANY_INDEX, SIGNLESS_INTEGER, holding
from minimlir.ir.traits import Pure

_COORDINATES = holding(SIGNLESS_INTEGER | ANY_INDEX)


class Extract(Op, NeedsFittingSizes, name="tensor.extract", traits=[Pure]):
    """One element."""

    tensor: Value[TensorType]
    indices: Sequence[Value[IndexType]]
    result = Result(type=element_of("tensor"), name="extracted")

    syntax = "{tensor}[{indices}] {attrs} : {tensor.type}"

    def is_speculatable(self) -> bool:
        return is_inside(self.indices, self.tensor.type)

    def verify(self) -> None:
        _verify_indices(self.tensor.type, self.indices)


class Insert(DestinationStyle, NeedsFittingSizes, name="tensor.insert", traits=[Pure]):
    """`dest` with one element replaced."""

    scalar: Value = operand(type=element_of("dest"))
    dest: Value[TensorType]
    indices: Sequence[Value[IndexType]]
    result = Result(TensorType, type=same_as("dest"), name="inserted")

    syntax = "{scalar} into {dest}[{indices}] {attrs} : {dest.type}"

    def is_speculatable(self) -> bool:
        return is_inside(self.indices, self.dest.type)

    def verify(self) -> None:
        _verify_indices(self.dest.type, self.indices)


class Gather(Op, NeedsFittingSizes, name="tensor.gather", traits=[Pure]):
    """The slices of `source` at a tensor of coordinates along the dimensions `gather_dims`."""

    source: Value[TensorType]
    indices: Value[TensorType] = operand(_COORDINATES)
    gather_dims: Sequence[int] = prop(INT64_ARRAY)
    unique: bool = prop(Keyword("unique"), default=False)
    result = Result(TensorType, name="gather")

    syntax = (
        "{source}[{indices}] gather_dims({gather_dims}) {?{unique}?} {attrs}"
        " : ({source.type}, {indices.type}) -> {result.type}"
    )

    def is_speculatable(self) -> bool:
        return False

    def verify(self) -> None:
        _verify_slices("result", self.result.type, self.source.type, self.indices.type, self.gather_dims)


class Scatter(Op, NeedsFittingSizes, name="tensor.scatter", traits=[Pure]):
    """`dest` with the slices of `source` put at a tensor of coordinates along the axes `scatter_dims`."""

    source: Value[TensorType]
    dest: Value[TensorType]
    indices: Value[TensorType] = operand(_COORDINATES)
    scatter_dims: Sequence[int] = prop(INT64_ARRAY)
    unique: bool = prop(Keyword("unique"), default=False)
    result = Result(TensorType, name="scatter")

    syntax = (
        "{source} into {dest}[{indices}] scatter_dims({scatter_dims}) {?{unique}?} {attrs}"
        " : ({source.type}, {dest.type}, {indices.type}) -> {result.type}"
    )

    def is_speculatable(self) -> bool:
        return False

    def verify(self) -> None:
        _verify_slices("source", self.source.type, self.dest.type, self.indices.type, self.scatter_dims)
        if not self.unique:
            raise IRError("expects `unique`: no two coordinates may be equal")


def _verify_indices(type: TensorType, indices: Sequence[Value]) -> None:
    if len(indices) != type.rank:
        raise IRError(f"expects one index for each axis of '{type}', found {len(indices)}")


def _verify_slices(
    role: str, slices: TensorType, whole: TensorType, indices: TensorType, axes: Sequence[int]
) -> None:
    if not axes or list(axes) != sorted(set(axes)) or axes[0] < 0 or axes[-1] >= whole.rank:
        raise IRError(f"expects one or more axes of '{whole}' in rising order, found {list(axes)}")
    if indices.shape[-1:] != (len(axes),):
        raise IRError(f"expects indices whose last axis has size {len(axes)}, found '{indices}'")
    batch = indices.shape[:-1]
    full = whole.with_shape([*batch, *[1 if axis in axes else size for axis, size in enumerate(whole.shape)]])
    reduced = whole.with_shape([*batch, *without_axes(whole.shape, axes)])
    if slices not in (full, reduced):
        raise IRError(f"expects a {role} of type '{full}' or '{reduced}', found '{slices}'")
