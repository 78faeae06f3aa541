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
    other_operand,
    splat_int,
    to_signed,
    to_unsigned,
)
from minimlir.rewrite import EXTRAS, Rewriter, fold, pattern

from .integer_math import widths_of


@fold
def select_between_equals(op: Select) -> Value | None:
    """A select between a value and itself is that value."""
    _, yes, no = op.operands
    return yes if yes is no else None


@fold
def select_on_constant(op: Select) -> Value | None:
    """A select whose condition is a constant, or a splat constant, is the operand that it picks."""
    condition, yes, no = op.operands
    holds = splat_int(condition)
    return None if holds is None else yes if holds else no


@fold
def select_beside_poison(op: Select) -> Value | None:
    """A select between poison and another value may be that value, since poison can stand for any."""
    _, yes, no = op.operands
    return no if is_poison(yes) else yes if is_poison(no) else None


@fold
def select_true_or_false(op: Select) -> Value | None:
    """`select c, true, false` is `c`."""
    condition, yes, no = op.operands
    return condition if yes.constant is TRUE and no.constant is FALSE else None


@fold
def select_on_equality_of_choices(op: Select) -> Value | None:
    """`select (a == b), a, b` is `b`, and `select (a != b), a, b` is `a`: when the two are equal, either will
    do.
    """
    condition, yes, no = op.operands
    match condition.producer:
        case CmpI(predicate="eq" | "ne") as test if other_operand(test, yes) is no:
            return no if test.predicate == "eq" else yes
    return None


@pattern
def select_on_negation(op: Select, rw: Rewriter) -> Operation | None:
    """A select on a negated condition is a select on the condition itself, with its operands swapped."""
    condition, yes, no = op.operands
    flip = condition.producer
    return Select(flip.lhs, no, yes) if isinstance(flip, XOrI) and flip.rhs.constant is TRUE else None


@pattern
def select_false_or_true(op: Select, rw: Rewriter) -> Operation | None:
    """`select c, false, true` is the negation of `c`."""
    condition, yes, no = op.operands
    return XOrI(condition, rw.constant(TRUE)) if yes.constant is FALSE and no.constant is TRUE else None


@pattern
def select_on_same_condition(op: Select, rw: Rewriter) -> Operation | None:
    """A select that feeds another on the same condition only ever passes on one of its operands."""
    condition, yes, no = op.operands
    if isinstance(inner := no.producer, Select) and inner.condition is condition:
        return Select(condition, yes, inner.false_value)
    if isinstance(inner := yes.producer, Select) and inner.condition is condition:
        return Select(condition, inner.true_value, no)
    return None


@pattern
def select_one_or_zero(op: Select, rw: Rewriter) -> Operation | None:
    """A select between the integers one and zero is an `extui` of the condition, or of its negation."""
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
