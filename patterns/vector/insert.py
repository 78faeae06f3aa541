"""Putting a part into a vector."""

from minimlir.dialects.vector import UNIT_AXIS, Broadcast, FromElements, Insert, ToElements
from minimlir.ir import DenseAttr, FloatAttr, IntegerAttr, Value, VectorType
from minimlir.rewrite import Rewriter, fold, pattern

from .lanes import SMALL_CONSTANT, can_spell_out, is_exact, known_position, lanes_at, overwritten, splatted


@fold
def insert_whole_vector(op: Insert) -> Value | None:
    """An insert of a vector with the type of the destination replaces all of it."""
    return op.value if op.value.type is op.dest.type else None


@fold
def insert_over_insert(op: Insert) -> Insert | None:
    """An insert overwrites an earlier one at the same position."""
    match op.dest.producer:
        case Insert(dest=dest, position=position) if position == op.position:
            op.dest = dest
            return op
    return None


@fold
def insert_into_constant_vector(op: Insert) -> DenseAttr | None:
    """An insert of a constant into a constant, at a static position, is a constant."""
    whole, part, type = op.dest.constant, op.value.constant, op.dest.type
    if not isinstance(whole, DenseAttr) or not isinstance(part, (DenseAttr, IntegerAttr, FloatAttr)):
        return None
    if not can_spell_out(type) or (position := known_position(op)) is None:
        return None
    if type.element_count > SMALL_CONSTANT and not op.result.has_one_use:
        return None
    elements = part if isinstance(part, DenseAttr) else DenseAttr.of_attributes(type, [part])
    return overwritten(whole, lanes_at(type, position), elements)


@pattern
def insert_to_broadcast(op: Insert, rw: Rewriter) -> Broadcast | None:
    """An insert along leading unit dimensions overwrites all of the destination, so it is a broadcast."""
    type = op.dest.type
    if not isinstance(op.value.type, VectorType) or not is_exact(op):
        return None
    if all(axis == UNIT_AXIS for axis in type.axes[: len(op.position)]):
        return Broadcast(op.value, to=type)
    return None


@pattern
def insert_splat_into_splat(op: Insert, rw: Rewriter) -> Broadcast | None:
    """If the inserted vector and the destination are broadcasts of the same scalar, so is the result."""
    scalar = splatted(op.value)
    return Broadcast(scalar, to=op.dest.type) if scalar is not None and scalar is splatted(op.dest) else None


@pattern
def inserts_to_from_elements(op: Insert, rw: Rewriter) -> FromElements | None:
    """A chain of inserts that writes every element, and whose intermediate results have no other use, is a
    `from_elements`.
    """
    type = op.dest.type
    if not can_spell_out(type) or any(
        isinstance(user, Insert) and user.dest is op.result for user in op.result.users
    ):
        return None
    writes = _covering_writes(op)
    if writes is None:
        return None
    elements: list[Value] = [op.value] * type.element_count
    for lanes, value in reversed(writes):
        is_vector = isinstance(value.type, VectorType)
        elements[lanes.start : lanes.stop] = rw.insert(ToElements(value)).results if is_vector else [value]
    return FromElements(elements, to=type)


def _covering_writes(last: Insert) -> list[tuple[range, Value]] | None:
    """The lanes and values of a chain's inserts, from the last one back to where all lanes are written."""
    type = last.dest.type
    writes: list[tuple[range, Value]] = []
    written: set[int] = set()
    link = last.result
    while isinstance(insert := link.producer, Insert):
        position = known_position(insert)
        if position is None or not (insert is last or link.has_one_use):
            return None
        if len(written) < type.element_count:
            writes.append((lanes_at(type, position), insert.value))
            written.update(writes[-1][0])
        link = insert.dest
    return writes if len(written) == type.element_count else None
