"""Choosing between two values."""

from minimlir.dialects.arith import CmpI, ExtUI, Select, XOrI
from minimlir.ir import FALSE, I1, TRUE, IntegerType, Operation, Value, constant_int, is_poison, splat_int
from minimlir.rewrite import Rewriter, fold, pattern


@fold
def select_between_equals(op: Select) -> Value | None:
    """With one value on both sides, the condition does not matter."""
    _, yes, no = op.operands
    return yes if yes is no else None


@fold
def select_on_constant(op: Select) -> Value | None:
    """A condition that is the same for all elements chooses one side."""
    condition, yes, no = op.operands
    holds = splat_int(condition)
    return None if holds is None else yes if holds else no


@fold
def select_beside_poison(op: Select) -> Value | None:
    """Poison may be taken for any value, so also for the other side."""
    _, yes, no = op.operands
    return no if is_poison(yes) else yes if is_poison(no) else None


@fold
def select_true_or_false(op: Select) -> Value | None:
    """Choosing true if the condition holds, and else false, gives the condition."""
    condition, yes, no = op.operands
    return condition if yes.constant is TRUE and no.constant is FALSE else None


@fold
def select_on_equality_of_choices(op: Select) -> Value | None:
    """Where the two sides are equal either will do, so the one chosen when they differ is the result."""
    condition, yes, no = op.operands
    test = condition.producer
    if not isinstance(test, CmpI) or test.operands not in ([yes, no], [no, yes]):
        return None
    return no if test.predicate == "eq" else yes if test.predicate == "ne" else None


@pattern
def select_on_negation(op: Select, rw: Rewriter) -> Operation | None:
    """Negating the condition swaps the sides."""
    condition, yes, no = op.operands
    flip = condition.producer
    return Select(flip.lhs, no, yes) if isinstance(flip, XOrI) and flip.rhs.constant is TRUE else None


@pattern
def select_false_or_true(op: Select, rw: Rewriter) -> Operation | None:
    """Choosing false if the condition holds, and else true, negates the condition."""
    condition, yes, no = op.operands
    return XOrI(condition, rw.constant(TRUE)) if yes.constant is FALSE and no.constant is TRUE else None


@pattern
def select_on_same_condition(op: Select, rw: Rewriter) -> Operation | None:
    """Inside one side of a choice, the outcome of its condition is known."""
    condition, yes, no = op.operands
    if isinstance(inner := no.producer, Select) and inner.condition is condition:
        return Select(condition, yes, inner.false_value)
    if isinstance(inner := yes.producer, Select) and inner.condition is condition:
        return Select(condition, inner.true_value, no)
    return None


@pattern
def select_one_or_zero(op: Select, rw: Rewriter) -> Operation | None:
    """A choice between one and zero is the condition, or its negation, filled with zeros."""
    condition, yes, no = op.operands
    if not isinstance(yes.type, IntegerType) or yes.type is I1 or yes.type.sign:
        return None
    sides = constant_int(yes), constant_int(no)
    if sides == (0, 1):
        condition = rw.insert(XOrI(condition, rw.constant(TRUE))).result
    return ExtUI(condition, to=yes.type) if sides in ((0, 1), (1, 0)) else None
