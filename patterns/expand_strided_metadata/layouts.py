"""The offset, sizes and strides of a view, computed from those of its source."""

from collections.abc import Sequence
from math import prod

from minimlir.dialects import arith, memref
from minimlir.dialects.shaped import without_axes
from minimlir.ir import Index, Value
from minimlir.ir.affine import symbol
from minimlir.rewrite import Rewriter

from ..affine.compose import apply, product
from ..memref.metadata import Metadata, known_metadata

View = memref.SubView | memref.ExpandShape | memref.CollapseShape


def take_apart(rw: Rewriter, view: View) -> tuple[Value, Metadata]:
    """The base of the view, and the rest of its parts."""
    parts = rw.insert(memref.ExtractStridedMetadata(view.source))
    source = known_metadata(parts)
    if isinstance(view, memref.SubView):
        return parts.base_buffer, _of_subview(rw, view, source)
    if isinstance(view, memref.ExpandShape):
        return parts.base_buffer, _of_expansion(rw, view, source)
    return parts.base_buffer, _of_collapse(rw, view, source)


def _of_subview(rw: Rewriter, view: memref.SubView, source: Metadata) -> Metadata:
    strides = [product(rw, pair) for pair in zip(view.strides, source.strides)]
    total, terms = symbol(0), [source.offset]
    for pair in zip(view.offsets, source.strides):
        total += symbol(len(terms)) * symbol(len(terms) + 1)
        terms += pair
    dropped = view.dropped_axes
    return Metadata(
        apply(rw, total, terms), without_axes(view.sizes, dropped), without_axes(strides, dropped)
    )


def _of_expansion(rw: Rewriter, view: memref.ExpandShape, source: Metadata) -> Metadata:
    shape, given = view.result.type.shape, view.output_shape
    if not view.groups:
        return Metadata(source.offset, given, [1] * len(shape))
    sizes: list[Index] = []
    strides: list[Index] = []
    for group, size, stride in zip(view.groups, source.sizes, source.strides):
        parts = [shape[axis] for axis in group]
        if parts.count(None) == 1 and 0 not in parts:
            split, steps = _split_by_quotient(rw, parts, size, stride)
        else:
            split = [given[axis] for axis in group]
            steps = [product(rw, [stride, *split[axis + 1 :]]) for axis in range(len(group))]
        sizes += split
        strides += steps
    return Metadata(source.offset, sizes, strides)


def _split_by_quotient(
    rw: Rewriter, parts: Sequence[int | None], size: Index, stride: Index
) -> tuple[list[Index], list[Index]]:
    """The sizes and strides of a group with one dynamic axis, which takes what the others leave."""
    known, dynamic = [part or 1 for part in parts], parts.index(None)
    sizes: list[Index] = list(known)
    sizes[dynamic] = apply(rw, symbol(0).floordiv(prod(known)), [size])
    strides: list[Index] = []
    for axis in range(len(parts)):
        inside = prod(known[axis + 1 :])
        if axis < dynamic:
            strides.append(apply(rw, (symbol(0) * inside).floordiv(prod(known)) * symbol(1), [size, stride]))
        else:
            strides.append(product(rw, [stride, inside]))
    return sizes, strides


def _of_collapse(rw: Rewriter, view: memref.CollapseShape, source: Metadata) -> Metadata:
    sizes: list[Index] = []
    strides: list[Index] = []
    for group, told in zip(view.groups, memref.layout_of(view.result.type).strides):
        sizes.append(product(rw, [source.sizes[axis] for axis in group]))
        strides.append(_merged_stride(rw, view, group, source) if told is None else told)
    return Metadata(source.offset, sizes, strides)


def _merged_stride(rw: Rewriter, view: memref.CollapseShape, group: Sequence[int], source: Metadata) -> Index:
    """The stride of the last axis of the group whose size is not 1 at run time."""
    type = view.source.type
    long = [axis for axis in group if type.shape[axis] != 1] or [group[0]]
    if type.layout is None:
        return source.strides[long[-1]]
    first = max([position for position, axis in enumerate(long) if type.shape[axis] is not None], default=0)
    stride = source.strides[long[first]]
    for axis in long[first + 1 :]:
        is_unit = rw.insert(arith.CmpI("eq", rw.value(source.sizes[axis]), rw.value(1))).result
        stride = rw.folded_index(arith.Select(is_unit, rw.value(stride), rw.value(source.strides[axis])))
    return stride
