"""Sizes and ranks, and the families of ops that set or keep a shape."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from minimlir.analysis.bounds import size_bounds, value_bounds
from minimlir.analysis.bounds.linear import Linear
from minimlir.dialects.shaped import Cast, DestinationStyle, Dim, ExpandShape, Extraction, Rank
from minimlir.ir import Index, ShapedType, Value, constant_int

if TYPE_CHECKING:
    from minimlir.analysis.bounds.facts import Facts
    from minimlir.analysis.bounds.wording import Phrases


def _dim_text(op: Dim, result: Value, words: Phrases) -> str:
    return f"{words.name(result)} >= 0 is the size of axis {words.name(op.index)} of {words.name(op.source)}"


@value_bounds(describe=_dim_text)
def dim(op: Dim, result: Value, facts: Facts) -> Linear:
    type, axis = op.source.type, constant_int(op.index)
    if axis is not None and isinstance(type, ShapedType) and 0 <= axis < type.rank:
        return facts.size(op.source, axis)
    return facts.natural()


@value_bounds(describe=lambda op, result, words: f"{words.name(result)} >= 0")
def rank(op: Rank, result: Value, facts: Facts) -> Linear:
    return facts.natural()


@size_bounds
def cast_size(op: Cast, result: Value, axis: int) -> Value:
    return op.source


@size_bounds
def destination_size(op: DestinationStyle, result: Value, axis: int) -> Value:
    return op.tied_init(result)


@size_bounds
def slice_size(op: Extraction, result: Value, axis: int) -> Index:
    return op.sizes[op.kept_axes[axis]]


@size_bounds
def expanded_size(op: ExpandShape, result: Value, axis: int) -> Index:
    return op.output_shape[axis]


def operand_size(sizes: Sequence[Value], type: ShapedType, axis: int) -> Index:
    """For an op that has one operand for each dynamic size."""
    size = type.shape[axis]
    return sizes[type.dynamic_axes.index(axis)] if size is None else size
