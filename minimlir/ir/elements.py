"""Attributes that hold many numbers."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from minimlir.ir.attributes import ArrayAttr, FloatAttr, IntegerAttr, integer_text, wrap
from minimlir.ir.caching import cached_property
from minimlir.ir.errors import IRError
from minimlir.ir.interned import Attribute, Show, Type
from minimlir.ir.packing import pack, unpack
from minimlir.ir.strings import bare_or_quoted, quoted
from minimlir.ir.types import I1, ComplexType, FloatType, ShapedType, bit_width

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

HEX_ABOVE = 100
"""A constant with more elements than this is printed as a hex string."""

MAX_FOLDED_ELEMENTS = 1 << 20
"""No rewrite spells out a constant with more elements than this; splats have no limit."""


class ElementsAttr(Attribute):
    """The value of a whole tensor or vector."""

    type: ShapedType


class DenseAttr(ElementsAttr):
    """Numbers in row-major order. A number is an integer's value or a float's bits."""

    data: bytes
    """Little-endian, whole bytes for each number. A splat holds one element."""

    @staticmethod
    def of(type: ShapedType, numbers: Sequence[int]) -> DenseAttr:
        """From all the elements, or from one for a splat; a complex element is two numbers."""
        return DenseAttr(type, pack(numbers, bit_width(_number_type(type))))

    @staticmethod
    def of_attributes(type: ShapedType, elements: Sequence[Attribute]) -> DenseAttr:
        """From scalar attributes: all the elements, or one for a splat."""
        return DenseAttr.of(type, [number for element in elements for number in _numbers_in(element)])

    @staticmethod
    def from_numpy(array: ArrayLike, type: ShapedType | None = None) -> DenseAttr:
        """A tensor of the array's shape and element type, or the same numbers in `type`."""
        from minimlir.ir.arrays import from_numpy

        return from_numpy(array, type)

    def to_numpy(self) -> NDArray[Any]:
        """A read-only array. Elements that NumPy lacks, such as `bf16` or `i4`, are widened."""
        from minimlir.ir.arrays import to_numpy

        return to_numpy(self)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        array = self.to_numpy()
        return array.astype(dtype or array.dtype, copy=bool(copy))

    @classmethod
    def normalize(cls, *fields: Any) -> tuple[Any, ...]:
        type, data = fields
        size, count = element_byte_size(type), type.element_count
        if len(data) not in (size, size * count):
            raise IRError(f"the data is not the size of one element or of all elements of '{type}'")
        return type, data[:size] if data.startswith(memoryview(data)[size:]) else data

    @cached_property
    def is_splat(self) -> bool:
        return len(self.data) == element_byte_size(self.type)

    @cached_property
    def stored(self) -> tuple[int, ...]:
        """The numbers in `data`: those of one element for a splat."""
        kind = _number_type(self.type)
        width = bit_width(kind)
        if isinstance(kind, FloatType):
            return unpack(self.data, _byte_size(width))
        if width == 8 * _byte_size(width):
            return unpack(self.data, width // 8, is_signed=wrap(-1, kind) < 0)
        raw = unpack(self.data, _byte_size(width))
        return tuple(map({number: wrap(number, kind) for number in set(raw)}.__getitem__, raw))

    @property
    def numbers(self) -> tuple[int, ...]:
        """The numbers of every element, those of a splat repeated: check the element count first."""
        return self.stored * self.type.element_count if self.is_splat else self.stored

    def element(self, position: int) -> Attribute:
        """The scalar at a row-major position; a complex one is an array of its two parts."""
        kind, size = _number_type(self.type), element_byte_size(self.type)
        data = self.data if self.is_splat else self.data[position * size : (position + 1) * size]
        if kind is self.type.element:
            return scalar_attribute(int.from_bytes(data, "little"), kind)
        halves = data[: size // 2], data[size // 2 :]
        return ArrayAttr(tuple([scalar_attribute(int.from_bytes(half, "little"), kind) for half in halves]))

    def packed(self) -> bytes:
        """The data as MLIR holds it: an element of one bit takes one bit, and fills the byte of a splat."""
        if bit_width(self.type) != 1 or not self.data:
            return self.data
        return bytes([0xFF * self.data[0]]) if self.is_splat else _packed(self.data)

    def spell(self, show: Show, hex_above: int | None = HEX_ABOVE) -> str:
        return f"dense<{self.literal(hex_above)}> : {show(self.type)}"

    def literal(self, hex_above: int | None = HEX_ABOVE) -> str:
        if not self.is_splat and hex_above is not None and self.type.element_count > hex_above:
            return f'"0x{self.packed().hex().upper()}"'
        kind = _number_type(self.type)
        spell = number_speller(kind)
        texts = list(map({number: spell(number) for number in set(self.stored)}.__getitem__, self.stored))
        if kind is not self.type.element:
            texts = [f"({real},{imaginary})" for real, imaginary in zip(texts[::2], texts[1::2])]
        return _nested(texts, self.type)


class DenseStringAttr(ElementsAttr):
    strings: tuple[str, ...]

    @classmethod
    def normalize(cls, *fields: Any) -> tuple[Any, ...]:
        type, strings = fields
        return type, strings[:1] if len(set(strings)) == 1 else strings

    def literal(self) -> str:
        return _nested(list(map(quoted, self.strings)), self.type)

    def spell(self, show: Show) -> str:
        return f"dense<{self.literal()}> : {show(self.type)}"


class SparseAttr(ElementsAttr):
    """Zeros, but for `values` at `indices`."""

    indices: DenseAttr
    values: DenseAttr | DenseStringAttr

    def spell(self, show: Show, hex_above: int | None = HEX_ABOVE) -> str:
        count, values = self.indices.type.static_shape[0], self.values
        indices = self.indices.literal(None)
        if not self.type.rank or (self.indices.is_splat and count > 1):  # A lone number reads as one index.
            index = f"[{', '.join([indices] * self.type.rank)}]" if self.indices.type.rank > 1 else indices
            indices = f"[{', '.join([index] * count)}]"
        parts = (
            f"{indices}, {values.literal(hex_above) if isinstance(values, DenseAttr) else values.literal()}"
        )
        return f"sparse<{parts if count else ''}> : {show(self.type)}"


class ResourceAttr(ElementsAttr):
    """Elements whose bytes are in the `{-# #-}` section of the file."""

    key: str

    def spell(self, show: Show) -> str:
        return f"dense_resource<{bare_or_quoted(self.key)}> : {show(self.type)}"


class DenseArrayAttr(Attribute):
    """`array<i64: 1, 2>`; floats are held as their bits."""

    element: Type
    numbers: tuple[int, ...]

    def spell(self, show: Show) -> str:
        numbers = ", ".join(map(number_speller(self.element), self.numbers))
        return f"array<{show(self.element)}{': ' if numbers else ''}{numbers}>"


def scalar_attribute(number: int, type: Type) -> IntegerAttr | FloatAttr:
    """The constant with this integer value or these float bits."""
    return FloatAttr(number, type) if isinstance(type, FloatType) else IntegerAttr(number, type)


def filled_attribute(number: int, type: Type) -> Attribute:
    """`number` as a scalar, or as a splat if `type` has a shape."""
    return DenseAttr.of(type, [number]) if isinstance(type, ShapedType) else scalar_attribute(number, type)


def number_speller(type: Type) -> Callable[[int], str]:
    if isinstance(type, FloatType):
        return type.format.spell
    spelled_as = I1 if bit_width(type) == 1 else type
    return lambda number: integer_text(number, spelled_as)


def element_byte_size(type: ShapedType) -> int:
    kind = _number_type(type)
    return _byte_size(bit_width(kind)) * (1 if kind is type.element else 2)


def _number_type(type: ShapedType) -> Type:
    return type.element.element if isinstance(type.element, ComplexType) else type.element


def _byte_size(width: int) -> int:
    return max(1, (width + 7) // 8)


def _numbers_in(scalar: Attribute) -> list[int]:
    if isinstance(scalar, ArrayAttr):
        return [number for part in scalar.elements for number in _numbers_in(part)]
    assert isinstance(scalar, (IntegerAttr, FloatAttr)), f"{scalar} is no number"
    return [scalar.bits if isinstance(scalar, FloatAttr) else scalar.value]


def _packed(flags: bytes) -> bytes:
    """One bit for each flag, the first one lowest."""
    digits = flags[::-1].translate(bytes.maketrans(b"\0\1", b"01"))
    return int(digits, 2).to_bytes((len(flags) + 7) // 8, "little")


def _nested(texts: list[str], type: ShapedType) -> str:
    if len(texts) > 1:
        for size in reversed(type.static_shape):
            texts = [f"[{', '.join(texts[at : at + size])}]" for at in range(0, len(texts), size)]
    return "".join(texts)
