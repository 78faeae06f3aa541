"""Comparisons of integers that were extended, or that can take only two values."""

from typing import NamedTuple

from minimlir.dialects import arith
from minimlir.dialects.arith import CmpI
from minimlir.ir import INDEX, Operation, Value, bit_width, element_type, splat_int, to_signed
from minimlir.rewrite import EXTRAS, Outcome, Rewriter, pattern

from .elements import can_be_constant
from .integer_math import INDEX_WIDTHS, compare, limits, widths_of

_Cast = arith.ExtI | arith.IndexConversion


class _Extension(NamedTuple):
    source: Value
    is_signed: bool
    predicate: str
    """Compares two sources as the op at hand compares their extensions."""


def _extension(value: Value, predicate: str) -> _Extension | None:
    """A cast to an index is an extension only if the source fits an index of any width."""
    cast = value.producer
    if not isinstance(cast, _Cast):
        return None
    source, is_signed = cast.source, isinstance(cast, (arith.ExtSI, arith.IndexCast))
    # A signed comparison of zero-extended integers needs a sign bit that is always clear.
    reads_sign = predicate[0] == "s" and not is_signed
    if isinstance(cast, arith.IndexConversion) and bit_width(source.type) + reads_sign > min(INDEX_WIDTHS):
        return None
    if element_type(source.type) is INDEX or not bit_width(source.type):
        return None
    return _Extension(source, is_signed, "u" + predicate[1:] if reads_sign else predicate)


@pattern(labels=[EXTRAS], benefit=0)
def compare_before_extension(op: CmpI, rw: Rewriter) -> Operation | None:
    """Extensions of one kind keep the order of their sources. Zero-extended sources compare as unsigned."""
    lhs, rhs = op.operands
    left = None if lhs.producer is None else _extension(lhs, op.predicate)
    right = None if left is None else _extension(rhs, op.predicate)
    if left is None or right is None or left.is_signed != right.is_signed:
        return None
    first, second = left.source, right.source
    if first.type is not second.type:
        extend = arith.ExtSI if left.is_signed else arith.ExtUI
        if bit_width(first.type) < bit_width(second.type) and lhs.has_one_use:
            first = rw.insert(extend(first, to=second.type)).result
        elif bit_width(first.type) > bit_width(second.type) and rhs.has_one_use:
            second = rw.insert(extend(second, to=first.type)).result
        else:
            return None
    return CmpI(left.predicate, first, second, to=op.result.type)


@pattern(labels=[EXTRAS], benefit=0)
def compare_extension_with_constant(op: CmpI, rw: Rewriter) -> Operation | None:
    """A constant that fits the narrow type is an extension too, so the two compare in that type."""
    lhs, rhs = op.operands
    extension = None if lhs.producer is None else _extension(lhs, op.predicate)
    if extension is None or (number := splat_int(rhs)) is None:
        return None
    source = extension.source
    least, greatest = limits(bit_width(source.type), extension.is_signed)
    if not least <= number <= greatest or not can_be_constant(source.type):
        return None
    return CmpI(extension.predicate, source, rw.value(number, source.type), to=op.result.type)


@pattern(labels=[EXTRAS], benefit=0)
def compare_two_valued(op: CmpI, rw: Rewriter) -> Outcome:
    """An `i1`, or a select between constants, compares with a constant in one of two ways.

    So the outcome is the `i1` or the condition of the select, its negation, or a constant.
    """
    lhs, rhs = op.operands
    select, type = lhs.producer, op.result.type
    if lhs.type is type:
        condition = lhs
        yes: int | None = -1
        no: int | None = 0
    elif isinstance(select, arith.Select) and select.condition.type is type:
        condition, yes, no = select.condition, splat_int(select.true_value), splat_int(select.false_value)
    else:
        return None
    number = splat_int(rhs)
    if yes is None or no is None or number is None or not can_be_constant(type):
        return None
    sides = yes, no
    outcomes = {
        tuple([compare(op.predicate, bits, to_signed(side, bits), to_signed(number, bits)) for side in sides])
        for bits in widths_of(lhs.type)
    }
    match list(outcomes):
        case [(True, False)]:
            return condition
        case [(False, True)]:
            return arith.XOrI(condition, rw.value(-1, type))
        case [(always, _)]:
            return rw.value(int(always), type)
    return None


@pattern(labels=[EXTRAS], benefit=0)
def compare_before_xor(op: CmpI, rw: Rewriter) -> Operation | None:
    """`x ^ a == b` is `x == a ^ b` for constants `a` and `b`, because flipping bits can be undone."""
    lhs, rhs = op.operands
    match lhs.producer:
        case arith.XOrI(lhs=x, rhs=mask) if op.predicate in ("eq", "ne"):
            a, b = splat_int(mask), splat_int(rhs)
            if a is not None and b is not None:
                return CmpI(op.predicate, x, rw.value(a ^ b, x.type))
    return None
