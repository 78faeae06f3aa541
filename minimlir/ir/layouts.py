"""How a memref's indices map to addresses."""

from __future__ import annotations

from collections.abc import Sequence

from minimlir.ir.affine import AffineMap, linear_strides, wrap64
from minimlir.ir.interned import Attribute, Show

Size = int | None


class StridedLayout(Attribute):
    strides: tuple[Size, ...]
    offset: Size = 0

    def spell(self, show: Show) -> str:
        offset = "" if self.offset == 0 else f", offset: {size_text(self.offset)}"
        return f"strided<[{', '.join(map(size_text, self.strides))}]{offset}>"


def size_text(size: Size) -> str:
    return "?" if size is None else str(size)


def times(first: Size, second: Size) -> Size:
    """A product of sizes: unknown if a factor is, unless the other is 0."""
    if first == 0 or second == 0:
        return 0
    return None if first is None or second is None else first * second


def plus(first: Size, second: Size) -> Size:
    return None if first is None or second is None else first + second


def as_stored(number: Size) -> Size:
    """A stride or offset as a type holds it: in 64 bits, whose lowest number means unknown."""
    wrapped = None if number is None else wrap64(number)
    return None if wrapped == -(1 << 63) else wrapped


def row_major_strides(shape: Sequence[Size]) -> tuple[Size, ...]:
    """The strides of the identity layout. As in MLIR, those outside an empty axis are unknown."""
    strides: list[Size] = []
    stride: Size = 1
    for size in reversed(shape):
        strides.append(stride)
        stride = stride * size if stride and size else None
    return tuple(reversed(strides))


def strides_of_map(layout: AffineMap) -> StridedLayout | None:
    found = linear_strides(layout)
    return None if found is None else StridedLayout(*found)
