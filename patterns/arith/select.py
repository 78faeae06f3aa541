"""Choosing between two values."""

from minimlir.dialects.arith import CmpI, ExtUI, IntegerBinary, MaxSI, MaxUI, MinSI, MinUI, Select, XOrI
from minimlir.ir import (
    FALSE,
    I1,
    TRUE,
    IntegerType,
    Operation,
    Value,
    constant_int,
    is_poison,
    splat_int,
)
from minimlir.ir.attributes import to_signed, to_unsigned
from minimlir.rewrite import EXTRAS, Rewriter, fold, pattern

from .integer_math import widths_of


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


_EXTREMES: dict[tuple[str, bool], type[IntegerBinary]] = {
    ("s", True): MinSI,
    ("s", False): MaxSI,
    ("u", True): MinUI,
    ("u", False): MaxUI,
}
"""By the first letter of a predicate, and by whether the lesser operand is chosen."""


@pattern(labels=[EXTRAS])
def select_to_extreme(op: Select, rw: Rewriter) -> Operation | None:
    """Choosing the lesser or the greater of two compared integers is their minimum or maximum."""
    condition, yes, no = op.operands
    match condition.producer:
        case CmpI(lhs=lhs, rhs=rhs, predicate=predicate) if lhs is yes or lhs is no:
            other = no if lhs is yes else yes
            if predicate not in ("eq", "ne") and (other is rhs or _is_same_threshold(predicate, rhs, other)):
                return _EXTREMES[predicate[0], (predicate[1] == "l") == (lhs is yes)](lhs, other)
    return None


def _is_same_threshold(predicate: str, bound: Value, other: Value) -> bool:
    """Whether the comparison splits the integers right beside `other`, as `x < 5` does beside 4 and 5."""
    first, second = splat_int(bound), splat_int(other)
    if first is None or second is None:
        return False
    step = -1 if predicate[1:] in ("lt", "ge") else 1
    read = to_signed if predicate[0] == "s" else to_unsigned
    return all(read(second, width) - read(first, width) in (0, step) for width in widths_of(bound.type))
