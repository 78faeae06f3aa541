"""Concatenations of one tensor, and what the inputs of the others tell about each other."""

from minimlir.dialects.tensor import Concat
from minimlir.ir import Op, Value
from minimlir.rewrite import Rewriter, fold, pattern

from ..shaped.sizes import cast_to


@fold
def concat_of_one(op: Concat) -> Value | None:
    """A concatenation of one input of the same type is that input."""
    return op.operands[0] if [value.type for value in op.operands] == op.result_types else None


@pattern
def concat_of_one_to_cast(op: Concat, rw: Rewriter) -> Value | None:
    """A concatenation of one input of another type is a cast of that input."""
    return cast_to(rw, op.operands[0], op.result.type) if len(op.operands) == 1 else None


@pattern
def concat_sharper_inputs(op: Concat, rw: Rewriter) -> Op | None:
    """The inputs agree in every dimension but the concatenated one, so each is cast to the static sizes that
    any of them has.
    """
    if all(value.type.is_static and value.type.encoding is None for value in op.inputs):
        return None
    shape, changed = list(op.joined_shape), False
    for position, value in enumerate(op.inputs):
        shape[op.dim] = value.type.shape[op.dim]
        if (type := rw.with_shape(value.type, shape)) is not value.type:
            op.set_operand(position, cast_to(rw, value, type))
            changed = True
    return op if changed else None


@pattern
def concat_sharper_result(op: Concat, rw: Rewriter) -> Value | None:
    """The result gets each static size that follows from the inputs. A cast restores the old type."""
    type = op.result.type
    if type.is_static and type.encoding is None:
        return None
    shape = op.joined_shape
    is_sharper = any(shape[axis] is not None for axis in type.dynamic_axes)
    if not is_sharper and rw.with_shape(type, type.shape) is type:
        return None
    return cast_to(rw, rw.insert(Concat(op.dim, op.inputs, to=rw.with_shape(type, shape))).result, type)
