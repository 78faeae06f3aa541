"""Ops that stand for several nests of loops: softmax, and the steps of a Winograd convolution."""

from typing import ClassVar, Final

from minimlir.dialects.linalg.structured import ARRAY, shape_of, updated_types
from minimlir.dialects.shaped import DestinationStyle
from minimlir.ir import (
    I32,
    IRError,
    MemRefType,
    Result,
    Results,
    Size,
    TensorType,
    Value,
    element_type,
    operand,
    prop,
    same_as,
)
from minimlir.ir.codecs import INT64, Numbered
from minimlir.ir.layouts import size_text
from minimlir.ir.traits import READS, WRITES
from minimlir.ir.types import Shape, compatible_shapes
from minimlir.syntax import Draft

_TILE_AND_FILTER: Final = {"F_2_3": (2, 3), "F_4_3": (4, 3), "F_2_5": (2, 5)}


class Aggregate(DestinationStyle):
    """It computes `dest` from `source`."""

    source: Value = operand(ARRAY)
    dest: Value = operand(ARRAY)

    def verify(self) -> None:
        source, dest = self.source.type, self.dest.type
        if element_type(source) is not element_type(dest):
            raise IRError(f"expects one element type, found '{source}' and '{dest}'")

    def require_dest(self, wanted: Shape) -> None:
        if not compatible_shapes(wanted, shape_of(self.dest)):
            sizes = ", ".join(map(size_text, wanted))
            raise IRError(f"expects an init of shape [{sizes}], found '{self.dest.type}'")


class Softmax(Aggregate, name="linalg.softmax"):
    """The exponential of each element, divided by the sum of those along one dimension."""

    dimension: int = prop(INT64)
    tensors = Results(type=updated_types)

    syntax = (
        "{attrs} dimension({dimension}) ins({source} : {source.type}) outs({dest} : {dest.type}) "
        "{?-> {tensors.type}?}"
    )

    @classmethod
    def finish_reading(cls, draft: Draft) -> None:
        draft.fields.setdefault("tensors", [])

    def effects(self) -> int:
        if isinstance(self.dest.type, MemRefType):
            return READS | WRITES
        return READS if isinstance(self.source.type, MemRefType) else 0

    def verify(self) -> None:
        super().verify()
        shape = shape_of(self.source)
        self.require_dest(shape)
        if not 0 <= self.dimension < len(shape):
            raise IRError(f"expects an axis of '{self.source.type}', found {self.dimension}")


class Winograd(Aggregate):
    """`fmr` names F(m, r): tiles of m outputs, for a filter of size r. An axis of size 1 is left alone."""

    source: Value[TensorType]
    dest: Value[TensorType]
    fmr: str = prop(Numbered(list(_TILE_AND_FILTER), I32))
    result = Result(TensorType, type=same_as("dest"))

    syntax = "{attrs} fmr({fmr}) ins({source} : {source.type}) outs({dest} : {dest.type}) -> {result.type}"
    source_rank: ClassVar[int] = 4

    def transformed(self, shape: Shape, m: int, r: int) -> Shape:
        raise NotImplementedError

    def verify(self) -> None:
        super().verify()
        if self.source.type.rank != self.source_rank:
            raise IRError(f"expects an input of rank {self.source_rank}, found '{self.source.type}'")
        self.require_dest(self.transformed(self.source.type.shape, *_TILE_AND_FILTER[self.fmr]))


class WinogradFilterTransform(Winograd, name="linalg.winograd_filter_transform"):
    """The filter of a Winograd convolution, transformed."""

    def transformed(self, shape: Shape, m: int, r: int) -> Shape:
        filters, height, width, channels = shape
        if (height, width) not in [(r, r), (r, 1), (1, r)]:
            raise IRError(f"expects a filter of {r}x{r}, {r}x1 or 1x{r}, found '{self.source.type}'")
        return (*[m + r - 1 if size == r else 1 for size in (height, width)], channels, filters)


class WinogradInputTransform(Winograd, name="linalg.winograd_input_transform"):
    """The image of a Winograd convolution, cut into tiles that are transformed."""

    def transformed(self, shape: Shape, m: int, r: int) -> Shape:
        batch, height, width, channels = shape
        extents: list[Size] = []
        counts: list[Size] = []
        for size, given in zip((height, width), [*self.dest.type.shape, None, None]):
            is_tiled = size is None or given != 1
            extents.append(m + r - 1 if is_tiled else 1)
            counts.append(None if size is None else (size - r + 1) // m if is_tiled else size)
        return (*extents, *counts, batch, channels)


class WinogradOutputTransform(Winograd, name="linalg.winograd_output_transform"):
    """The result of a Winograd convolution, from its transformed tiles."""

    source_rank = 6

    def transformed(self, shape: Shape, m: int, r: int) -> Shape:
        sizes: list[Size] = []
        for extent, count in zip(shape[:2], shape[2:4]):
            if extent is None or count is None:
                sizes.append(None)
            elif extent in (1, m + r - 1):
                sizes.append(count if extent == 1 else count * m)
            else:
                raise IRError(f"expects tiles of size {m + r - 1} or 1, found '{self.source.type}'")
        return (shape[4], *sizes, shape[5])
