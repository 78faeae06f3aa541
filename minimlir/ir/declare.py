"""The words that an op's class body is written in, and their reading into a schema."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from types import NoneType, UnionType
from typing import TYPE_CHECKING, Any, Generic, Literal, Union, get_args, get_origin

from minimlir.ir.codecs import SIZES, AttributeOf, Codec
from minimlir.ir.compiling import TypeT_co
from minimlir.ir.constraints import Constraint, Derivation, is_a
from minimlir.ir.fields import (
    MANY,
    ONE,
    OPTIONAL,
    REQUIRED,
    Field,
    MixedField,
    OperandField,
    PropertyField,
    RegionField,
    ResultField,
    SuccessorField,
    ValueField,
)
from minimlir.ir.graph import Block, Region, Value
from minimlir.ir.interned import Attribute, Type
from minimlir.ir.schema import Schema
from minimlir.ir.types import INDEX, IndexType

Index = int | Value
"""A size, offset or position: known now, or a value of index type."""

Mixed = Sequence[Index]


class Declaration:
    def __init__(self, kind: str, default: Any = REQUIRED, kw_only: bool = False, **details: Any) -> None:
        self.kind, self.default, self.kw_only, self.details = kind, default, kw_only, details


def operand(
    constraint: Constraint | None = None,
    *,
    type: Type | Derivation | None = None,
    default: Any = REQUIRED,
    kw_only: bool = False,
) -> Any:
    """Says more about an operand than its annotation does.

    `type` is the type that it must have, which the syntax then need not spell.
    """
    return Declaration("operand", default, kw_only, constraint=constraint, type=type)


def mixed(key: str, *, default: Any = REQUIRED, kw_only: bool = False) -> Any:
    """A list of integers and index values. `key` names the property that holds the integers."""
    return Declaration("mixed", default, kw_only, key=key)


def prop(
    codec: Codec[Any] | None = None,
    *,
    key: str = "",
    default: Any = REQUIRED,
    omit: Any = REQUIRED,
    kw_only: bool = False,
) -> Any:
    """A property. `None` means that it is absent.

    `key` is its name in the text, if that is not the field's. Custom syntax leaves out the value
    `omit`, which is the default unless it is given: `omit=None` shows every value.
    """
    omit = default if omit is REQUIRED else omit
    return Declaration("property", default, kw_only, codec=codec, key=key, omit=omit)


def region(
    *,
    blocks: Literal["one", "optional", "any"] = "one",
    terminator: str = "",
    default: Any = REQUIRED,
    kw_only: bool = False,
) -> Any:
    """A region. `terminator` names the op that must end it, which custom syntax may leave out.

    With `default=None`, a constructor that is given no region makes an empty one.
    """
    return Declaration("region", default, kw_only, blocks=blocks, terminator=terminator)


class _Results(Generic[TypeT_co]):
    arity = ONE

    def __init__(
        self,
        kind: type[TypeT_co] | None = None,
        *,
        where: Constraint | None = None,
        type: Type | Derivation | None = None,
        name: str = "",
    ) -> None:
        """`type` fixes the type, so that neither the syntax nor the constructor needs it.

        `name` is what the printer calls the value, in place of a number.
        """
        self.kind, self.where, self.type, self.name = kind, where, type, name


class Result(_Results[TypeT_co]):
    if TYPE_CHECKING:

        def __get__(self, op: object, owner: object) -> Value[TypeT_co]: ...


class OptionalResult(_Results[TypeT_co]):
    arity = OPTIONAL
    if TYPE_CHECKING:

        def __get__(self, op: object, owner: object) -> Value[TypeT_co] | None: ...


class Results(_Results[TypeT_co]):
    arity = MANY
    if TYPE_CHECKING:

        def __get__(self, op: object, owner: object) -> tuple[Value[TypeT_co], ...]: ...


def add_fields(schema: Schema, bodies: Sequence[tuple[type, dict[str, Any]]]) -> None:
    """Reads the class bodies of an op, bases first. A field declared again keeps its place."""
    annotations: dict[str, Any] = {}
    values: dict[str, Any] = {}
    for cls, body in bodies:
        for name, annotation in cls.__annotations__.items():
            if isinstance(annotation, str):
                annotation = eval(annotation, vars(sys.modules[cls.__module__]))
            if getattr(annotation, "__name__", "") != "ClassVar":
                annotations[name] = annotation
        values |= body
    for name, annotation in annotations.items():
        value = values.get(name, REQUIRED)
        declared = value if isinstance(value, Declaration) else Declaration("", value)
        schema.fields[name] = _add_field(schema, name, annotation, declared)
        if not declared.kw_only:
            schema.positional.append(name)
    _add_results(schema, {name: value for name, value in values.items() if isinstance(value, _Results)})
    schema.value_fields = [*schema.operands, *schema.results]
    for earlier in schema.operands:
        earlier.follows_singles = True
        if earlier.arity != ONE:
            break


def _add_field(schema: Schema, name: str, annotation: Any, declared: Declaration) -> Field:
    details, default = declared.details, declared.default
    arity, item = split_arity(annotation)
    if declared.kind == "mixed":
        static = _add_property(schema, details["key"], default, SIZES, "", None)
        merged = MixedField(name, len(schema.operands), default, static)
        schema.operands.append(merged)
        return _constrain(merged, IndexType, None, None)
    if Value in (item, get_origin(item)):
        field = OperandField(name, len(schema.operands), arity, default)
        schema.operands.append(field)
        return _constrain(
            field, next(iter(get_args(item)), None), details.get("constraint"), details.get("type")
        )
    if item is Region:
        blocks, terminator = details.get("blocks", "one"), details.get("terminator", "")
        schema.regions.append(RegionField(name, len(schema.regions), arity, blocks, terminator))
        return schema.regions[-1]
    if item is Block:
        schema.successors.append(SuccessorField(name, len(schema.successors), arity, default))
        return schema.successors[-1]
    codec = details.get("codec")
    if codec is None:
        kinds = get_args(item) or [item]
        if arity == MANY or not all(isinstance(kind, type) and issubclass(kind, Attribute) for kind in kinds):
            raise TypeError(f"{schema.name}: the field '{name}' needs a codec: write `= prop(CODEC)`")
        codec = AttributeOf(item)
    return _add_property(schema, name, default, codec, details.get("key", ""), details.get("omit", default))


def split_arity(annotation: Any) -> tuple[int, Any]:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin in (Sequence, tuple):
        return MANY, arguments[0]
    if origin in (Union, UnionType) and arguments[-1] is NoneType:
        present = arguments[0]
        for other in arguments[1:-1]:
            present |= other
        return OPTIONAL, present
    return ONE, annotation


def _add_property(schema: Schema, name: str, default: Any, codec: Any, key: str, omit: Any) -> PropertyField:
    field = PropertyField(name, len(schema.properties), default, codec, key or name, omit)
    schema.properties.append(field)
    schema.property_by_key[field.key] = field
    return field


def _add_results(schema: Schema, results: dict[str, _Results[Any]]) -> None:
    singles = [declared.arity == ONE for declared in results.values()]
    for position, (name, declared) in enumerate(results.items()):
        field = ResultField(name, position, declared.arity, declared.name)
        field.singles_before, field.singles = sum(singles[:position]), sum(singles)
        field.groups = len(singles) - field.singles
        _constrain(field, declared.kind, declared.where, declared.type)
        if declared.arity != ONE and declared.type is None:
            field.derive = None  # The kind of each result does not tell their number.
        schema.results.append(field)
        schema.fields[name] = field


def _constrain(field: ValueField, kind: Any, constraint: Constraint | None, type: Any) -> ValueField:
    if kind is IndexType and type is None:
        type = INDEX
    if kind not in (None, Any, Type):
        field.kind = kind
        field.constraints.append(is_a(kind))
    if constraint is not None:
        field.constraints.append(constraint)
    field.derive = (lambda op: type) if isinstance(type, Type) else type
    return field
