"""Ops on a box of elements inside a vector."""

from collections.abc import Sequence
from typing import Any

from minimlir.dialects.vector.shapes import HAS_AXES, require_same_element, unless_given
from minimlir.ir import IRError, Op, Result, Value, VectorType, operand, prop, same_as
from minimlir.ir.codecs import INT64, INT64_ARRAY, ArrayOf
from minimlir.ir.traits import Pure
from minimlir.syntax import Draft, Writer

_INTEGERS = ArrayOf(INT64)

Box = tuple[range, ...]
"""The indices that a slice covers on each axis of the whole vector."""


def _slice_type(op: "ExtractStridedSlice") -> VectorType:
    whole = op.source.type
    return whole.with_shape(op.sizes + whole.shape[len(op.sizes) :])


class _NamedLists(Op):
    """Reads `offsets = [1], strides = [1]` outside the dictionary, as it is written after MLIR 22."""

    @classmethod
    def read_slice_lists(cls, draft: Draft, *lists: list[Any]) -> None:
        for name, *numbers in lists:
            if name not in cls.schema().property_by_key or name in draft:
                raise IRError(f"cannot have the list '{name}' here")
            draft[name] = INT64_ARRAY.read(numbers)

    def write_slice_lists(self, out: Writer) -> str:
        return ""


class ExtractStridedSlice(_NamedLists, name="vector.extract_strided_slice", traits=[Pure]):
    """A slice of a vector. It covers the whole of each dimension that the lists leave out."""

    source: Value[VectorType] = operand(HAS_AXES)
    offsets: tuple[int, ...] = prop(_INTEGERS)
    sizes: tuple[int, ...] = prop(_INTEGERS)
    strides: tuple[int, ...] = prop(_INTEGERS)
    result = Result(VectorType, type=unless_given(_slice_type))

    syntax = "{source} {slice_lists} {attrs} : {source.type} to {result.type}"

    @property
    def box(self) -> Box:
        sizes = self.result.type.shape
        return _box(self.offsets + (0,) * (len(sizes) - len(self.offsets)), sizes)

    def verify(self) -> None:
        whole, counts = self.source.type, (len(self.offsets), len(self.sizes), len(self.strides))
        if len(set(counts)) > 1 or counts[0] > whole.rank:
            raise IRError(
                f"expects equally many offsets, sizes and strides, at most {whole.rank}, "
                f"found {counts[0]}, {counts[1]} and {counts[2]}"
            )
        _require_inside(self.offsets, self.sizes, self.strides, whole)
        if self.result.type is not _slice_type(self):
            raise IRError(f"expects the result type '{_slice_type(self)}', found '{self.result.type}'")
        _require_whole_scalable_axes(self.result.type, whole)


class InsertStridedSlice(_NamedLists, name="vector.insert_strided_slice", traits=[Pure]):
    """`dest` with a slice replaced by `value`, which lies along the trailing dimensions."""

    value: Value[VectorType] = operand(HAS_AXES)
    dest: Value[VectorType] = operand(HAS_AXES)
    offsets: tuple[int, ...] = prop(_INTEGERS)
    strides: tuple[int, ...] = prop(_INTEGERS)
    result = Result(VectorType, type=same_as("dest"))

    syntax = "{value}, {dest} {slice_lists} {attrs} : {value.type} into {dest.type}"

    @property
    def sizes(self) -> tuple[int, ...]:
        """One for each axis of `dest`."""
        shape = self.value.type.shape
        return (1,) * (len(self.offsets) - len(shape)) + shape

    @property
    def box(self) -> Box:
        return _box(self.offsets, self.sizes)

    def verify(self) -> None:
        part, whole = self.value.type, self.dest.type
        require_same_element(part, whole)
        if part.rank > whole.rank:
            raise IRError(f"expects a value with no more axes than '{whole}', found '{part}'")
        if len(self.offsets) != whole.rank:
            raise IRError(f"expects {whole.rank} offsets into '{whole}', found {len(self.offsets)}")
        if len(self.strides) != part.rank:
            raise IRError(f"expects {part.rank} strides for '{part}', found {len(self.strides)}")
        _require_inside(self.offsets, self.sizes, self.strides, whole)
        _require_whole_scalable_axes(part, whole)


def _box(offsets: Sequence[int], sizes: Sequence[int]) -> Box:
    return tuple([range(offset, offset + size) for offset, size in zip(offsets, sizes)])


def _require_inside(
    offsets: Sequence[int], sizes: Sequence[int], strides: Sequence[int], whole: VectorType
) -> None:
    if any(stride != 1 for stride in strides):
        raise IRError(f"expects strides of 1, found {list(strides)}")
    for axis, (offset, size, limit) in enumerate(zip(offsets, sizes, whole.shape)):
        if not 0 <= offset < offset + size <= limit:
            raise IRError(
                f"expects a slice within the {limit} elements of axis {axis}, "
                f"found offset {offset} and size {size}"
            )


def _require_whole_scalable_axes(part: VectorType, whole: VectorType) -> None:
    for inner, outer in zip(reversed(part.axes), reversed(whole.axes)):
        if (inner[1] or outer[1]) and inner != outer:
            raise IRError(f"expects the slice to have the scalable axes of '{whole}' in full, found '{part}'")
