"""The builtin types. A size, stride or offset that is known only at run time is `None`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import prod
from typing import Any, Self

from minimlir.ir.affine import AffineMap
from minimlir.ir.caching import cached_property
from minimlir.ir.declared import DialectType as DialectType
from minimlir.ir.errors import IRError
from minimlir.ir.floats import FORMATS, FloatFormat
from minimlir.ir.interned import Attribute, Show, Type
from minimlir.ir.layouts import Size, StridedLayout, row_major_strides, size_text, strides_of_map

Shape = tuple[Size, ...]
MAX_INTEGER_WIDTH = (1 << 24) - 1


class IntegerType(Type):
    width: int
    sign: str = ""
    """Empty for a signless type, else `s` or `u`."""

    @classmethod
    def normalize(cls, *fields: Any) -> tuple[Any, ...]:
        if fields[0] > MAX_INTEGER_WIDTH:
            raise IRError(f"an integer type has at most {MAX_INTEGER_WIDTH} bits")
        return fields

    def spell(self, show: Show) -> str:
        return f"{self.sign}i{self.width}"


class IndexType(Type):
    @property
    def width(self) -> int:
        """Constants are stored and folded at this width."""
        return 64

    def spell(self, show: Show) -> str:
        return "index"


class FloatType(Type):
    name: str

    @classmethod
    def normalize(cls, *fields: Any) -> tuple[Any, ...]:
        if fields[0] not in FORMATS:
            raise IRError(f"there is no float type '{fields[0]}'; there are {', '.join(FORMATS)}")
        return fields

    @cached_property
    def format(self) -> FloatFormat:
        return FORMATS[self.name]

    @property
    def width(self) -> int:
        return self.format.width

    def spell(self, show: Show) -> str:
        return self.name


class NoneType(Type):
    def spell(self, show: Show) -> str:
        return "none"


class ComplexType(Type):
    element: Type

    @classmethod
    def normalize(cls, *fields: Any) -> tuple[Any, ...]:
        _require_element("a complex number", fields[0], (IntegerType, FloatType))
        return fields

    def spell(self, show: Show) -> str:
        return f"complex<{show(self.element)}>"


class TupleType(Type):
    elements: tuple[Type, ...]

    def spell(self, show: Show) -> str:
        return f"tuple<{', '.join(map(show, self.elements))}>"


class FunctionType(Type):
    inputs: tuple[Type, ...]
    results: tuple[Type, ...]

    def spell(self, show: Show) -> str:
        return f"({', '.join(map(show, self.inputs))}) -> {result_types_text(self.results, show)}"


class Container:
    """What vectors, tensors and memrefs, ranked or not, have in common."""

    element: Type

    def with_element(self, element: Type) -> Self:
        assert isinstance(self, Type)
        return self.replace(element=element)


class ShapedType(Container, Type):
    """A vector, a ranked tensor or a ranked memref."""

    shape: Shape
    element: Type

    @cached_property
    def rank(self) -> int:
        return len(self.shape)

    @cached_property
    def is_static(self) -> bool:
        return None not in self.shape

    @property
    def static_shape(self) -> tuple[int, ...]:
        """The shape of a type that `is_static`."""
        assert self.is_static, f"{self} has a dynamic size"
        return self.shape  # type: ignore[return-value]

    @property
    def element_count(self) -> int:
        return prod(self.static_shape)

    @cached_property
    def dynamic_axes(self) -> tuple[int, ...]:
        return tuple([axis for axis, size in enumerate(self.shape) if size is None])

    def with_shape(self, shape: Sequence[Size]) -> Self:
        return self.replace(shape=tuple(shape))

    def _spell_shape(self, show: Show) -> str:
        return "".join([f"{size_text(size)}x" for size in self.shape]) + show(self.element)


class VectorType(ShapedType):
    shape: tuple[int, ...]
    element: Type
    scalable: tuple[bool, ...] = ()
    """One flag for each axis; left out, no axis is scalable."""

    @classmethod
    def normalize(cls, *fields: Any) -> tuple[Any, ...]:
        shape, element, scalable = fields
        if not all(size is not None and size > 0 for size in shape):
            raise IRError("the sizes of a vector must be positive constants")
        _require_element("a vector", element, (IntegerType, IndexType, FloatType, DialectType))
        return shape, element, scalable if any(scalable) else (False,) * len(shape)

    @cached_property
    def is_scalable(self) -> bool:
        return any(self.scalable)

    @cached_property
    def axes(self) -> tuple[tuple[int, bool], ...]:
        """The size of each axis, and whether it is scalable."""
        return tuple(zip(self.shape, self.scalable))

    def with_axes(self, axes: Sequence[tuple[int, bool]]) -> VectorType:
        return VectorType(tuple([size for size, _ in axes]), self.element, tuple([flag for _, flag in axes]))

    def spell(self, show: Show) -> str:
        sizes = "".join([f"[{size}]x" if scalable else f"{size}x" for size, scalable in self.axes])
        return f"vector<{sizes}{show(self.element)}>"


class TensorType(ShapedType):
    encoding: Attribute | None = None

    @classmethod
    def normalize(cls, *fields: Any) -> tuple[Any, ...]:
        _require_sizes(fields[0])
        _require_element("a tensor", fields[1], _TENSOR_ELEMENTS)
        return fields

    def spell(self, show: Show) -> str:
        shape = self._spell_shape(show)
        return f"tensor<{shape}>" if self.encoding is None else f"tensor<{shape}, {show(self.encoding)}>"


class MemRefType(ShapedType):
    layout: StridedLayout | AffineMap | None = None
    """`None` is the identity: contiguous and row-major."""
    memory_space: Attribute | None = None

    @classmethod
    def normalize(cls, *fields: Any) -> tuple[Any, ...]:
        shape, element, layout, memory_space = fields
        _require_sizes(shape)
        _require_element("a memref", element, _MEMREF_ELEMENTS)
        if layout is not None:
            axes = layout.num_dims if isinstance(layout, AffineMap) else len(layout.strides)
            if axes != len(shape):
                raise IRError(f"a memref of rank {len(shape)} cannot have a layout of rank {axes}")
            if isinstance(layout, AffineMap) and layout.is_identity:
                layout = None
        return shape, element, layout, _unless_default(memory_space)

    @cached_property
    def strided(self) -> StridedLayout | None:
        """The layout as strides and an offset, however it is written; `None` if it has no such form."""
        if self.layout is None:
            return StridedLayout(row_major_strides(self.shape), 0)
        return strides_of_map(self.layout) if isinstance(self.layout, AffineMap) else self.layout

    def spell(self, show: Show) -> str:
        shape = self._spell_shape(show)
        layout = "" if self.layout is None else f", {show(self.layout)}"
        return f"memref<{shape}{layout}{_space_text(self.memory_space, show)}>"


class UnrankedTensorType(Container, Type):
    element: Type

    @classmethod
    def normalize(cls, *fields: Any) -> tuple[Any, ...]:
        _require_element("a tensor", fields[0], _TENSOR_ELEMENTS)
        return fields

    def spell(self, show: Show) -> str:
        return f"tensor<*x{show(self.element)}>"


class UnrankedMemRefType(Container, Type):
    element: Type
    memory_space: Attribute | None = None

    @classmethod
    def normalize(cls, *fields: Any) -> tuple[Any, ...]:
        _require_element("a memref", fields[0], _MEMREF_ELEMENTS)
        return fields[0], _unless_default(fields[1])

    def spell(self, show: Show) -> str:
        return f"memref<*x{show(self.element)}{_space_text(self.memory_space, show)}>"


AnyTensorType = TensorType | UnrankedTensorType
AnyMemRefType = MemRefType | UnrankedMemRefType

_TENSOR_ELEMENTS = (IntegerType, IndexType, FloatType, ComplexType, VectorType, DialectType)
_MEMREF_ELEMENTS = (*_TENSOR_ELEMENTS, MemRefType, UnrankedMemRefType)

I1, I8, I16, I32, I64 = (IntegerType(width) for width in (1, 8, 16, 32, 64))
F16, BF16, F32, F64 = (FloatType(name) for name in ("f16", "bf16", "f32", "f64"))
TF32, F80, F128 = (FloatType(name) for name in ("tf32", "f80", "f128"))
F4E2M1FN, F6E2M3FN, F6E3M2FN = (FloatType(name) for name in ("f4E2M1FN", "f6E2M3FN", "f6E3M2FN"))
F8E3M4, F8E4M3, F8E4M3FN, F8E5M2 = (FloatType(f"f8{name}") for name in ("E3M4", "E4M3", "E4M3FN", "E5M2"))
F8E4M3FNUZ, F8E4M3B11FNUZ, F8E5M2FNUZ = (FloatType(f"f8{name}FNUZ") for name in ("E4M3", "E4M3B11", "E5M2"))
F8E8M0FNU = FloatType("f8E8M0FNU")
INDEX = IndexType()


def element_type(type: Type) -> Type:
    """The element of a vector, tensor or memref; any other type itself."""
    return type.element if isinstance(type, Container) else type


def with_element_type(type: Type, element: Type) -> Type:
    """The shape of `type`, if it has one, filled with `element`."""
    return type.with_element(element) if isinstance(type, Container) else element


def bit_width(type: Type) -> int:
    """The width of a number or of a container's elements; 0 for what is no number."""
    element = element_type(type)
    return element.width if isinstance(element, (IntegerType, IndexType, FloatType)) else 0


def compatible_shapes(first: Sequence[Size], second: Sequence[Size]) -> bool:
    """Whether the two may be equal at run time."""
    return len(first) == len(second) and all(a == b or a is None or b is None for a, b in zip(first, second))


def result_types_text(types: Sequence[Type], show: Show) -> str:
    """What follows an arrow: a lone type needs no parentheses, unless it has an arrow itself."""
    if len(types) == 1 and not isinstance(types[0], FunctionType):
        return show(types[0])
    return f"({', '.join(map(show, types))})"


def types_text(types: Iterable[Type]) -> str:
    """A list of types for a message."""
    return f"({', '.join(map(str, types))})"


def _require_element(container: str, element: Type, allowed: tuple[type[Type], ...]) -> None:
    if not isinstance(element, allowed):
        raise IRError(f"{container} cannot have elements of type '{element}'")


def _require_sizes(shape: Shape) -> None:
    if not all(size is None or 0 <= size < 1 << 63 for size in shape):
        raise IRError("a size must lie between 0 and 2^63 - 1")


def _unless_default(memory_space: Attribute | None) -> Attribute | None:
    return None if getattr(memory_space, "value", None) == 0 else memory_space


def _space_text(memory_space: Attribute | None, show: Show) -> str:
    return "" if memory_space is None else f", {show(memory_space).removesuffix(' : i64')}"
