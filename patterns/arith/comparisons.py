"""Comparisons of integers, and of floats that were integers."""

from minimlir.dialects.arith import (
    AndI,
    CmpF,
    CmpI,
    ExtI,
    IntegerToFloat,
    MaxSI,
    MaxUI,
    MinSI,
    MinUI,
    OrI,
    SIToFP,
    XOrI,
)
from minimlir.ir import (
    FALSE,
    I1,
    TRUE,
    Attribute,
    FloatAttr,
    Operation,
    Value,
    bit_width,
    either_order,
    element_type,
    splat_int,
)
from minimlir.ir.floats import FloatFormat
from minimlir.rewrite import EXTRAS, Rewriter, fold, pattern

from .elements import filled
from .integer_math import RELATIONS, limits

_MIRRORED = {"eq": "eq", "ne": "ne", "lt": "gt", "le": "ge", "gt": "lt", "ge": "le"}
_OPPOSITE = {"eq": "ne", "ne": "eq", "lt": "ge", "le": "gt", "gt": "le", "ge": "lt"}


@fold
def compare_with_self(op: CmpI) -> Attribute | None:
    """A comparison of an integer with itself is a constant."""
    lhs, rhs = op.operands
    return filled(RELATIONS[op.predicate[-2:]](0, 0), op.result.type) if lhs is rhs else None


@fold
def extended_bit_is_nonzero(op: CmpI) -> Value | None:
    """An extended `i1` differs from zero exactly if the `i1` is true."""
    match op.operands[0].producer:
        case ExtI(source=bit) if op.predicate == "ne" and splat_int(op.rhs) == 0:
            return bit if element_type(bit.type) is I1 else None
    return None


@fold
def compare_bit_with_constant(op: CmpI) -> Value | None:
    """For an `i1`, both `x == true` and `x != false` are `x`."""
    lhs, rhs = op.operands
    is_same = lhs.type is op.result.type and (op.predicate, splat_int(rhs)) in (("eq", -1), ("ne", 0))
    return lhs if is_same else None


@fold
def compare_constant_last(op: CmpI) -> Operation | None:
    """`c < x` is `x > c`: other rules look for the constant on the right."""
    lhs, rhs = op.operands
    if lhs.constant is None or rhs.constant is not None:
        return None
    op.predicate = op.predicate[:-2] + _MIRRORED[op.predicate[-2:]]
    op.lhs, op.rhs = rhs, lhs
    return op


@pattern
def equality_before_extension(op: CmpI, rw: Rewriter) -> Operation | None:
    """Two extensions of the same kind are equal exactly if their sources are."""
    left, right = op.operands[0].producer, op.operands[1].producer
    if not isinstance(left, ExtI) or type(right) is not type(left) or op.predicate not in ("eq", "ne"):
        return None
    return CmpI(op.predicate, left.source, right.source) if left.source.type is right.source.type else None


@pattern
def invert_comparison(op: XOrI, rw: Rewriter) -> Operation | None:
    """The negation of an integer comparison is the opposite comparison."""
    match op.operands[0].producer:
        case CmpI(predicate=predicate, lhs=a, rhs=b) if op.rhs.constant is TRUE:
            return CmpI(predicate[:-2] + _OPPOSITE[predicate[-2:]], a, b)
    return None


@pattern
def compare_converted_integer(op: CmpF, rw: Rewriter) -> Operation | Value | None:
    """An integer that became a float compares with a constant as the integer itself does,
    unless rounding may have carried it onto that constant."""
    lhs, rhs = op.operands
    cast, bound = lhs.producer, rhs.constant
    if not isinstance(cast, IntegerToFloat) or not isinstance(bound, FloatAttr):
        return None
    format, bits, predicate = bound.type.format, bound.bits, op.predicate
    width, is_signed = bit_width(cast.source.type), isinstance(cast, SIToFP)
    if predicate in ("true", "false") or not _rounding_is_harmless(format, bits, width, is_signed):
        return None
    if predicate in ("ord", "uno"):
        return _boolean(rw, predicate == "ord")

    relation, (least, greatest) = predicate[1:], limits(width, is_signed)
    if format.is_infinite(bits):
        return _boolean(rw, RELATIONS[relation](0, -1 if format.is_negative(bits) else 1))
    numerator, denominator = format.to_ratio(bits)
    is_whole = numerator % denominator == 0
    in_range = least * denominator <= numerator <= greatest * denominator
    if not in_range or (not is_whole and relation in ("eq", "ne")):
        return _boolean(rw, RELATIONS[relation](0, numerator))
    if not is_whole:
        # The constant moves toward zero, onto an integer that lay on one side of it.
        relation = relation[0] + ("e" if (relation[0] == "l") == (numerator > 0) else "t")
    whole = abs(numerator) // denominator * (-1 if numerator < 0 else 1)
    sign = "" if relation in ("eq", "ne") else "s" if is_signed else "u"
    return CmpI(sign + relation, cast.source, rw.value(whole, cast.source.type))


def _boolean(rw: Rewriter, holds: bool) -> Value:
    return rw.constant(TRUE if holds else FALSE)


def _rounding_is_harmless(format: FloatFormat, bound: int, width: int, is_signed: bool) -> bool:
    """Whether every integer of this width stays on its side of `bound` when it becomes a float."""
    if format.is_nan(bound) or not format.has_zero:
        return False
    magnitude_bits = width - is_signed
    if format.max_exponent < magnitude_bits and not format.has_infinity:
        return False  # It may become a NaN.
    if format.is_infinite(bound):
        return format.max_exponent >= magnitude_bits
    if width <= format.precision and format.max_exponent >= magnitude_bits:
        return True
    significand, exponent = format.unpack(bound)
    leading = exponent + significand.bit_length() - 1
    return not significand or not format.precision <= leading <= magnitude_bits


_ORDERS = {"eq": {0}, "ne": {-1, 1}, "lt": {-1}, "le": {-1, 0}, "gt": {1}, "ge": {0, 1}}
"""The signs of `lhs - rhs` for which a relation holds."""


@pattern(labels=[EXTRAS])
def merge_comparisons(op: AndI | OrI, rw: Rewriter) -> Operation | Attribute | None:
    """The `and` or `or` of two comparisons of the same integers is one comparison, or a constant."""
    first, second = op.operands[0].producer, op.operands[1].producer
    if not isinstance(first, CmpI) or not isinstance(second, CmpI):
        return None
    signs = {first.predicate[:-2], second.predicate[:-2]} - {""}
    if len(signs) > 1 or second.operands not in (first.operands, first.operands[::-1]):
        return None
    relation = second.predicate[-2:]
    theirs = _ORDERS[relation if second.operands == first.operands else _MIRRORED[relation]]
    own = _ORDERS[first.predicate[-2:]]
    merged = own & theirs if isinstance(op, AndI) else own | theirs
    for relation, orders in _ORDERS.items():
        if orders == merged:
            return CmpI(relation if relation in ("eq", "ne") else signs.pop() + relation, *first.operands)
    return filled(bool(merged), op.result.type)


_WINS: dict[type, str] = {MinSI: "sle", MinUI: "ule", MaxSI: "sge", MaxUI: "uge"}
"""The predicate that holds between the result of such an op and each of its operands."""


@fold(labels=[EXTRAS])
def compare_extreme_with_operand(op: CmpI) -> Attribute | None:
    """A minimum is never greater than one of its operands, and a maximum is never less."""
    for extreme, other in either_order(op):
        producer = extreme.producer
        if producer is not None and type(producer) in _WINS and other in producer.operands:
            sign, relation, holds = op.predicate[:-2], op.predicate[-2:], _WINS[type(producer)]
            relation = relation if extreme is op.lhs else _MIRRORED[relation]
            if holds in (sign + relation, sign + _OPPOSITE[relation]):
                return filled(holds == sign + relation, op.result.type)
    return None
