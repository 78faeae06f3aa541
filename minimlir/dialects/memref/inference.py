"""The type that a view of a strided memref must have."""

from collections.abc import Collection, Sequence
from functools import lru_cache

from minimlir.dialects.shaped import Groups, collapsed_shape, has_identity_layout, without_axes
from minimlir.ir import MemRefType, Mixed, Size, StridedLayout, static_parts
from minimlir.ir.layouts import as_stored, plus, times
from minimlir.ir.types import Shape


def layout_of(type: MemRefType) -> StridedLayout:
    """The strides and offset of a type that is known to have them."""
    layout = type.strided
    assert layout is not None, f"{type} has no strides"
    return layout


def strided_type(
    like: MemRefType, shape: Sequence[Size], strides: Sequence[Size], offset: Size
) -> MemRefType:
    """A type with the element and memory space of `like`."""
    layout = StridedLayout(tuple(map(as_stored, strides)), as_stored(offset))
    return MemRefType(tuple(shape), like.element, layout, like.memory_space)


def subview_type(
    source: MemRefType, offsets: Mixed, sizes: Mixed, strides: Mixed, dropped: Collection[int] = ()
) -> MemRefType:
    """The type of this window, less the unit axes in `dropped`."""
    return _subview_type(
        source, static_parts(offsets), static_parts(sizes), static_parts(strides), frozenset(dropped)
    )


@lru_cache(maxsize=1 << 10)
def _subview_type(
    source: MemRefType, offsets: Shape, sizes: Shape, strides: Shape, dropped: frozenset[int]
) -> MemRefType:
    layout = layout_of(source)
    offset = layout.offset
    for start, stride in zip(offsets, layout.strides):
        offset = plus(offset, times(start, stride))
    steps = list(map(times, layout.strides, strides))
    return strided_type(source, without_axes(sizes, dropped), without_axes(steps, dropped), offset)


def transposed_type(source: MemRefType, order: Sequence[int]) -> MemRefType:
    layout = layout_of(source)
    shape, strides = [source.shape[axis] for axis in order], [layout.strides[axis] for axis in order]
    return strided_type(source, shape, strides, layout.offset)


def expanded_type(source: MemRefType, groups: Groups, shape: Sequence[Size]) -> MemRefType:
    if has_identity_layout(source):
        return source.replace(shape=tuple(shape), layout=None)
    layout = layout_of(source)
    strides: list[Size] = [1] * len(shape)
    for group, stride in zip(groups, layout.strides):
        for axis in reversed(group):
            strides[axis] = stride
            stride = times(stride, shape[axis])
    return strided_type(source, shape, strides, layout.offset)


def collapsed_type(source: MemRefType, groups: Groups) -> MemRefType | None:
    """`None` if the type shows a gap between the axes of a group."""
    shape = collapsed_shape(source.shape, groups)
    if has_identity_layout(source):
        return source.replace(shape=tuple(shape), layout=None)
    if any(has_gap(source, group) for group in groups):
        return None
    return strided_type(source, shape, [_merged_stride(source, g) for g in groups], layout_of(source).offset)


def innermost_long_axis(shape: Sequence[Size], group: Sequence[int]) -> int:
    """The last axis of the group that is no unit axis, or else its first."""
    return next((axis for axis in reversed(group) if shape[axis] != 1), group[0])


def _merged_stride(source: MemRefType, group: Sequence[int]) -> Size:
    axis = innermost_long_axis(source.shape, group)
    # An axis of dynamic size may turn out to be a unit axis, and then the stride is that of another.
    return None if source.shape[axis] is None and axis != group[0] else layout_of(source).strides[axis]


def has_gap(source: MemRefType, group: Sequence[int]) -> bool:
    """Whether a stride is known not to span the later axes of the group. Unit axes never matter."""
    strides, span = layout_of(source).strides, _merged_stride(source, group)
    for axis in reversed(group):
        size = source.shape[axis]
        if size != 1 and None not in (span, strides[axis]) and span != strides[axis]:
            return True
        span = times(span, size)
    return False
