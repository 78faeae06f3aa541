"""Checking the types of an op's operands and results against its declaration."""

from __future__ import annotations

from minimlir.ir.errors import IRError
from minimlir.ir.fields import MANY, ValueField
from minimlir.ir.graph import Operation
from minimlir.ir.interned import Type
from minimlir.ir.schema import Schema
from minimlir.ir.types import types_text


def check_constraints(field: ValueField, types: list[Type]) -> None:
    for constraint in field.constraints:
        for type in types:
            if not constraint.holds(type):
                raise IRError(f"expects its '{field.name}' to be {constraint.description}, found '{type}'")


def check_types(op: Operation, schema: Schema) -> None:
    fields: list[ValueField] = [*schema.operands, *schema.results]
    found = [[value.type for value in field.values(op)] for field in fields]
    if sum([len(types) for types in found]) != len(op.operands) + len(op.results):
        raise IRError(f"cannot have {len(op.operands)} operands and {len(op.results)} results")
    for field, types in zip(fields, found):
        check_constraints(field, types)
    for position, field in enumerate(fields):
        types = found[position]
        if field.derive is None or (not types and field.arity != MANY and position < len(schema.operands)):
            continue
        derived = field.derive(op)
        wanted: list[Type] = [derived] * len(types) if isinstance(derived, Type) else list(derived or ())
        if types != wanted:
            texts = [f"'{each[0]}'" if len(each) == 1 else types_text(each) for each in (wanted, types)]
            raise IRError(f"expects its '{field.name}' to have the type {texts[0]}, found {texts[1]}")


def signature(op: Operation) -> tuple[object, ...]:
    """Ops that agree in this differ only in which values, blocks and regions they have."""
    # An unknown op has no segments, which would tell where its operands end and its results start.
    parts: list[object] = [op.info, op.properties, op.attributes, op.segments or len(op.operands)]
    for value in op.operands:
        parts.append(value.type)
    for value in op.results:
        parts.append(value.type)
    return tuple(parts)
