"""Ops that pick a box out of a tensor or memref by offsets, sizes and strides."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import TypeVar

from minimlir.dialects.shaped.basics import Sourced
from minimlir.dialects.shaped.speculation import NeedsFittingSizes
from minimlir.ir import (
    IRError,
    MemRefType,
    Mixed,
    Op,
    Result,
    ShapedType,
    Size,
    mixed,
    same_index,
    static_parts,
)
from minimlir.ir.layouts import as_stored, size_text, times
from minimlir.ir.types import Shape

T = TypeVar("T")


class Window(Op, NeedsFittingSizes):
    """An op with offsets, sizes and strides. List the base that declares the operands before them last."""

    offsets: Mixed = mixed("static_offsets")
    sizes: Mixed = mixed("static_sizes")
    strides: Mixed = mixed("static_strides")

    def has_same_window(self, other: "Window") -> bool:
        pairs = (self.offsets, other.offsets), (self.sizes, other.sizes), (self.strides, other.strides)
        return all(len(mine) == len(theirs) and all(map(same_index, mine, theirs)) for mine, theirs in pairs)

    def verify_window(self, offsets: int, rank: int) -> None:
        """Checks the length of each list, and that no offset or size is negative."""
        lists = ("offset", self.offsets, offsets), ("size", self.sizes, rank), ("stride", self.strides, rank)
        for noun, items, wanted in lists:
            if len(items) != wanted:
                raise IRError(f"expects {wanted} {noun}{'' if wanted == 1 else 's'}, found {len(items)}")
        for noun, items, _ in lists[:2]:
            for item in items:
                if isinstance(item, int) and item < 0:
                    raise IRError(f"expects no negative {noun}, found {item}")


class Slice(Window):
    """A window with one entry for each axis of a whole. The type of the part may leave out unit axes."""

    @property
    def whole_type(self) -> ShapedType:
        """The type that the offsets point into."""
        raise NotImplementedError

    @property
    def part_type(self) -> ShapedType:
        raise NotImplementedError

    @property
    def dropped_axes(self) -> frozenset[int]:
        """The axes of the whole that the part lacks. Ask before changing the op, and keep the answer."""
        found = self.find_dropped_axes()
        assert found is not None, f"the sizes of this {self.name} do not fit '{self.part_type}'"
        return found

    @property
    def kept_axes(self) -> list[int]:
        """For each axis of the part, that of the whole."""
        return without_axes(range(self.whole_type.rank), self.dropped_axes)

    def find_dropped_axes(self) -> frozenset[int] | None:
        """`None` if the sizes do not fit the part, which the verifier refuses."""
        return _dropped_from(
            self.whole_type, self.part_type, static_parts(self.sizes), static_parts(self.strides)
        )

    def verify_slice(self) -> None:
        """Checks the lists, the shape and element of the part, and that it lies within the whole."""
        whole, part = self.whole_type, self.part_type
        self.verify_window(whole.rank, whole.rank)
        if self.find_dropped_axes() is None:
            sizes = ", ".join(map(size_text, static_parts(self.sizes)))
            raise IRError(f"expects a slice of shape [{sizes}], or that less some unit axes, found '{part}'")
        if whole.element is not part.element:
            raise IRError(f"expects a slice with elements of type '{whole.element}', found '{part}'")
        fault = out_of_bounds(whole.shape, self.offsets, self.sizes, self.strides)
        if fault is not None:
            raise IRError(f"expects a slice within '{whole}', but {fault}")


class Extraction(Slice, Sourced):
    """A slice whose result is the part, and whose source is the whole."""

    result = Result(ShapedType)

    syntax = "{source}[{offsets}] [{sizes}] [{strides}] {attrs} : {source.type} to {result.type}"

    @property
    def whole_type(self) -> ShapedType:
        type: ShapedType = self.source.type
        return type

    @property
    def part_type(self) -> ShapedType:
        return self.result.type

    def part_type_for(self, offsets: Mixed, sizes: Mixed, strides: Mixed) -> ShapedType:
        """The type of the result if it had this window, and dropped the same axes."""
        raise NotImplementedError


@lru_cache(maxsize=1 << 10)
def _dropped_from(whole: ShapedType, part: ShapedType, sizes: Shape, steps: Shape) -> frozenset[int] | None:
    if isinstance(whole, MemRefType) and isinstance(part, MemRefType) and whole.strided and part.strided:
        strides = list(map(as_stored, map(times, whole.strided.strides, steps)))
        return dropped_axes(sizes, part.shape, strides, part.strided.strides)
    return dropped_axes(sizes, part.shape)


def dropped_axes(
    sizes: Sequence[Size],
    shape: Sequence[Size],
    strides: Sequence[Size] | None = None,
    kept_strides: Sequence[Size] | None = None,
) -> frozenset[int] | None:
    """The unit axes to take out of `sizes` so that `shape` is left; `None` if there is no way.

    The kept sizes must match in order. Then the strides must, if any choice lets them. Among the
    choices left, the outermost axes go.
    """
    if len(sizes) == len(shape):
        return frozenset() if tuple(sizes) == tuple(shape) else None
    if strides is not None and kept_strides is not None:
        found = _match_from_inside(sizes, list(zip(sizes, strides)), list(zip(shape, kept_strides)))
        if found is not None:
            return found
    return _match_from_inside(sizes, sizes, shape)


def _match_from_inside(sizes: Sequence[Size], axes: Sequence[T], kept: Sequence[T]) -> frozenset[int] | None:
    left, dropped = len(kept), []
    for axis in reversed(range(len(axes))):
        if left and axes[axis] == kept[left - 1]:
            left -= 1
        elif sizes[axis] == 1:
            dropped.append(axis)
        else:
            return None
    return None if left else frozenset(dropped)


def without_axes(items: Sequence[T], axes: Collection[int]) -> list[T]:
    return [item for axis, item in enumerate(items) if axis not in axes]


def out_of_bounds(shape: Sequence[Size], offsets: Mixed, sizes: Mixed, strides: Mixed) -> str | None:
    """How the integers in these lists lead out of `shape`, if they do."""
    for axis, (limit, offset, size, stride) in enumerate(zip(shape, offsets, sizes, strides)):
        if limit is None or not isinstance(offset, int):
            continue
        if offset >= limit:
            return f"it starts at {offset} on axis {axis}, which has size {limit}"
        if isinstance(size, int) and isinstance(stride, int) and offset + (size - 1) * stride >= limit:
            return f"it reaches {offset + (size - 1) * stride} on axis {axis}, which has size {limit}"
    return None
