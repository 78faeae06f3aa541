"""Checking the types of an op's operands and results against its declaration."""

from __future__ import annotations

from collections.abc import Sequence

from minimlir.ir.errors import IRError
from minimlir.ir.fields import MANY, ValueField
from minimlir.ir.graph import Operation, Value
from minimlir.ir.interned import Type
from minimlir.ir.schema import Schema
from minimlir.ir.types import types_text


def check_constraints(field: ValueField, types: list[Type]) -> None:
    for constraint in field.constraints:
        for type in types:
            if not constraint.holds(type):
                raise IRError(f"expects its '{field.name}' to be {constraint.description}, found '{type}'")


def check_types(op: Operation, schema: Schema) -> None:
    found = [[value.type for value in field.values(op)] for field in schema.value_fields]
    count = 0
    for types in found:
        count += len(types)
    if count != len(op.operands) + len(op.results):
        raise IRError(f"cannot have {len(op.operands)} operands and {len(op.results)} results")
    for field, types in zip(schema.value_fields, found):
        if field.constraints:
            check_constraints(field, types)
    for position, field in enumerate(schema.value_fields):
        types = found[position]
        if field.derive is None or (not types and field.arity != MANY and position < len(schema.operands)):
            continue
        derived = field.derive(op)
        if len(types) == 1 and derived is types[0]:
            continue
        wanted: list[Type] = [derived] * len(types) if isinstance(derived, Type) else list(derived or ())
        if types != wanted:
            texts = [f"'{each[0]}'" if len(each) == 1 else types_text(each) for each in (wanted, types)]
            raise IRError(f"expects its '{field.name}' to have the type {texts[0]}, found {texts[1]}")


def have_types(values: Sequence[Value], types: Sequence[Type]) -> bool:
    if len(values) != len(types):
        return False
    position = 0
    for value in values:
        if value.type is not types[position]:
            return False
        position += 1  # noqa: SIM113 (hot)
    return True


def signature(op: Operation) -> tuple[object, ...]:
    """Ops that agree in this differ only in which values, blocks and regions they have."""
    # An unknown op has no segments, which would tell where its operands end and its results start.
    layout, operands, results = op.segments or len(op.operands), op.operands, op.results
    if not operands and not results:
        return op.info, op.properties, op.attributes, layout
    parts: list[object] = [op.info, op.properties, op.attributes, layout]
    for value in operands:
        parts.append(value.type)
    for value in results:
        parts.append(value.type)
    return tuple(parts)
