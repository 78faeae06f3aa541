"""Sums with a carry, and products of twice the width."""

from minimlir.dialects.arith import (
    AddI,
    AddUIExtended,
    CmpI,
    ExtSI,
    MulExtended,
    MulI,
    MulSIExtended,
    MulUIExtended,
    SubI,
    SubUIExtended,
)
from minimlir.ir import INDEX, Value, element_type, splat_int
from minimlir.rewrite import DONE, EXTRAS, Outcome, Rewriter, fold, pattern

from .elements import can_be_constant, is_one


@fold
def add_extended_zero(op: AddUIExtended) -> Outcome:
    """An `addui_extended` of zero gives the other operand, and never carries."""
    return (op.lhs, 0) if splat_int(op.rhs) == 0 and can_be_constant(op.overflow.type) else None


@pattern
def drop_unused_carry(op: AddUIExtended, rw: Rewriter) -> Outcome:
    """An `addui_extended` whose overflow bit is not used is a plain `addi`."""
    if op.overflow.is_used:
        return None
    rw.replace_uses(op.sum, rw.insert(AddI(op.lhs, op.rhs)).result)
    rw.erase(op)
    return DONE


@fold(labels=[EXTRAS])
def subtract_extended_without_borrow(op: SubUIExtended) -> Outcome:
    """A `subui_extended` of zero gives the first operand, and one of a value from itself gives zero. Neither
    borrows.
    """
    if not can_be_constant(op.borrow.type):
        return None
    return (op.lhs, 0) if splat_int(op.rhs) == 0 else (0, 0) if op.lhs is op.rhs else None


@pattern(labels=[EXTRAS])
def drop_unused_borrow(op: SubUIExtended, rw: Rewriter) -> Outcome:
    """A `subui_extended` whose borrow is not used is a plain `subi`."""
    if op.borrow.is_used:
        return None
    rw.replace_uses(op.difference, rw.insert(SubI(op.lhs, op.rhs)).result)
    rw.erase(op)
    return DONE


@fold
def multiply_extended_by_zero(op: MulExtended) -> Outcome:
    """Both halves of a product with zero are zero."""
    return (0, 0) if splat_int(op.rhs) == 0 else None


@fold
def multiply_unsigned_extended_by_one(op: MulUIExtended) -> Outcome:
    """An unsigned number times one fits in the low half."""
    return (op.lhs, 0) if is_one(op.rhs) else None


@pattern
def multiply_signed_extended_by_one(op: MulSIExtended, rw: Rewriter) -> tuple[Value, Value] | None:
    """A signed number times one is that number in the low half, and its sign in every bit of the high half.

    This does not hold for `i1`, where the constant is -1.
    """
    type = op.lhs.type
    if splat_int(op.rhs) != 1 or element_type(type) is INDEX:
        return None
    is_negative = rw.insert(CmpI("slt", op.lhs, rw.value(0, type)))
    return op.lhs, rw.insert(ExtSI(is_negative.result, to=type)).result


@pattern
def drop_unused_high_half(op: MulExtended, rw: Rewriter) -> Outcome:
    """An extended multiplication whose high half is not used is a plain `muli`, signed or not."""
    if op.high.is_used:
        return None
    rw.replace_uses(op.low, rw.insert(MulI(op.lhs, op.rhs)).result)
    rw.erase(op)
    return DONE
