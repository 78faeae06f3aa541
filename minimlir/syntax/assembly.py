"""From the parts of an op's text to a model of the op, whose values, blocks and regions are stand-ins."""

from __future__ import annotations

from typing import Any

from minimlir.ir.attributes import NO_ATTRIBUTES, DictionaryAttr
from minimlir.ir.codecs import DYNAMIC
from minimlir.ir.elements import DenseArrayAttr
from minimlir.ir.errors import IRError
from minimlir.ir.fields import (
    MANY,
    ONE,
    OPTIONAL,
    REQUIRED,
    Field,
    MixedField,
    OperandField,
    ValueField,
    hashable,
)
from minimlir.ir.graph import Block, Operation, Region, Value, allocate, initialize
from minimlir.ir.interned import Attribute, Type
from minimlir.ir.schema import Schema
from minimlir.ir.traits import OpInfo
from minimlir.ir.typecheck import check_constraints
from minimlir.ir.types import I32, FunctionType
from minimlir.syntax.draft import SEGMENT_KEYS, UNRESOLVED, Draft, set_types
from minimlir.syntax.pieces import shares
from minimlir.syntax.template import Template


def custom_op(template: Template, draft: Draft, parts: list[Any]) -> Operation:
    schema = template.schema
    template.read(draft, parts)
    for name, types in draft.early_types.items():
        set_types(schema.fields[name].listed(draft.fields.get(name, [])), types)
    if "finish_reading" in schema.overrides:
        schema.op_class.finish_reading(draft)
    static = {field.static.name for field in schema.operands if isinstance(field, MixedField)}
    for known in schema.properties:
        if known.default is REQUIRED and known.name not in draft.fields and known.name not in static:
            raise IRError(f"needs the attribute '{known.key}'")
    op = allocate(schema)
    schema.assemble(op, draft.fields, [])
    if draft.operand_types is not None:
        set_types(op.operands, draft.operand_types)
    for name in static:
        if DYNAMIC in draft[name]:
            raise IRError(f"cannot list {DYNAMIC}, which stands for a dynamic entry")
    op.attributes = DictionaryAttr.of(draft.attributes) if draft.attributes else NO_ATTRIBUTES
    _derive_types(op, schema, draft)
    return op


def _derive_types(op: Operation, schema: Schema, draft: Draft) -> None:
    """A derivation may rely on the constraints of the types that are spelled or come before it."""
    spelled: list[Type] = []
    for result in schema.results:
        if isinstance(draft.get(result.name), Type):
            draft[result.name] = [draft[result.name]]
        types: list[Type] = draft.get(result.name, [UNRESOLVED] if result.arity == ONE else [])
        check_constraints(result, [type for type in types if type is not UNRESOLVED])
        spelled.extend(types)
    _set_results(op, spelled)
    missing: list[OperandField] = []
    for operand in schema.operands:
        types = [value.type for value in operand.values(op)]
        if UNRESOLVED in types:
            missing.append(operand)
        else:
            check_constraints(operand, types)
    for operand in missing:
        values = operand.values(op)
        set_types(values, _derived(operand, op, len(values)))
        check_constraints(operand, [value.type for value in values])
    done: list[Type] = []
    for result in schema.results:
        if result.name in draft.fields:
            done.extend(draft.fields[result.name])
        elif result.derive is not None or result.arity == ONE:
            done.extend(_derived(result, op, 1))
            _set_results(op, done + spelled[len(done) :])


def _set_results(op: Operation, types: list[Type]) -> None:
    op.results = tuple([Value(type, op, index) for index, type in enumerate(types)])


def _derived(field: ValueField, op: Operation, count: int) -> list[Type]:
    if field.derive is None:
        raise IRError(f"needs the type of its '{field.name}'")
    derived = field.derive(op)
    return [derived] * count if isinstance(derived, Type) else list(derived or ())


def generic_op(info: OpInfo, parts: list[Any]) -> Operation:
    operands: list[Value] = parts[0] or []
    successors: list[Block] = parts[1] or []
    properties: Attribute | None = parts[2]
    regions: list[Region] = parts[3] or []
    attributes: DictionaryAttr = parts[4] or NO_ATTRIBUTES
    type = parts[5]
    if not isinstance(type, FunctionType):
        raise IRError(f"needs a function type, found '{type}'")
    set_types(operands, type.inputs)
    segments: tuple[int, ...] = ()
    stored: tuple[Any, ...] = () if properties is None else (properties,)
    if isinstance(info, Schema):
        if properties is not None and not isinstance(properties, DictionaryAttr):
            raise IRError(f"expects a dictionary of properties, found {properties}")
        if properties and not (info.properties or info.has_segment_sizes):
            raise IRError(f"expects no properties, found {properties}")
        given = dict(attributes.entries) | dict((properties or NO_ATTRIBUTES).entries)
        stored = tuple([_property(field, given) for field in info.properties])
        segments = _segments(info, given, stored, operands)
        _require_count("region", info.regions, len(regions))
        _require_count("successor", info.successors, len(successors))
        _require_count("result", info.results, len(type.results))
        inherent = [*info.property_by_key, *(SEGMENT_KEYS if info.has_segment_sizes else ())]
        attributes = DictionaryAttr(
            tuple([entry for entry in attributes.entries if entry[0] not in inherent])
        )
    op = allocate(info)
    initialize(op, info, operands, segments, stored, list(type.results), tuple(regions))
    op.attributes, op.successors = attributes, tuple(successors)
    return op


def _property(field: Any, given: dict[str, Attribute]) -> Any:
    if field.key not in given:
        if field.default is REQUIRED:
            raise IRError(f"needs the attribute '{field.key}'")
        return hashable(field.default)
    try:
        return field.codec.decode(given[field.key])
    except IRError as error:
        raise IRError(f"has a bad '{field.key}': {error.message}") from None


def _segments(
    schema: Schema, given: dict[str, Attribute], properties: tuple[Any, ...], operands: list[Value]
) -> tuple[int, ...]:
    fields, count = schema.operands, len(operands)
    if schema.has_segment_sizes:
        stated = given.get(SEGMENT_KEYS[0], given.get(SEGMENT_KEYS[1]))
        if stated is None:
            stated = DenseArrayAttr(I32, (0,) * len(fields))
        if not isinstance(stated, DenseArrayAttr) or stated.element is not I32:
            raise IRError(f"expects '{SEGMENT_KEYS[0]}' to be an array<i32>, found {stated}")
        sizes = list(stated.numbers)
    elif "split_operands" in schema.overrides:
        named = {field.name: value for field, value in zip(schema.properties, properties)}
        sizes = list(schema.op_class.split_operands([value.type for value in operands], named))
    else:
        _require_count("operand", fields, count)
        sizes = shares(fields, count, "operand")
    if len(sizes) != len(fields) or sum(sizes) != count:
        raise IRError(f"has {count} operands, which do not split into {len(fields)} groups of {sizes}")
    for field, size in zip(fields, sizes):
        if size < (field.arity == ONE) or (size > 1 and field.arity != MANY):
            raise IRError(f"cannot have {size} operands for its '{field.name}'")
        if isinstance(field, MixedField) and properties[field.static.position].count(None) != size:
            raise IRError(f"needs one operand for each dynamic entry of '{field.static.key}', found {size}")
    return tuple(sizes)


def _require_count(noun: str, fields: list[Any], count: int) -> None:
    declared: list[Field] = fields
    least = len([field for field in declared if field.arity == ONE])
    optional = len([field for field in declared if field.arity == OPTIONAL])
    is_open = least + optional < len(declared)
    if count < least or (count > least + optional and not is_open):
        wanted = (
            f"at least {least}" if is_open else f"{least} to {least + optional}" if optional else str(least)
        )
        raise IRError(
            f"expects {wanted} {noun}{'' if wanted.endswith(' 1') or wanted == '1' else 's'}, found {count}"
        )
