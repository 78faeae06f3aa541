"""Constants whose elements are not spelled where they are used."""

from collections.abc import Mapping

from minimlir.dialects.builtin import Module
from minimlir.ir import DenseAttr, IRError, Operation
from minimlir.ir.elements import ResourceAttr
from minimlir.semantics.interpreter.bits import constant_value
from minimlir.semantics.interpreter.faults import Unsupported
from minimlir.semantics.interpreter.machine import Machine
from minimlir.semantics.interpreter.values import Datum, array_of
from minimlir.syntax.resources import DIALECT_RESOURCES, Blob


def blobs_of(op: Operation) -> Mapping[str, Blob]:
    """Those of the file that the op lies in."""
    while op.parent_op is not None:
        op = op.parent_op
    sections = op.resources if isinstance(op, Module) else {}
    return sections.get(DIALECT_RESOURCES, {}).get("builtin", {})


def resource_value(attribute: ResourceAttr, user: Operation, run: Machine) -> Datum:
    """Where the blob was left out, a comparison makes do with elements that follow from its name."""
    type, known = attribute.type, run.program.constants
    if not type.is_static:
        raise Unsupported(f"the resource '{attribute.key}' has no static shape")
    if user in known:
        return known[user]
    run.compute(type.element_count)
    blob = blobs_of(user).get(attribute.key)
    if blob is None:
        contents = run.world.contents(f"the resource '{attribute.key}'", type.element)
        return array_of(map(contents, range(type.element_count)), type.static_shape)
    try:
        elements = DenseAttr(type, bytes(blob.data))
    except IRError:
        raise Unsupported(f"the resource '{attribute.key}' does not hold a '{type}'") from None
    return known.setdefault(user, constant_value(elements))
