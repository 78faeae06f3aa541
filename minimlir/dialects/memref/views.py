"""Memrefs that show the buffer of another in a new arrangement."""

from collections.abc import Sequence

from minimlir.dialects import shaped
from minimlir.dialects.memref import inference
from minimlir.dialects.memref.checks import (
    BYTES,
    EXTENTS,
    STRIDED,
    any_memref,
    require_dynamic_sizes,
    require_identity_layout,
    require_same_element,
    require_same_space,
)
from minimlir.dialects.shaped.speculation import NeedsFittingSizes
from minimlir.ir import (
    AffineMap,
    AnyMemRefType,
    IndexType,
    IRError,
    MemRefType,
    Mixed,
    Op,
    Result,
    Size,
    Value,
    operand,
    prop,
    static_parts,
)
from minimlir.ir.layouts import size_text
from minimlir.ir.traits import Pure, Reads
from minimlir.syntax import Draft, Writer


class SubView(shaped.Extraction, name="memref.subview", traits=[Pure]):
    """A view of the slice that has the given offset, size and stride in each dimension."""

    source: Value[MemRefType] = operand(STRIDED)
    result = Result(MemRefType, name="subview")

    def part_type_for(self, offsets: Mixed, sizes: Mixed, strides: Mixed) -> MemRefType:
        return inference.subview_type(self.source.type, offsets, sizes, strides, self.dropped_axes)

    def verify(self) -> None:
        source, result = self.source.type, self.result.type
        require_same_space(source, result)
        self.verify_slice()
        wanted = self.part_type_for(self.offsets, self.sizes, self.strides)
        if result.strided is not wanted.strided:
            raise IRError(f"expects the layout of '{wanted}', found '{result}'")


class ReinterpretCast(shaped.Window, shaped.Sourced, name="memref.reinterpret_cast", traits=[Pure]):
    """A new offset, sizes and strides for a buffer. The offset replaces that of the source."""

    source: Value[AnyMemRefType]
    result = Result(MemRefType, where=STRIDED, name="reinterpret_cast")

    syntax = (
        "{source} to offset: [{offsets}], sizes: [{sizes}], strides: [{strides}] {attrs}"
        " : {source.type} to {result.type}"
    )

    def verify(self) -> None:
        source, result = self.source.type, self.result.type
        self.verify_window(1, result.rank)
        require_same_space(source, result)
        require_same_element(source, result)
        layout = inference.layout_of(result)
        _require_stated("size", result, result.shape, self.sizes)
        _require_stated("offset", result, [layout.offset], self.offsets)
        _require_stated("stride", result, layout.strides, self.strides)


def _require_stated(noun: str, type: MemRefType, known: Sequence[Size], items: Mixed) -> None:
    """What the type knows must stand in the op's list as an integer."""
    for wanted, found in zip(known, static_parts(items)):
        if wanted is not None and wanted != found:
            raise IRError(f"expects the {noun} {wanted}, as in '{type}', found {size_text(found)}")


class CollapseShape(shaped.CollapseShape, name="memref.collapse_shape"):
    """Merges each group of dimensions into one. The dimensions of a group must be contiguous."""

    source: Value[MemRefType] = operand(STRIDED)
    result = Result(MemRefType, where=STRIDED, name="collapse_shape")

    def verify(self) -> None:
        super().verify()
        source = self.source.type
        wanted = inference.collapsed_type(source, self.groups)
        if wanted is None:
            group = next(group for group in self.groups if inference.has_gap(source, group))
            raise IRError(f"cannot merge the non-contiguous axes {list(group)} of '{source}'")
        _require_result(wanted, self.result.type)


class ExpandShape(shaped.ExpandShape, name="memref.expand_shape"):
    """Splits each dimension into a group of dimensions."""

    source: Value[MemRefType] = operand(STRIDED)
    result = Result(MemRefType, where=STRIDED, name="expand_shape")

    def verify(self) -> None:
        super().verify()
        result = self.result.type
        _require_result(inference.expanded_type(self.source.type, self.groups, result.shape), result)
        _require_stated("output size", result, result.shape, self.output_shape)


def _require_result(wanted: MemRefType, found: MemRefType) -> None:
    if found is not wanted:
        raise IRError(f"expects the result type '{wanted}', found '{found}'")


class Reshape(Op, name="memref.reshape", traits=[Reads]):
    """A view of a contiguous memref, with the shape that another memref holds."""

    source: Value[AnyMemRefType]
    shape: Value[MemRefType] = operand(EXTENTS)
    result = any_memref(name="reshape")

    syntax = "{source}({shape}) {attrs} : ({source.type}, {shape.type}) -> {result.type}"

    def verify(self) -> None:
        source, shape, result = self.source.type, self.shape.type, self.result.type
        require_same_element(source, result)
        require_identity_layout(source, result)
        if isinstance(result, MemRefType) and shape.shape != (result.rank,):
            raise IRError(f"expects a shape of {result.rank} sizes for '{result}', found '{shape}'")


class Transpose(Op, name="memref.transpose", traits=[Pure]):
    """The same elements with the dimensions in another order; only the strides change."""

    source: Value[MemRefType] = operand(STRIDED)
    permutation: AffineMap = prop()
    result = Result(MemRefType, where=STRIDED, name="transpose")

    syntax = "{source} {axis_order(permutation)} {attrs} : {source.type} to {result.type}"

    @property
    def order(self) -> list[int]:
        """For each axis of the result, that of the source."""
        return [axis for axis in self.permutation.dim_positions if axis is not None]

    @classmethod
    def read_axis_order(cls, draft: Draft, axes: list[str], order: list[str]) -> None:
        if len(set(axes)) != len(axes) or not set(order) <= set(axes):
            raise IRError(
                f"expects a permutation of distinct names, found ({', '.join(axes)}) -> ({', '.join(order)})"
            )
        draft["permutation"] = AffineMap.selecting(len(axes), map(axes.index, order))

    def write_axis_order(self, out: Writer) -> str:
        return self.permutation.body

    def verify(self) -> None:
        source, result = self.source.type, self.result.type
        if not self.permutation.is_permutation or self.permutation.num_dims != source.rank:
            raise IRError(f"expects a permutation of the axes of '{source}', found {self.permutation.body}")
        wanted = inference.transposed_type(source, self.order)
        if result.replace(layout=result.strided) is not wanted:
            raise IRError(f"expects the result type '{wanted}', found '{result}'")


class View(Op, NeedsFittingSizes, name="memref.view", traits=[Pure]):
    """Part of a buffer of bytes, as contiguous elements of any type."""

    source: Value[MemRefType] = operand(BYTES)
    byte_shift: Value[IndexType] = operand()
    sizes: Sequence[Value[IndexType]] = ()
    result = Result(MemRefType, name="view")

    syntax = "{source}[{byte_shift}][{sizes}] {attrs} : {source.type} to {result.type}"

    def verify(self) -> None:
        source, result = self.source.type, self.result.type
        require_identity_layout(source, result)
        require_same_space(source, result)
        require_dynamic_sizes(result, len(self.sizes))
