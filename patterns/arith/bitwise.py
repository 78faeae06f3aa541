"""Logic on bits, and shifts."""

from minimlir.dialects.arith import AndI, ExtI, OrI, ShLI, ShRSI, ShRUI, TruncI, XOrI
from minimlir.ir import Attribute, DenseAttr, IntegerAttr, Operation, Value, bit_width, splat_int
from minimlir.rewrite import EXTRAS, Rewriter, fold, pattern

from .elements import filled


def _complement(op: AndI | OrI) -> XOrI | None:
    """The op that makes one operand the complement of the other."""
    lhs, rhs = op.operands
    for plain, flip in (lhs, rhs.producer), (rhs, lhs.producer):
        if isinstance(flip, XOrI) and flip.operands[0] is plain and splat_int(flip.rhs) == -1:
            return flip
    return None


@fold
def and_with_uniform_bits(op: AndI) -> Value | None:
    """A mask of zeros clears every bit, and a mask of ones keeps every bit."""
    lhs, rhs = op.operands
    mask = splat_int(rhs)
    return rhs if mask == 0 else lhs if mask == -1 else None


@fold
def and_with_complement(op: AndI) -> int | None:
    """No bit is set in both `x` and `~x`."""
    return None if _complement(op) is None else 0


@fold
def and_again(op: AndI) -> Value | None:
    """`a & (a & b)` is `a & b`."""
    lhs, rhs = op.operands
    for masked, again in (rhs, lhs), (lhs, rhs):
        if isinstance(masked.producer, AndI) and again in masked.producer.operands:
            return masked
    return None


@fold
def or_with_uniform_bits(op: OrI) -> Value | Attribute | None:
    """Zeros set no bit, and ones set every bit."""
    lhs, rhs = op.operands
    mask = splat_int(rhs)
    # A new constant, as in mlir-opt: it shows in the order of the constants.
    return lhs if mask == 0 else rhs.constant if mask == -1 else None


@fold
def or_with_complement(op: OrI) -> Value | None:
    """Every bit is set in `x` or in `~x`."""
    flip = _complement(op)
    return None if flip is None else flip.rhs


@fold
def and_or_with_self(op: AndI | OrI) -> Value | None:
    """`x & x` and `x | x` are `x`. A constant is left to be evaluated."""
    lhs, rhs = op.operands
    return lhs if lhs is rhs and not isinstance(lhs.constant, IntegerAttr | DenseAttr) else None


@fold
def xor_with_zero(op: XOrI) -> Value | None:
    """Zeros flip no bit."""
    lhs, rhs = op.operands
    return lhs if splat_int(rhs) == 0 else None


@fold
def xor_with_self(op: XOrI) -> Attribute | None:
    """A value differs from itself in no bit."""
    lhs, rhs = op.operands
    return filled(0, lhs.type) if lhs is rhs else None


@fold
def xor_twice(op: XOrI) -> Value | None:
    """Flipping the same bits twice restores them."""
    lhs, rhs = op.operands
    for inner, mask in (lhs.producer, rhs), (rhs.producer, lhs):
        if isinstance(inner, XOrI) and mask in inner.operands:
            return inner.lhs if inner.rhs is mask else inner.rhs
    return None


@pattern
def bitwise_before_extension(op: AndI | OrI | XOrI, rw: Rewriter) -> Operation | None:
    """The bits that an extension adds are zeros or copies of the sign, so they combine as those do."""
    left, right = op.operands[0].producer, op.operands[1].producer
    if not isinstance(left, ExtI) or type(right) is not type(left):
        return None
    if left.source.type is not right.source.type:
        return None
    narrow = rw.insert(type(op)(left.source, right.source))
    return type(left)(narrow.result, to=op.result.type)


@fold
def shift_by_zero(op: ShLI | ShRSI | ShRUI) -> Value | None:
    """A shift by no places changes nothing."""
    lhs, rhs = op.operands
    return lhs if splat_int(rhs) == 0 else None


@fold(labels=[EXTRAS], benefit=0)
def skip_overruled_mask(op: AndI | OrI | TruncI) -> Operation | None:
    """An `and`, `or` or `xor` with a constant is needless if it changes only bits that this op discards."""
    inner = op.operands[0].producer
    if not isinstance(inner, AndI | OrI | XOrI) or (mask := splat_int(inner.rhs)) is None:
        return None
    changed = ~mask if isinstance(inner, AndI) else mask
    if isinstance(op, TruncI):
        if changed % (1 << bit_width(op.result.type)):
            return None
        op.overflow = frozenset()
    elif (own := splat_int(op.rhs)) is None or changed & (own if isinstance(op, AndI) else ~own):
        return None
    op.set_operand(0, inner.lhs)
    return op
