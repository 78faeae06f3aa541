"""Constants whose elements are not spelled where they are used."""

from minimlir.dialects.builtin import Module
from minimlir.ir import DenseAttr, IRError, Operation
from minimlir.ir.elements import ResourceAttr
from minimlir.semantics.bits import constant_value
from minimlir.semantics.machine import Machine
from minimlir.semantics.values import Datum, array_of

_HEADER = len("0x") + 8  # A blob starts with its alignment, in four bytes.


def resource_value(attribute: ResourceAttr, user: Operation, run: Machine) -> Datum:
    """For a comparison any elements will do, as long as they follow from the name."""
    type = attribute.type
    shape = run.reserve(type.static_shape)
    found = None if run.world.is_observed else _blob(attribute, user)
    if found is not None:
        return constant_value(found)
    contents = run.world.contents(f"the resource '{attribute.key}'", type.element)
    run.compute(type.element_count)
    return array_of(map(contents, range(type.element_count)), shape)


def _blob(attribute: ResourceAttr, op: Operation) -> DenseAttr | None:
    while op.parent_op is not None:
        op = op.parent_op
    sections = op.resources if isinstance(op, Module) else {}
    text = sections.get("dialect_resources", {}).get("builtin", {}).get(attribute.key, "")
    try:
        return DenseAttr(attribute.type, bytes.fromhex(text.strip('"')[_HEADER:]))
    except (ValueError, IRError):
        return None
