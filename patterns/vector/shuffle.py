"""Shuffles that a simpler op can do."""

from minimlir.dialects.vector import POISON_INDEX, Broadcast, Interleave, Shuffle
from minimlir.ir import POISON, Attribute, DenseAttr, Value, is_poison
from minimlir.rewrite import EXTRAS, Outcome, Rewriter, fold, pattern

from .lanes import element_bytes, splatted


@fold
def shuffle_picks_one_operand(op: Shuffle) -> Value | None:
    """A shuffle that picks all of one operand, in order, is that operand."""
    for source, start in (op.lhs, 0), (op.rhs, op.lengths[0]):
        if source.type is op.result.type and op.mask == tuple(range(start, start + len(op.mask))):
            return source
    return None


@fold
def shuffle_of_poison(op: Shuffle) -> Attribute | None:
    """A shuffle of two poison vectors is poison."""
    return POISON if is_poison(op.lhs) and is_poison(op.rhs) and op.lhs.type.rank else None


@fold
def shuffle_of_constants(op: Shuffle) -> DenseAttr | None:
    """A shuffle of constants is a constant.

    An element that would be poison may be any value, such as the first element.
    """
    lhs, rhs = op.lhs.constant, op.rhs.constant
    known = [constant for constant in (lhs, rhs) if isinstance(constant, DenseAttr)]
    if not known or (len(known) == 1 and POISON not in (lhs, rhs)) or op.lhs.type.rank != 1:
        return None
    length = op.lengths[0]

    def pick(index: int) -> bytes:
        source, lane = (lhs, index) if index < length else (rhs, index - length)
        if isinstance(source, DenseAttr) and lane >= 0:
            return element_bytes(source, lane)
        return element_bytes(known[0], 0)

    return DenseAttr(op.result.type, b"".join(map(pick, op.mask)))


@pattern
def shuffle_of_splats(op: Shuffle, rw: Rewriter) -> Broadcast | None:
    """If both operands are broadcasts of the same scalar, so is the result."""
    scalar = splatted(op.lhs)
    return Broadcast(scalar, to=op.result.type) if scalar is not None and scalar is splatted(op.rhs) else None


@pattern
def shuffle_to_interleave(op: Shuffle, rw: Rewriter) -> Interleave | None:
    """A shuffle that takes the elements of two 1-D vectors of equal length in turn is an interleave."""
    length = op.lengths[0]
    if op.lhs.type is not op.rhs.type or op.result.type.shape != (2 * length,):
        return None
    if op.mask[::2] + op.mask[1::2] != tuple(range(2 * length)):
        return None
    return Interleave(op.lhs, op.rhs)


@pattern
def shuffle_to_broadcast(op: Shuffle, rw: Rewriter) -> Broadcast | None:
    """A shuffle that picks one of two 0-D vectors is a broadcast of that vector."""
    if op.lhs.type.rank or len(op.mask) != 1:
        return None
    return Broadcast(op.lhs if op.mask[0] == 0 else op.rhs, to=op.result.type)


@fold(labels=[EXTRAS], benefit=0)
def shuffle_picks_poison(op: Shuffle) -> Shuffle | Attribute | None:
    """A pick from a poison operand is the index -1, and a shuffle that picks only poison is poison."""
    poisoned = is_poison(op.lhs), is_poison(op.rhs)
    mask = tuple([POISON_INDEX if poisoned[index >= op.lengths[0]] else index for index in op.mask])
    if max(mask) == POISON_INDEX:
        return POISON
    if mask == op.mask:
        return None
    op.mask = mask
    return op


@pattern(labels=[EXTRAS], benefit=0)
def shuffle_of_one_operand(op: Shuffle, rw: Rewriter) -> Outcome:
    """An operand that the mask never picks from may be poison, which lets its producer die.

    The shuffle itself goes if the other operand repeats one scalar, or if each pick stays in its place.
    """
    length = op.lengths[0]
    sides = {int(index >= length) for index in op.mask if index != POISON_INDEX}
    if len(sides) != 1:
        return None
    side = sides.pop()
    source, unused = op.operands[side], op.operands[1 - side]
    in_place = all(index in (POISON_INDEX, lane) for lane, index in enumerate(op.mask, side * length))
    if in_place and source.type is op.result.type:
        return source
    if (scalar := splatted(source)) is not None:
        return Broadcast(scalar, to=op.result.type)
    if is_poison(unused):
        return None
    op.set_operand(1 - side, rw.constant(POISON, unused.type))
    return op
