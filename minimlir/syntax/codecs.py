"""Codecs whose custom spelling is another part of the grammar than that of their attribute."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeVar

from minimlir.ir.attributes import FloatAttr
from minimlir.ir.codecs import AttributeOf, Codec
from minimlir.ir.interned import Attribute, Show
from minimlir.ir.types import FloatType
from minimlir.syntax.literals import number_attribute

T = TypeVar("T")
AttributeT = TypeVar("AttributeT", bound=Attribute)


class Float(Codec[FloatAttr]):
    """Spelled as a bare number."""

    rule = "number"

    def __init__(self, type: FloatType) -> None:
        self.type = type
        self.description = f"a float of type {type}"

    def encode(self, value: FloatAttr) -> Attribute:
        return value

    def try_decode(self, attribute: Attribute) -> FloatAttr | None:
        return attribute if isinstance(attribute, FloatAttr) and attribute.type is self.type else None

    def read(self, parts: Sequence[Any]) -> FloatAttr:
        return self.decode(number_attribute(parts[0], self.type))

    def write(self, value: FloatAttr, show: Show) -> str:
        return self.type.format.spell(value.bits)


class Stripped(AttributeOf[AttributeT]):
    """A declared attribute, spelled `<...>` without its name."""

    rule = "stripped | attribute"

    def read(self, parts: Sequence[Any]) -> AttributeT:
        return self.decode(parts[0] if isinstance(parts[0], Attribute) else parts[0](self.kind))

    def write(self, value: Any, show: Show) -> str:
        return stripped_text(value, show)


def stripped_text(item: Any, show: Show) -> str:
    """An alias, a trailing type or the lack of parameters each need the whole spelling."""
    whole = show(item)
    text: str = item.parameters_text(show)
    return text if text and whole[1:] == item.name + text else whole


class Qualified(Codec[T]):
    """The values of another codec, spelled as their whole attribute."""

    def __init__(self, inner: Codec[T]) -> None:
        self.inner, self.description = inner, inner.description

    def encode(self, value: T) -> Attribute | None:
        return self.inner.encode(value)

    def try_decode(self, attribute: Attribute) -> T | None:
        return self.inner.try_decode(attribute)


class AsAttribute(Codec[Any]):
    """The attributes of another codec, spelled as that codec spells their values."""

    def __init__(self, inner: Codec[Any]) -> None:
        self.inner, self.description, self.rule = inner, inner.description, inner.rule

    def encode(self, value: Attribute) -> Attribute:
        return value

    def try_decode(self, attribute: Attribute) -> Attribute | None:
        return None if self.inner.try_decode(attribute) is None else attribute

    def read(self, parts: Sequence[Any]) -> Attribute | None:
        return self.inner.encode(self.inner.read(parts))

    def write(self, value: Attribute, show: Show) -> str:
        return self.inner.write(self.inner.decode(value), show)
