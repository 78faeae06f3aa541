"""Cutting a tensor into tiles, and putting it together again."""

from collections.abc import Sequence
from typing import TypeVar

from minimlir.dialects.shaped import DestinationStyle
from minimlir.dialects.shaped.speculation import NeedsFittingSizes
from minimlir.ir import (
    Index,
    IRError,
    MemRefType,
    Mixed,
    OptionalResult,
    Size,
    TensorType,
    Value,
    constant_int,
    element_of,
    mixed,
    operand,
    prop,
    static_parts,
)
from minimlir.ir.codecs import INT64_ARRAY
from minimlir.ir.layouts import size_text
from minimlir.ir.traits import READS, WRITES, Pure
from minimlir.ir.types import Shape, compatible_shapes
from minimlir.syntax import Draft, Writer

T = TypeVar("T")


class _Operands(DestinationStyle):
    """Two tensors, or, after MLIR 22, two memrefs."""

    source: Value[TensorType | MemRefType]
    dest: Value[TensorType | MemRefType]


def _tensor_of_dest(op: _Operands) -> TensorType | None:
    return op.dest.type if isinstance(op.dest.type, TensorType) else None


class Relayout(_Operands, NeedsFittingSizes, traits=[Pure]):
    """The packed form has an outer axis for each plain axis, and then an inner axis for each tiled one."""

    inner_dims_pos: tuple[int, ...] = prop(INT64_ARRAY)
    inner_tiles: Mixed = mixed("static_inner_tiles")
    outer_dims_perm: tuple[int, ...] | None = prop(INT64_ARRAY, default=None)

    @property
    def plain_type(self) -> TensorType | MemRefType:
        raise NotImplementedError

    @property
    def packed_type(self) -> TensorType | MemRefType:
        raise NotImplementedError

    @property
    def outer_order(self) -> Sequence[int]:
        """The plain axis behind each outer axis."""
        return self.outer_dims_perm or range(self.plain_type.rank)

    @property
    def tile_of_axis(self) -> dict[int, Index]:
        return dict(zip(self.inner_dims_pos, self.inner_tiles))

    def in_plain_order(self, packed: Sequence[T]) -> list[T]:
        """From a list with an item for each packed axis, the item of each plain axis."""
        order = self.outer_order
        return [packed[order.index(axis)] for axis in range(len(order))]

    def packed_shape(self, plain: Shape) -> Shape:
        """As far as the types and the static tile sizes tell it."""
        outer, tiles = list(plain), static_parts(self.inner_tiles)
        for axis, tile in zip(self.inner_dims_pos, tiles):
            size = plain[axis]
            outer[axis] = None if size is None or tile is None else -(-size // tile)
        return (*[outer[axis] for axis in self.outer_order], *tiles)

    @classmethod
    def read_outer_order(cls, draft: Draft, order: list[int] | None) -> None:
        if order is not None:
            draft["outer_dims_perm"] = order

    def write_outer_order(self, out: Writer) -> str:
        return f"outer_dims_perm = {list(self.outer_dims_perm)}" if self.outer_dims_perm else ""

    def effects(self) -> int:
        return 0 if self.results else READS | WRITES

    def is_speculatable(self) -> bool:
        return bool(self.results) and super().is_speculatable()

    def verify(self) -> None:
        if type(self.source.type) is not type(self.dest.type):
            raise IRError("expects two tensors or two memrefs")
        plain, packed, axes = self.plain_type, self.packed_type, self.inner_dims_pos
        tiles = static_parts(self.inner_tiles)
        if any(tile is not None and tile <= 0 for tile in tiles):
            raise IRError(f"expects positive tile sizes, found {_sizes_text(tiles)}")
        if len(set(axes) & set(range(plain.rank))) != len(axes):
            raise IRError(f"expects 'inner_dims_pos' to list distinct axes of '{plain}', found {list(axes)}")
        if sorted(self.outer_order) != list(range(plain.rank)):
            found = list(self.outer_order)
            raise IRError(f"expects 'outer_dims_perm' to permute the axes of '{plain}', found {found}")
        if len(tiles) != len(axes):
            raise IRError(f"expects a tile size for each of the axes {list(axes)}, found {len(tiles)}")
        wanted = self.packed_shape(plain.shape)
        if not compatible_shapes(wanted, packed.shape) or packed.shape[plain.rank :] != tiles:
            raise IRError(
                f"expects '{plain}' to be packed in the shape {_sizes_text(wanted)}, found '{packed}'"
            )

    def verify_in_context(self) -> None:
        if any(constant_int(tile) == 0 for tile in self.inner_tiles):
            raise IRError("expects positive tile sizes, found the constant 0")


def _sizes_text(sizes: Sequence[Size]) -> str:
    return f"[{', '.join(map(size_text, sizes))}]"


_TILING = (
    "{outer_order(outer_dims_perm)} inner_dims_pos = {inner_dims_pos} inner_tiles = [{inner_tiles}] "
    "into {dest} {attrs} : {source.type} -> {dest.type}"
)


class _Padded(_Operands):
    """As the last base of a class, it puts `padding_value` before the tile sizes."""

    padding_value: Value | None = operand(type=element_of("source"), default=None, kw_only=True)


class Pack(Relayout, _Padded, name="linalg.pack"):
    """Cuts `source` into tiles. Without `padding_value`, the tile sizes must divide the shape."""

    result = OptionalResult(TensorType, type=_tensor_of_dest, name="pack")

    syntax = "{source} {?padding_value({padding_value} : {padding_value.type})?} " + _TILING

    @property
    def plain_type(self) -> TensorType | MemRefType:
        return self.source.type

    @property
    def packed_type(self) -> TensorType | MemRefType:
        return self.dest.type

    def uneven_axis(self, plain: Shape, packed: Shape) -> int | None:
        """An axis whose last tile is known to be incomplete, if the op had these shapes."""
        counts = self.in_plain_order(packed)
        for axis, tile in self.tile_of_axis.items():
            size, divisor = plain[axis], constant_int(tile) or counts[axis]
            if size and divisor and size % divisor:
                return axis
        return None

    def verify_in_context(self) -> None:
        super().verify_in_context()
        axis = self.uneven_axis(self.plain_type.shape, self.packed_type.shape)
        if axis is not None and self.padding_value is None:
            raise IRError(
                f"needs a 'padding_value', as the tiles do not divide axis {axis} of '{self.plain_type}'"
            )


class Unpack(Relayout, name="linalg.unpack"):
    """Joins the tiles of `source`, and drops the elements that lie outside the shape of `dest`."""

    result = OptionalResult(TensorType, type=_tensor_of_dest, name="unpack")

    syntax = "{source} " + _TILING

    @property
    def plain_type(self) -> TensorType | MemRefType:
        return self.dest.type

    @property
    def packed_type(self) -> TensorType | MemRefType:
        return self.source.type
