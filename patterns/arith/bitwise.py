"""Logic on bits, and shifts."""

from minimlir.dialects.arith import AndI, ExtI, OrI, ShLI, ShRSI, ShRUI, TruncI, XOrI
from minimlir.ir import (
    Attribute,
    DenseAttr,
    IntegerAttr,
    Operation,
    Value,
    bit_width,
    either_order,
    other_operand,
    splat_int,
)
from minimlir.rewrite import EXTRAS, Rewriter, fold, pattern

from .elements import filled


def _complement(op: AndI | OrI) -> XOrI | None:
    """The op that makes one operand the complement of the other."""
    for plain, flipped in either_order(op):
        match flipped.producer:
            case XOrI(lhs=x, rhs=ones) as flip if x is plain and splat_int(ones) == -1:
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
    for again, masked in either_order(op):
        if isinstance(masked.producer, AndI) and again in masked.producer.operands:
            return masked
    return None


@fold
def or_with_uniform_bits(op: OrI) -> Value | Attribute | None:
    """An `or` with all zeros changes nothing, and an `or` with all ones gives all ones."""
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
    return lhs if lhs is rhs and not isinstance(lhs.constant, (IntegerAttr, DenseAttr)) else None


@fold
def xor_with_zero(op: XOrI) -> Value | None:
    """An `xor` with zero flips no bit."""
    lhs, rhs = op.operands
    return lhs if splat_int(rhs) == 0 else None


@fold
def xor_with_self(op: XOrI) -> Attribute | None:
    """`x ^ x` is zero."""
    lhs, rhs = op.operands
    return filled(0, lhs.type) if lhs is rhs else None


@fold
def xor_twice(op: XOrI) -> Value | None:
    """Flipping the same bits twice restores them."""
    for flipped, mask in either_order(op):
        if isinstance(flipped.producer, XOrI) and mask in flipped.producer.operands:
            return other_operand(flipped.producer, mask)
    return None


@pattern
def bitwise_before_extension(op: AndI | OrI | XOrI, rw: Rewriter) -> Operation | None:
    """An `and`, `or` or `xor` of two extensions of one kind is the extension of that op on their sources,
    since the added bits combine as the zeros or the sign bits do.
    """
    left, right = op.operands[0].producer, op.operands[1].producer
    if not isinstance(left, ExtI) or type(right) is not type(left):
        return None
    if left.source.type is not right.source.type:
        return None
    narrow = rw.insert(type(op)(left.source, right.source))
    return type(left)(narrow.result, to=op.result.type)


@fold
def shift_by_zero(op: ShLI | ShRSI | ShRUI) -> Value | None:
    """A shift by zero changes nothing."""
    lhs, rhs = op.operands
    return lhs if splat_int(rhs) == 0 else None


@fold(labels=[EXTRAS], benefit=0)
def skip_overruled_mask(op: AndI | OrI | TruncI) -> Operation | None:
    """An `and`, `or` or `xor` with a constant is needless if it changes only bits that this op discards."""
    inner = op.operands[0].producer
    if not isinstance(inner, (AndI, OrI, XOrI)) or (mask := splat_int(inner.rhs)) is None:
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
