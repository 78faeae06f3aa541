"""Integer ops that the known bits and ranges of their operands decide."""

from __future__ import annotations

from minimlir.analysis.known_bits import Inference, agreed
from minimlir.dialects import arith
from minimlir.ir import Operation, Value, bit_width, either_order
from minimlir.rewrite import EXTRAS, Rewriter, pattern

from .elements import can_be_constant
from .identities import Quotient, Remainder, Shift
from .integer_math import limits

by_known_bits = pattern(labels=[EXTRAS, "known-bits"], benefit=0)


def _constant(op: Operation, known: Inference) -> int | None:
    """An op on constants is left to the folds, which keep one that is undefined."""
    result = op.results[0]
    if not can_be_constant(result.type) or all(value.constant is not None for value in op.operands):
        return None
    return known.of(result).constant


@by_known_bits
def cmpi_by_known_bits(op: arith.CmpI, rw: Rewriter) -> bool | None:
    """A comparison is a constant if the known bits or the ranges of its operands allow only one outcome."""
    lhs, rhs = op.operands
    outcome = agreed(lambda known: known.compare(op.predicate, lhs, rhs), rw.because)
    return outcome if outcome is not None and can_be_constant(op.result.type) else None


@by_known_bits
def constant_by_known_bits(
    op: Shift | Quotient | arith.TruncI | arith.IndexConversion, rw: Rewriter
) -> int | None:
    """A result whose bits are all known is a constant."""
    return agreed(lambda known: _constant(op, known), rw.because)


@by_known_bits
def mask_by_known_bits(op: arith.AndI | arith.OrI, rw: Rewriter) -> Value | int | None:
    """An `and` is needless if the bits that it clears are clear already, and an `or` if they are set."""

    def decide(known: Inference) -> Value | int | None:
        for value, mask in either_order(op):
            own, other = known.of(value), known.of(mask)
            unchanged = own.zeros | other.ones if isinstance(op, arith.AndI) else own.ones | other.zeros
            if unchanged.bit_count() == own.width:
                return value
        return _constant(op, known)

    return agreed(decide, rw.because)


@by_known_bits
def extreme_by_known_bits(
    op: arith.MinSI | arith.MaxSI | arith.MinUI | arith.MaxUI, rw: Rewriter
) -> Value | None:
    """If the range of one operand ends where that of the other starts, or sooner, it is the minimum."""
    at_most = "sle" if isinstance(op, (arith.MinSI, arith.MaxSI)) else "ule"

    def decide(known: Inference) -> Value | None:
        for small, large in either_order(op):
            if known.of(small).compare(at_most, known.of(large)):
                return small if isinstance(op, (arith.MinSI, arith.MinUI)) else large
        return None

    return agreed(decide, rw.because)


@by_known_bits
def remainder_by_known_bits(op: Remainder, rw: Rewriter) -> Value | int | None:
    """An integer that is nearer to zero than the divisor is its own remainder."""

    def decide(known: Inference) -> Value | int | None:
        dividend, (low, high) = [known.of(value).range(isinstance(op, arith.RemSI)) for value in op.operands]
        return op.lhs if max(map(abs, dividend)) < max(low, -high) else _constant(op, known)

    return agreed(decide, rw.because)


@by_known_bits
def extension_by_known_bits(op: arith.ExtI, rw: Rewriter) -> Operation | Value | None:
    """An extension undoes a truncation that cut off only the bits that the extension puts back."""
    cut, type, is_signed = op.source.producer, op.result.type, isinstance(op, arith.ExtSI)
    if not isinstance(cut, arith.TruncI):
        return None
    whole, (least, greatest) = cut.source, limits(bit_width(op.source.type), is_signed)

    def fits(known: Inference) -> bool | None:
        low, high = known.of(whole).range(is_signed)
        return (least <= low and high <= greatest) or None

    if ("nsw" if is_signed else "nuw") not in cut.overflow and not agreed(fits, rw.because):
        return None
    if bit_width(whole.type) == bit_width(type):
        return whole if whole.type is type else None
    if bit_width(whole.type) > bit_width(type):
        return arith.TruncI(whole, to=type)
    return (arith.ExtSI if is_signed else arith.ExtUI)(whole, to=type)


@by_known_bits
def sign_extension_by_known_bits(op: arith.ExtSI, rw: Rewriter) -> Operation | None:
    """An integer that is never negative is extended with zeros."""
    is_natural = agreed(lambda known: known.of(op.source).signed[0] >= 0 or None, rw.because)
    return arith.ExtUI(op.source, to=op.result.type) if is_natural else None
