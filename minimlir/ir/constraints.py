"""Conditions on the type of an operand or result, and types that follow from other fields."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, cast

from minimlir.ir.errors import IRError
from minimlir.ir.graph import Value
from minimlir.ir.interned import Attribute, Type
from minimlir.ir.types import (
    I1,
    AnyTensorType,
    Container,
    FloatType,
    IndexType,
    IntegerType,
    VectorType,
    element_type,
    with_element_type,
)

Derivation = Callable[[Any], Any]
"""From an op to the type of one of its fields; for a variadic field, one type for all or a list."""


class Constraint:
    def __init__(self, description: str, holds: Callable[[Any], bool]) -> None:
        self.description = description
        self.holds = holds

    def __or__(self, other: Constraint) -> Constraint:
        description = f"{self.description} or {other.description}"
        return Constraint(description, lambda type: self.holds(type) or other.holds(type))

    def __and__(self, other: Constraint) -> Constraint:
        """`other` is the narrower one, and is asked only if this one holds."""
        return Constraint(other.description, lambda type: self.holds(type) and other.holds(type))


def is_a(kind: Any) -> Constraint:
    """Being of a type class, or of one of a union of them."""
    names = [part.__name__.removesuffix("Type") for part in getattr(kind, "__args__", [kind])]
    words = ["".join([f" {c.lower()}" if c.isupper() else c for c in name]).strip() for name in names]
    description = " or ".join(words).replace("mem ref", "memref")
    return Constraint(f"of {description} type", lambda type: isinstance(type, kind))


def like(element: Constraint) -> Constraint:
    """Such a scalar, or a vector or tensor of them."""
    return Constraint(
        f"{element.description}, or a vector or tensor of those",
        lambda type: element.holds(type.element if isinstance(type, (VectorType, AnyTensorType)) else type),
    )


def holding(element: Constraint) -> Constraint:
    """A vector, tensor or memref of such scalars."""
    return Constraint(
        f"shaped, each element {element.description}",
        lambda type: isinstance(type, Container) and element.holds(type.element),
    )


BOOLEAN = Constraint("i1", lambda type: type is I1)
ANY_INTEGER = Constraint("an integer", lambda type: isinstance(type, IntegerType))
SIGNLESS_INTEGER = Constraint(
    "a signless integer", lambda type: isinstance(type, IntegerType) and not type.sign
)
SIGNED_INTEGER = Constraint(
    "a signed integer", lambda type: isinstance(type, IntegerType) and type.sign == "s"
)
UNSIGNED_INTEGER = Constraint(
    "an unsigned integer", lambda type: isinstance(type, IntegerType) and type.sign == "u"
)
ANY_INDEX = Constraint("an index", lambda type: isinstance(type, IndexType))
ANY_FLOAT = Constraint("a float", lambda type: isinstance(type, FloatType))


def same_as(field: str) -> Derivation:
    """The type of another operand, result or attribute, or its types if it is variadic."""

    def derive(op: Any) -> Type | list[Type]:
        found = getattr(op, field)
        if isinstance(found, Value):
            return cast(Type, found.type)
        if not isinstance(found, Attribute):
            return [value.type for value in found]
        type: Type | None = getattr(found, "type", None)
        if type is None:
            raise IRError(f"expects its '{field}' to have a type, found {found}")
        return type

    return derive


def element_of(field: str) -> Derivation:
    return lambda op: element_type(getattr(op, field).type)


def shaped_like(field: str, element: Type) -> Derivation:
    """The shape of another field, if it has one, with this element."""
    return lambda op: with_element_type(getattr(op, field).type, element)
