"""The sizes of what tensor ops give."""

from functools import reduce
from operator import add

from minimlir.dialects.tensor import (
    CollapseShape,
    Concat,
    Dim,
    ExpandShape,
    ExtractSlice,
    InsertSlice,
    Pad,
    Sized,
)
from minimlir.ir import Index
from minimlir.ir.affine import dim
from minimlir.rewrite import Rewriter, pattern

from ..affine.compose import apply, product
from ..shaped.dims import asked_axis
from ..shaped.sizes import dim_of, sizes_of


@pattern
def resolve_listed_dim(op: Dim, rw: Rewriter) -> Index | None:
    """The sizes of a new tensor, of a slice and of an `expand_shape` are among the op's operands and
    attributes.
    """
    match op.source.producer, asked_axis(op):
        case Sized(sizes=sizes) | ExpandShape(output_shape=sizes), int(axis):
            return sizes[axis]
        case ExtractSlice(sizes=sizes, kept_axes=kept), int(axis):
            return sizes[kept[axis]]
    return None


@pattern
def resolve_dim_of_insert_slice(op: Dim, rw: Rewriter) -> Index | None:
    """The result has the shape of the destination."""
    match op.source.producer, asked_axis(op):
        case InsertSlice(dest=dest), int(axis):
            return sizes_of(rw, dest)[axis]
    return None


@pattern
def resolve_dim_of_collapse(op: Dim, rw: Rewriter) -> Index | None:
    """A collapsed dimension has the product of the sizes that were merged into it."""
    collapse = op.source.producer
    if not isinstance(collapse, CollapseShape) or (axis := asked_axis(op)) is None:
        return None
    sizes = [
        product(rw, [dim_of(rw, collapse.source, part) for part in group]) if size is None else size
        for size, group in zip(collapse.result.type.shape, collapse.groups)
    ]
    return sizes[axis]


@pattern
def resolve_dim_of_pad(op: Dim, rw: Rewriter) -> Index | None:
    """An axis grows by the padding on both of its ends."""
    pad = op.source.producer
    if (
        not isinstance(pad, Pad)
        or (axis := asked_axis(op)) is None
        or pad.result.type.shape[axis] is not None
    ):
        return None
    sizes = {
        each: _sum(rw, [dim_of(rw, pad.source, each), pad.low[each], pad.high[each]])
        for each in pad.result.type.dynamic_axes
    }
    return sizes[axis]


@pattern
def resolve_dim_of_concat(op: Dim, rw: Rewriter) -> Index | None:
    """The concatenated dimension has the sum of the sizes of the inputs.

    Any other has the size of the first input.
    """
    concat = op.source.producer
    if not isinstance(concat, Concat) or (axis := asked_axis(op)) is None:
        return None
    joined, first, dynamic = concat.joined_shape, concat.inputs[0], concat.result.type.dynamic_axes
    if axis not in dynamic:
        return None
    sizes = {
        each: dim_of(rw, first, each) if (size := joined[each]) is None else rw.value(size)
        for each in dynamic
        if each != concat.dim
    }
    if concat.dim in dynamic:
        sizes[concat.dim] = rw.value(_sum(rw, [dim_of(rw, value, concat.dim) for value in concat.inputs]))
    return sizes.get(axis)


def _sum(rw: Rewriter, terms: list[Index]) -> Index:
    return apply(rw, reduce(add, map(dim, range(len(terms)))), terms)
