"""Ops that name parts of the IR. In a pattern they match such a part, and in its rewrite they build one."""

from collections.abc import Sequence
from typing import Any

from minimlir import ir
from minimlir.dialects.pdl.types import ATTRIBUTE, HANDLE, OPERATION, TYPE, TYPES, VALUE, VALUES, one_of
from minimlir.ir import IRError, Op, Value, operand, prop
from minimlir.ir.codecs import BOOL, INT32, STRING, ArrayOf, TypeOf
from minimlir.ir.strings import quoted
from minimlir.ir.traits import Pure
from minimlir.syntax import Draft, Writer

PATTERN, REWRITE = "pdl.pattern", "pdl.rewrite"
_ANY_TYPE = TypeOf(ir.Type)


def lies_in(op: ir.Operation, parent: str) -> bool:
    return op.parent_op is not None and op.parent_op.name == parent


def _require_binding(op: ir.Operation) -> None:
    """What no other op of the match refers to could never be found in the IR."""
    if lies_in(op, PATTERN) and not _is_bound(op):
        raise IRError("must be used by another op of its pattern")


def _is_bound(op: ir.Operation) -> bool:
    users = [user for result in op.results for user in result.users]
    return any(not isinstance(user, (Result, Results)) or _is_bound(user) for user in users)


class Type(Op, name="pdl.type"):
    """Any type, or the given one."""

    constant: ir.Type | None = prop(_ANY_TYPE, key="constantType", default=None)
    result = ir.Result(type=TYPE)

    syntax = "{attrs} {?: {constant}?}"

    def verify_in_context(self) -> None:
        if self.constant is None:
            _require_binding(self)


class Types(Op, name="pdl.types"):
    """Any list of types, or the given one."""

    constant: tuple[ir.Type, ...] | None = prop(ArrayOf(_ANY_TYPE), key="constantTypes", default=None)
    result = ir.Result(type=TYPES)

    syntax = "{attrs} {?: {constant}?}"

    def verify_in_context(self) -> None:
        if self.constant is None:
            _require_binding(self)


class Attribute(Op, name="pdl.attribute"):
    """Any attribute, any of a type, or the given one."""

    value_type: Value | None = operand(type=TYPE, default=None)
    value: ir.Attribute | None = None
    result = ir.Result(type=ATTRIBUTE)

    syntax = "{?: {value_type}?} {?= {value}?} {attrs:keyword}"

    def verify_in_context(self) -> None:
        if self.value is not None and self.value_type is not None:
            raise IRError("can have a type or a value, but not both")
        if self.value is None and lies_in(self, REWRITE):
            raise IRError("needs a value inside a rewrite")
        if self.value is None:
            _require_binding(self)


class Operand(Op, name="pdl.operand"):
    """Any value, or any of a type."""

    value_type: Value | None = operand(type=TYPE, default=None)
    result = ir.Result(type=VALUE)

    syntax = "{?: {value_type}?} {attrs}"
    parents = (PATTERN,)

    def verify_in_context(self) -> None:
        _require_binding(self)


class Operands(Op, name="pdl.operands"):
    """Any list of values, or any with these types."""

    value_type: Value | None = operand(type=TYPES, default=None)
    result = ir.Result(type=VALUES)

    syntax = "{?: {value_type}?} {attrs}"
    parents = (PATTERN,)

    def verify_in_context(self) -> None:
        _require_binding(self)


class Operation(Op, name="pdl.operation"):
    """An op with these operands, at least these attributes, and these result types."""

    wanted_name: str | None = prop(STRING, key="opName", default=None)
    inputs: Sequence[Value] = operand(one_of(VALUE, VALUES), default=())
    attribute_values: Sequence[Value] = operand(type=ATTRIBUTE, default=())
    attribute_names: tuple[str, ...] = prop(ArrayOf(STRING), key="attributeValueNames", kw_only=True)
    types: Sequence[Value] = operand(one_of(TYPE, TYPES), default=())
    result = ir.Result(type=OPERATION)

    syntax = (
        "{?{wanted_name}?}{?({inputs} : {inputs.type})?}{pdl_attributes(attribute_names)}"
        " {?-> ({types} : {types.type})?} {attrs}"
    )

    @classmethod
    def read_pdl_attributes(cls, draft: Draft, *entries: Any) -> None:
        draft["attribute_names"], draft["attribute_values"] = entries[::2], list(entries[1::2])

    def write_pdl_attributes(self, out: Writer) -> str:
        entries = [f"{quoted(name)} = {out.name(value)}" for name, value in self.named_attributes.items()]
        return f"  {{{', '.join(entries)}}}" if entries else " "

    @property
    def named_attributes(self) -> dict[str, Value]:
        return dict(zip(self.attribute_names, self.attribute_values))

    def verify_in_context(self) -> None:
        if self.wanted_name is None and lies_in(self, REWRITE):
            raise IRError("needs the name of the op that it builds")
        if len(self.attribute_names) != len(self.attribute_values):
            raise IRError(
                f"has {len(self.attribute_names)} names for {len(self.attribute_values)} attributes"
            )
        _require_binding(self)


class Result(Op, name="pdl.result", traits=[Pure]):
    """The result of an op at a position."""

    parent: Value = operand(type=OPERATION)
    index: int = prop(INT32)
    result = ir.Result(type=VALUE)

    syntax = "{index} of {parent} {attrs}"


class Results(Op, name="pdl.results", traits=[Pure]):
    """All results of an op, or those of one of its result fields."""

    parent: Value = operand(type=OPERATION)
    index: int | None = prop(INT32, default=None)
    result = ir.Result(where=one_of(VALUE, VALUES))

    syntax = "{?{index}?} of {parent}{pdl_results_type} {attrs}"

    @classmethod
    def read_pdl_results_type(cls, draft: Draft, type: ir.Type | None) -> None:
        if (type is None) != (draft.get("index") is None):
            raise IRError("spells its type if it has an index, and only then")
        draft["result"] = type or VALUES

    def write_pdl_results_type(self, out: Writer) -> str:
        return " " if self.index is None else f"  -> {out.show(self.result.type)}"

    def verify(self) -> None:
        if self.index is None and self.result.type is not VALUES:
            raise IRError(f"has no index, so it expects the type '{VALUES}'")


class ApplyNativeConstraint(Op, name="pdl.apply_native_constraint"):
    """A condition of the match that a plug-in's function decides. It may also give handles."""

    function: str = prop(STRING, key="name")
    arguments: Sequence[Value] = operand(HANDLE)
    is_negated: bool = prop(BOOL, key="isNegated", default=False)
    outputs = ir.Results(where=HANDLE)

    syntax = "{function}({arguments} : {arguments.type}) {?: {outputs.type}?} {attrs}"
    parents = (PATTERN,)

    def verify(self) -> None:
        if not self.arguments:
            raise IRError("needs at least one argument")
        if OPERATION in self.result_types:
            raise IRError("cannot give an op")
