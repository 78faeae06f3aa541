"""The position of an extract or an insert. These folds come before the others, which need numbers."""

from minimlir.dialects.vector import POISON_INDEX, Extract, Insert
from minimlir.ir import POISON, Attribute, Value, constant_int
from minimlir.rewrite import fold


@fold
def constant_vector_position(op: Extract | Insert) -> Extract | Insert | None:
    """A dynamic index that is a constant becomes static, unless it is out of bounds, which the verifier would
    refuse.
    """
    whole = op.source if isinstance(op, Extract) else op.dest
    if op.segments[-1] == 0:
        return None
    position = list(op.position)
    for axis, (index, size) in enumerate(zip(op.position, whole.type.shape)):
        number = constant_int(index) if isinstance(index, Value) else None
        if number is not None and POISON_INDEX <= number < size:
            position[axis] = number
    if position == list(op.position):
        return None
    op.position = position
    return op


@fold
def poison_vector_position(op: Extract | Insert) -> Attribute | None:
    """The index -1 makes the result poison."""
    return POISON if POISON_INDEX in op.position else None
