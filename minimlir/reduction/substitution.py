"""Replacing the types or the numbers of a whole module. `repair` mends what follows from that."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from itertools import cycle, islice
from math import isfinite
from typing import Any, Final

from minimlir.ir import (
    AffineMap,
    Attribute,
    DenseAttr,
    FloatAttr,
    FloatType,
    FunctionType,
    IndexType,
    IntegerAttr,
    IntegerSet,
    IntegerType,
    IRError,
    MemRefType,
    Op,
    Operation,
    ShapedType,
    StridedLayout,
    Type,
    Value,
    bit_width,
    element_type,
)
from minimlir.ir.affine import AffineExpr, BinaryExpr, ConstantExpr, constant, operate
from minimlir.ir.elements import scalar_attribute
from minimlir.ir.interned import Interned
from minimlir.ir.types import Container

SIZE: Final = "size"
NUMBER: Final = "number"
Renumbering = Callable[[int, str], int]
"""Gets a number, and whether it is a `SIZE` in a type or any other `NUMBER`."""

_MAX_ELEMENTS: Final = 4096


def values_in(root: Operation) -> list[Value]:
    found: list[Value] = []
    for op in root.walk():
        found += op.results
        for region in op.regions:
            for block in region.blocks:
                found += block.arguments
    return found


def is_number(type: Type) -> bool:
    return isinstance(type, IntegerType | IndexType | FloatType)


def converted(attribute: Attribute, type: Type) -> Attribute:
    """A constant of this type with about the same numbers."""
    element = element_type(type)
    if not is_number(element) or not isinstance(attribute, IntegerAttr | FloatAttr | DenseAttr):
        raise IRError(f"{attribute} has no counterpart of type '{type}'")
    if attribute.type is type:
        return attribute
    scalars: list[Attribute] = [attribute]
    if isinstance(attribute, DenseAttr):
        count = 1 if attribute.is_splat else min(attribute.type.element_count, _MAX_ELEMENTS)
        scalars = [attribute.element(at) for at in range(count)] or [IntegerAttr(0)]
    if not isinstance(type, Container):
        return _converted_scalar(scalars[0], type)
    if not isinstance(type, ShapedType) or isinstance(type, MemRefType) or not type.is_static:
        raise IRError(f"no constant has the type '{type}'")
    is_splat = len(scalars) == 1 or getattr(type, "is_scalable", False) or type.element_count > _MAX_ELEMENTS
    kept = islice(cycle(scalars), 1 if is_splat else type.element_count)
    return DenseAttr.of_attributes(type, [_converted_scalar(each, element) for each in kept])


def _converted_scalar(scalar: Attribute, type: Type) -> Attribute:
    if not isinstance(scalar, IntegerAttr | FloatAttr):
        raise IRError(f"{scalar} is no number")
    if scalar.type is type:
        return scalar
    if isinstance(type, FloatType):
        return FloatAttr.of(float(scalar.value), type)
    if isinstance(scalar, FloatAttr):
        return IntegerAttr(int(scalar.value) if isfinite(scalar.value) else 0, type)
    # The edges of one width become those of the other.
    edges = dict(zip(_edges(bit_width(scalar.type)), _edges(bit_width(type))))
    return scalar_attribute(edges.get(scalar.value, scalar.value), type)


def _edges(width: int) -> list[int]:
    return [-(1 << width - 1), (1 << width - 1) - 1, width - 1] if width > 2 else []


def substitute_types(root: Operation, change: Callable[[Type], Type]) -> None:
    """`change` gets the type of each value, and each type in a property."""

    def changed(part: Any) -> Any:
        if isinstance(part, FunctionType):
            return FunctionType(tuple(map(changed, part.inputs)), tuple(map(changed, part.results)))
        if isinstance(part, IntegerAttr | FloatAttr | DenseAttr):
            return converted(part, change(part.type)) if change(part.type) is not part.type else part
        return change(part) if isinstance(part, Type) else part

    for value in values_in(root):
        value.type = changed(value.type)
    for op in root.find(Op):
        op.properties = tuple(map(changed, op.properties))


def substitute_numbers(root: Operation, change: Renumbering) -> None:
    """`change` gets each integer in types, properties and constants, in an order that holds for clones."""
    for value in values_in(root):
        if value.producer is None or not value.producer.info.is_constant or isinstance(value.type, Container):
            value.type = _renumbered_type(value.type, change)
    for op in root.find(Op):
        op.properties = renumbered(op.properties, change)


def numbers_in(root: Operation) -> list[tuple[int, str]]:
    found: list[tuple[int, str]] = []

    def note(number: int, role: str) -> int:
        found.append((number, role))
        return number

    substitute_numbers(root, note)
    return found


def _renumbered_type(type: Type, change: Renumbering) -> Type:
    if isinstance(type, ShapedType):
        shape = tuple([size if size is None else change(size, SIZE) for size in type.shape])
        type = type if shape == type.shape else type.with_shape(shape)
        if isinstance(type, MemRefType) and type.layout is not None:
            layout = renumbered(type.layout, change)
            return type if layout is type.layout else type.replace(layout=layout)
    elif not type.__class__.__module__.startswith("minimlir.ir."):
        return _with_fields(type, lambda number, _: change(number, SIZE))  # type: ignore[no-any-return]
    return type


def renumbered(part: Any, change: Renumbering) -> Any:
    """A property, or a part of one, with its integers changed."""
    if type(part) is int:
        return change(part, NUMBER)
    if isinstance(part, tuple):
        return tuple([renumbered(item, change) for item in part])
    if isinstance(part, IntegerAttr) and bit_width(part.type) > 1:
        return IntegerAttr(change(part.value, NUMBER), part.type)
    if isinstance(part, DenseAttr) and isinstance(part.type.element, IntegerType | IndexType):
        if len(part.data) > _MAX_ELEMENTS or bit_width(part.type) == 1:
            return part
        numbers = renumbered(part.stored, change)
        return part if numbers == part.stored else DenseAttr.of(part.type, numbers)
    if isinstance(part, AffineMap):
        return part.with_results(renumbered(part.results, change))
    if isinstance(part, IntegerSet):
        return part.replace(constraints=renumbered(part.constraints, change))
    if isinstance(part, AffineExpr):
        return _renumbered_expression(part, change)
    if isinstance(part, ShapedType):
        return _renumbered_type(part, change)
    return _with_fields(part, change) if isinstance(part, StridedLayout) else part


def _renumbered_expression(expression: AffineExpr, change: Renumbering) -> AffineExpr:
    if isinstance(expression, ConstantExpr):
        return constant(change(expression.value, NUMBER))
    if isinstance(expression, BinaryExpr):
        lhs, rhs = renumbered((expression.lhs, expression.rhs), change)
        if lhs is not expression.lhs or rhs is not expression.rhs:
            with suppress(IRError):
                return operate(expression.operator, lhs, rhs)
    return expression


def _with_fields(value: Interned, change: Renumbering) -> Any:
    return value.replace(**{name: renumbered(getattr(value, name), change) for name in value.__match_args__})
