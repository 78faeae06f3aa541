"""Running the rewrite of a pattern on what it has matched."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from minimlir.declarative.matching import Bindings, constant_of, entity
from minimlir.declarative.natives import entities, native
from minimlir.dialects import pdl
from minimlir.ir import (
    I32,
    Attribute,
    DenseArrayAttr,
    DictionaryAttr,
    FunctionType,
    IRError,
    Operation,
    Type,
    Value,
)
from minimlir.ir.fields import ONE
from minimlir.ir.schema import Schema
from minimlir.ir.typecheck import check_constraints, check_types
from minimlir.ir.types import NoneType
from minimlir.rewrite.rewriter import Rewriter
from minimlir.syntax.assembly import generic_op
from minimlir.syntax.draft import SEGMENT_KEYS
from minimlir.syntax.op_names import generic_op_info


def rewrite(plan: pdl.Rewrite, bound: Bindings, rw: Rewriter) -> None:
    """`bound` learns what is built. A step that cannot be done is an error, as the IR is half changed."""
    for step in plan.body.entry.ops if plan.body.blocks else [plan]:
        try:
            _run(step, bound, rw)
        except IRError as error:
            notes = [(rw.root.location, "while this op was rewritten")] if rw.root else []
            raise IRError(error.message, error.location or step.location, notes) from None


def _run(step: Operation, bound: Bindings, rw: Rewriter) -> None:
    match step:
        case pdl.Rewrite() | pdl.ApplyNativeRewrite():
            returned = native(step)(rw, *[_required(each, bound) for each in step.operands])
            bound.update(zip(step.results, entities(step, returned)))
        case pdl.Range():
            bound[step.result] = tuple(_joined(step.arguments, bound))
        case pdl.Operation():
            groups = [_joined([each], bound) for each in step.inputs]
            attributes = {key: _required(each, bound) for key, each in step.named_attributes.items()}
            new = create(step.wanted_name or "", groups, attributes, _result_types(step, bound))
            bound[step.result] = rw.insert(new)
        case pdl.Replace():
            old = _placed(bound[step.target])
            values = (
                _placed(bound[step.replacement]).results if step.replacement else _joined(step.values, bound)
            )
            if len(values) != len(old.results):
                raise IRError(f"'{old.name}' has {len(old.results)} results, but gets {len(values)}")
            rw.replace(old, values)
        case pdl.Erase():
            if _placed(old := bound[step.target]).is_used:
                raise IRError(f"'{old.name}' cannot be erased, as its results are used")
            rw.erase(old)
        case _ if (constant := constant_of(step)) is not None:
            bound[step.results[0]] = constant


def _placed(op: Operation) -> Operation:
    if op.parent_block is None:
        raise IRError(f"'{op.name}' has been erased already")
    return op


def _required(handle: Value, bound: Bindings) -> Any:
    if (found := entity(handle, bound)) is None:
        raise IRError("this handle stands for nothing", handle.location)
    return found


def _joined(handles: Sequence[Value], bound: Bindings) -> list[Any]:
    found = [_required(handle, bound) for handle in handles]
    return [item for each in found for item in (each if isinstance(each, tuple) else [each])]


def _result_types(step: pdl.Operation, bound: Bindings) -> Sequence[Type] | None:
    """Those that are given; else `None` if the op derives them; else those of the op that it replaces."""
    if step.types and all(each in bound for each in step.types):
        return _joined(step.types, bound)
    info = generic_op_info(step.wanted_name or "", True)
    if isinstance(info, Schema) and all(field.derive for field in info.results):
        return None
    for user in step.result.users:
        if isinstance(user, pdl.Replace) and user.replacement is step.result and user.target in bound:
            return list(bound[user.target].result_types)
    return _joined(step.types, bound)


def create(
    name: str,
    groups: Sequence[Sequence[Value]],
    attributes: Mapping[str, Attribute],
    result_types: Sequence[Type] | None,
) -> Operation:
    """A valid op, as its generic form would give it. Without `result_types` they follow from the rest."""
    info, operands = generic_op_info(name, True), [value for group in groups for value in group]
    schema = info if isinstance(info, Schema) else None
    if schema and schema.has_segment_sizes and len(groups) <= len(schema.operands):
        sizes = [*map(len, groups), *[0] * (len(schema.operands) - len(groups))]
        attributes = {SEGMENT_KEYS[0]: DenseArrayAttr(I32, tuple(sizes)), **attributes}
    blank = [NoneType() for field in schema.results if field.arity == ONE] if schema else []
    signature = FunctionType(
        tuple([value.type for value in operands]), tuple(blank if result_types is None else result_types)
    )
    op = None
    try:
        op = generic_op(info, [operands, None, None, None, DictionaryAttr.of(attributes), signature])
        if schema:
            _finish(op, schema, result_types is None)
    except IRError as error:
        if op is not None:
            op.erase()
        raise IRError(f"the new '{name}' op {error.message}") from None
    return op


def _finish(op: Operation, schema: Schema, derives_results: bool) -> None:
    if derives_results:
        for field in schema.operands:
            check_constraints(field, [value.type for value in field.values(op)])
        op.results = tuple([Value(type, op, at) for at, type in enumerate(schema.derived_result_types(op))])
    check_types(op, schema)
    schema.op_class.verify(op)
