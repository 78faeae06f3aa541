"""Ops on constants. This file sorts last, so an identity such as `x * 0` is tried before poison spreads."""

from collections.abc import Callable
from functools import partial

from minimlir.dialects import arith
from minimlir.ir import (
    POISON,
    AnyTensorType,
    Attribute,
    FloatAttr,
    VectorType,
    bit_width,
    is_poison,
    to_unsigned,
)
from minimlir.ir import float_arithmetic as floats
from minimlir.ir.floats import FloatFormat
from minimlir.rewrite import EXTRAS, fold

from . import integer_math as integers
from .elements import format_of, map_constants, map_or_poison, may_fold

Shift = arith.ShLI | arith.ShRSI | arith.ShRUI


def _ceil_divide_unless_least(width: int, lhs: int, rhs: int) -> int | None:
    """mlir-opt divides magnitudes, and gives up where one has no signed form."""
    if lhs and integers.least(width) in (lhs, rhs):
        return None
    return integers.ceil_divide_signed(width, lhs, rhs)


INTEGER_OPERATORS: dict[type, integers.Operator] = {
    arith.AddI: integers.add,
    arith.SubI: integers.subtract,
    arith.MulI: integers.multiply,
    arith.DivSI: integers.divide_signed,
    arith.DivUI: integers.divide_unsigned,
    arith.CeilDivSI: _ceil_divide_unless_least,
    arith.CeilDivUI: integers.ceil_divide_unsigned,
    arith.FloorDivSI: integers.floor_divide_signed,
    arith.RemSI: integers.remainder_signed,
    arith.RemUI: integers.remainder_unsigned,
    arith.AndI: integers.bitwise_and,
    arith.OrI: integers.bitwise_or,
    arith.XOrI: integers.bitwise_xor,
    arith.ShLI: integers.shift_left,
    arith.ShRSI: integers.shift_right_signed,
    arith.ShRUI: integers.shift_right_unsigned,
    arith.MaxSI: integers.max_signed,
    arith.MaxUI: integers.max_unsigned,
    arith.MinSI: integers.min_signed,
    arith.MinUI: integers.min_unsigned,
}

FLOAT_OPERATORS: dict[type, Callable[[FloatFormat, int, int], int]] = {
    arith.AddF: floats.add,
    arith.SubF: floats.subtract,
    arith.MulF: floats.multiply,
    arith.DivF: floats.divide,
    arith.RemF: floats.remainder,
    arith.MaximumF: floats.maximum,
    arith.MinimumF: floats.minimum,
    arith.MaxNumF: floats.max_number,
    arith.MinNumF: floats.min_number,
}


@fold
def evaluate_integer_op(op: arith.IntegerBinary) -> Attribute | None:
    """An integer op on constants is evaluated and wrapped to its width.

    A division or a shift that would be undefined stays.
    """
    lhs, rhs = op.operands
    if not may_fold(lhs, rhs) or (operator := INTEGER_OPERATORS.get(type(op))) is None:
        return None
    apply = map_constants if isinstance(op, Shift) else map_or_poison
    return apply(partial(operator, bit_width(lhs.type)), op.operands, lhs.type)


@fold(labels=[EXTRAS])
def shift_or_bitcast_of_poison(op: Shift | arith.Bitcast) -> Attribute | None:
    """A shift or a bitcast of poison is poison."""
    return POISON if any(map(is_poison, op.operands)) else None


@fold(labels=[EXTRAS])
def evaluate_ceil_division_of_least(op: arith.CeilDivSI) -> Attribute | None:
    """A `ceildivsi` of constants is evaluated also where one is the least integer, unless that is divided by
    -1.
    """
    type = op.result.type
    return map_constants(partial(integers.ceil_divide_signed, bit_width(type)), op.operands, type)


@fold
def evaluate_float_op(op: arith.FloatBinary) -> Attribute | None:
    """A float op on constants is evaluated, and rounded to its type, unless it has another rounding mode."""
    lhs, rhs = op.operands
    if not may_fold(lhs, rhs) or (operator := FLOAT_OPERATORS.get(type(op))) is None:
        return None
    if isinstance(op, arith.RoundedBinary) and not op.rounds_to_nearest_even:
        return None
    return map_or_poison(partial(operator, format_of(lhs)), op.operands, lhs.type)


@fold
def evaluate_negation(op: arith.NegF) -> Attribute | None:
    """Negating a constant flips its sign bit."""
    format = format_of(op.source)
    return map_or_poison(format.negate, op.operands, op.result.type) if format.has_sign else None


@fold
def evaluate_add_extended(op: arith.AddUIExtended) -> tuple[Attribute, Attribute] | None:
    """An `addui_extended` of constants is evaluated. It carries if the sum does not fit the width."""
    width = bit_width(op.sum.type)
    carries = integers.unsigned(lambda lhs, rhs: (lhs + rhs) >> width)
    return _both(op, integers.add, carries)


@fold(labels=[EXTRAS])
def evaluate_subtract_extended(op: arith.SubUIExtended) -> tuple[Attribute, Attribute] | None:
    """A `subui_extended` of constants is evaluated. It borrows if the second operand is the greater."""
    return _both(op, integers.subtract, integers.unsigned(lambda lhs, rhs: int(lhs < rhs)))


@fold(labels=[EXTRAS])
def evaluate_flush_denormals(op: arith.FlushDenormals) -> Attribute | None:
    """A constant is flushed: a denormal one, whose exponent field is 0, becomes the zero of its sign."""
    format = format_of(op.source)

    def flushed(bits: int) -> int:
        is_denormal = not format.is_nan(bits) and bits & ~format.sign_bit < 1 << format.precision - 1
        return format.zero(format.is_negative(bits)) if is_denormal and format.has_zero else bits

    return map_or_poison(flushed, op.operands, op.result.type)


@fold
def evaluate_multiply_extended(op: arith.MulExtended) -> tuple[Attribute, Attribute] | None:
    """Both halves of the product of two constants are constants."""
    width = bit_width(op.low.type)
    reading = integers.signed if isinstance(op, arith.MulSIExtended) else integers.unsigned
    return _both(op, integers.multiply, reading(lambda lhs, rhs: lhs * rhs >> width))


def _both(
    op: arith.AddUIExtended | arith.SubUIExtended | arith.MulExtended,
    low: integers.Operator,
    high: integers.Operator,
) -> tuple[Attribute, Attribute] | None:
    width = bit_width(op.lhs.type)
    first = map_or_poison(partial(low, width), op.operands, op.results[0].type)
    second = map_or_poison(partial(high, width), op.operands, op.results[1].type)
    return None if first is None or second is None else (first, second)


@fold
def evaluate_integer_comparison(op: arith.CmpI) -> Attribute | None:
    """A comparison of two constants is evaluated."""
    lhs = op.operands[0]
    if lhs.constant is None:
        return None
    compare = partial(integers.compare, op.predicate, bit_width(lhs.type))
    return map_constants(compare, op.operands, op.result.type)


def _compare_floats(predicate: str, format: FloatFormat, lhs: int, rhs: int) -> bool:
    order = floats.compare(format, lhs, rhs)
    if order is None:
        return predicate == "true" or predicate[0] == "u"
    relation = integers.RELATIONS.get(predicate[1:])
    return predicate in ("true", "ord") if relation is None else relation(order, 0)


@fold
def evaluate_float_comparison(op: arith.CmpF) -> int | None:
    """A comparison of two scalar constants is evaluated, and so is one of any value with a NaN."""
    known = [constant for value in op.operands if isinstance(constant := value.constant, FloatAttr)]
    if not known or (len(known) == 1 and not known[0].type.format.is_nan(known[0].bits)):
        return None
    return int(_compare_floats(op.predicate, known[0].type.format, known[0].bits, known[-1].bits))


@fold(labels=[EXTRAS])
def evaluate_float_comparison_of_elements(op: arith.CmpF) -> Attribute | None:
    """Constant vectors and tensors compare element by element."""
    lhs = op.operands[0]
    if lhs.constant is None:
        return None
    return map_constants(partial(_compare_floats, op.predicate, format_of(lhs)), op.operands, op.result.type)


@fold
def evaluate_select(op: arith.Select) -> Attribute | None:
    """A select whose operands are all constants is evaluated element by element."""
    if op.operands[0].constant is None or not bit_width(op.result.type):
        return None
    return map_constants(lambda holds, yes, no: yes if holds else no, op.operands, op.result.type)


@fold
def evaluate_cast(op: arith.Cast) -> Attribute | None:
    """A cast of a constant is evaluated, unless the value is out of range or the new float type would round
    it.
    """
    if op.operands[0].constant is None or isinstance(op, arith.ScalingCast):
        return None
    is_mapped = isinstance(op.result.type, (VectorType, AnyTensorType))
    apply = map_constants if isinstance(op, arith.Bitcast) and is_mapped else map_or_poison
    return apply(_conversion(op), op.operands, op.result.type)


def _conversion(op: arith.Cast) -> Callable[[int], int | None]:
    width = bit_width(op.source.type)
    match op:
        case arith.ExtUI() | arith.IndexCastUI() | arith.Bitcast():
            return lambda number: to_unsigned(number, width)
        case arith.ExtF() | arith.RoundingCast():
            return partial(_convert_exactly, format_of(op.source), format_of(op.result))
        case arith.IntegerToFloat():
            return partial(_to_float, format_of(op.result), width, isinstance(op, arith.SIToFP))
        case arith.FloatToInteger():
            low, high = integers.limits(bit_width(op.result.type), isinstance(op, arith.FPToSI))
            return partial(_to_integer, format_of(op.source), low, high)
    return lambda number: number


def _convert_exactly(source: FloatFormat, target: FloatFormat, bits: int) -> int | None:
    converted, loses_information = source.convert(bits, target)
    return None if loses_information or source.is_signaling(bits) else converted


def _to_float(format: FloatFormat, width: int, is_signed: bool, number: int) -> int | None:
    number = number if is_signed else to_unsigned(number, width)
    return floats.from_integer(format, number) if number >= 0 or format.has_sign else None


def _to_integer(format: FloatFormat, low: int, high: int, bits: int) -> int | None:
    number = floats.to_integer(format, bits)
    return number if number is not None and low <= number <= high else None
