"""Integer and float arithmetic."""

import math
import operator
from fractions import Fraction
from typing import Any

import numpy as np

from minimlir.dialects import arith
from minimlir.ir import (
    F64,
    INDEX,
    AnyMemRefType,
    FloatAttr,
    FloatType,
    Operation,
    ShapedType,
    Type,
    Value,
    element_type,
)
from minimlir.ir.elements import ResourceAttr
from minimlir.ir.floats import DOWNWARD, TOWARD_ZERO
from minimlir.semantics.interpreter import floats, scalars
from minimlir.semantics.interpreter.bits import constant_value, from_bits, to_bits, width_of
from minimlir.semantics.interpreter.elementwise import across, strict, work
from minimlir.semantics.interpreter.faults import Unsupported
from minimlir.semantics.interpreter.machine import Machine
from minimlir.semantics.interpreter.meanings import Kernel, meaning, scalar_meaning
from minimlir.semantics.interpreter.resources import resource_value
from minimlir.semantics.interpreter.unspecified import either
from minimlir.semantics.interpreter.values import (
    POISON,
    UNSPECIFIED,
    Datum,
    Unspecified,
    filled,
    fits,
    signed,
    unsigned,
)

_SCALE = FloatType("f8E8M0FNU")
_EXACT: dict[type[Operation], Kernel] = {
    arith.AddF: operator.add,
    arith.SubF: operator.sub,
    arith.MulF: operator.mul,
    arith.DivF: operator.truediv,
}


def float_type(value: Value) -> FloatType:
    type = element_type(value.type)
    if not isinstance(type, FloatType):
        raise Unsupported(f"the op has a meaning only for floats, not for '{type}'")
    return type


def flags_of(op: Operation) -> scalars.Flags:
    return frozenset(["exact"]) if getattr(op, "exact", False) else getattr(op, "overflow", scalars.NO_FLAGS)


@meaning
def constant(op: arith.Constant, run: Machine) -> Datum:
    value, known = op.value, run.program.constants.get(op)
    if isinstance(value, FloatAttr) and value.type.width > 64 and not op.result.is_used:
        return POISON  # So wide a float has no meaning, but this one needs none.
    if isinstance(value, ResourceAttr):
        return resource_value(value, op, run)
    if known is None:
        known = run.program.constants[op] = constant_value(value)
    if run.index_bitwidth != INDEX.width and element_type(op.result.type) is INDEX:
        known = across(lambda number: signed(number, run.index_bitwidth), known)
    if isinstance(known, np.ndarray) and isinstance(type := op.result.type, ShapedType):
        shape = run.shape(type)
        return known if shape == known.shape else filled(shape, known.flat[0])
    return known


@scalar_meaning
def integer_binary(op: arith.IntegerBinary, run: Machine) -> Kernel:
    if type(op) not in scalars.INTEGER_OPERATIONS:
        raise Unsupported(f"the meaning of '{op.name}' is not known")
    return scalars.integer_kernel(type(op), width_of(run.scalar_type(op.lhs)), flags_of(op))


@scalar_meaning
def float_binary(op: arith.FloatBinary) -> Kernel:
    if type(op) not in scalars.FLOAT_OPERATIONS:
        raise Unsupported(f"the meaning of '{op.name}' is not known")
    kernel = scalars.float_kernel(type(op), float_type(op.lhs))
    if isinstance(op, arith.RoundedBinary) and op.rounding and not op.rounds_to_nearest_even:
        kernel = _rounded_by(op.rounding, op, kernel)
    return scalars.with_fastmath(kernel, op.fastmath)


def _rounded_by(mode: str, op: arith.RoundedBinary, nearest: Kernel) -> Kernel:
    """The mode matters where the exact result is a number other than zero, and for the sign of a zero sum."""
    result, compute = float_type(op.lhs), _EXACT[type(op)]

    def kernel(lhs: float, rhs: float) -> Any:
        if not (math.isfinite(lhs) and math.isfinite(rhs)) or (isinstance(op, arith.DivF) and not rhs):
            return nearest(lhs, rhs)
        if exact := compute(Fraction(lhs), Fraction(rhs)):
            found = floats.from_bits(
                result.format.from_ratio(exact.numerator, exact.denominator, mode)[0], result
            )
            return floats.rounding(result)(found)
        if mode == DOWNWARD and isinstance(op, arith.AddF | arith.SubF):
            return floats.rounding(result)(-compute(-lhs, -rhs))
        return nearest(lhs, rhs)

    return kernel


@scalar_meaning
def ordered_number(op: arith.MaximumNumF | arith.MinimumNumF) -> Kernel:
    pick = floats.maximum if isinstance(op, arith.MaximumNumF) else floats.minimum

    def kernel(lhs: float, rhs: float) -> float:
        numbers = [each for each in (lhs, rhs) if each == each]
        return pick(numbers[0], numbers[-1]) if numbers else floats.SOME_NAN

    return scalars.with_fastmath(kernel, op.fastmath)


@scalar_meaning
def flush_denormals(op: arith.FlushDenormals) -> Kernel:
    format = float_type(op.source).format
    least_normal, rounded = 2.0 ** (1 - format.bias) * format.has_zero, floats.rounding(float_type(op.source))
    return scalars.with_fastmath(
        lambda number: rounded(math.copysign(0, number)) if abs(number) < least_normal else number,
        op.fastmath,
    )


@scalar_meaning
def negate(op: arith.NegF) -> Kernel:
    format = float_type(op.source).format
    negated: Kernel = operator.neg if format.has_negative_zero else lambda number: 0.0 - number
    return scalars.with_fastmath(negated, op.fastmath)


@scalar_meaning
def add_with_carry(op: arith.AddUIExtended, run: Machine) -> Kernel:
    width = width_of(run.scalar_type(op.lhs))
    return lambda a, b: (signed(a + b, width), -(unsigned(a, width) + unsigned(b, width) >> width))


@scalar_meaning
def subtract_with_borrow(op: arith.SubUIExtended, run: Machine) -> Kernel:
    width = width_of(run.scalar_type(op.lhs))
    return lambda a, b: (signed(a - b, width), -(unsigned(a, width) < unsigned(b, width)))


@scalar_meaning
def multiply_wide(op: arith.MulExtended, run: Machine) -> Kernel:
    width, read = (
        width_of(run.scalar_type(op.lhs)),
        unsigned if isinstance(op, arith.MulUIExtended) else signed,
    )
    return lambda a, b: (signed(a * b, width), signed(read(a, width) * read(b, width) >> width, width))


@scalar_meaning
def compare_integers(op: arith.CmpI, run: Machine) -> Kernel:
    return scalars.integer_comparison(op.predicate, width_of(run.scalar_type(op.lhs)))


@scalar_meaning
def compare_floats(op: arith.CmpF) -> Kernel:
    return scalars.with_fastmath(scalars.float_comparison(op.predicate), op.fastmath)


def choose(condition: Datum, if_true: Datum, if_false: Datum) -> Datum:
    if isinstance(condition, Unspecified):
        return either(if_true, if_false)
    return POISON if condition is POISON else if_true if condition else if_false


@meaning
def select(op: arith.Select, run: Machine) -> Datum:
    condition, if_true, if_false = operands = run.all(op.operands)
    if isinstance(condition, np.ndarray) or (type(condition) is not int and isinstance(if_true, np.ndarray)):
        run.compute(work(operands))
        return across(choose, *operands)
    return choose(condition, if_true, if_false)


# Casts.


def conversion(source: Value, result: Value, run: Machine, is_unsigned: bool = False) -> Kernel:
    if any(isinstance(value.type, AnyMemRefType) for value in (source, result)):
        raise Unsupported("arithmetic casts of memrefs are not supported")
    old, new = run.scalar_type(source), run.scalar_type(result)
    return lambda number: scalars.convert(number, old, new, is_unsigned)


@scalar_meaning
def convert_signed(op: arith.ExtSI | arith.IndexCast | arith.SIToFP | arith.FPToSI, run: Machine) -> Kernel:
    return conversion(op.source, op.result, run)


@scalar_meaning
def convert_unsigned(
    op: arith.ExtUI | arith.IndexCastUI | arith.UIToFP | arith.FPToUI, run: Machine
) -> Kernel:
    convert = conversion(op.source, op.result, run, is_unsigned=True)
    if isinstance(op, arith.PossiblyNonNegative) and op.non_negative:
        return lambda number: POISON if number < 0 else convert(number)
    return convert


@scalar_meaning
def truncate(op: arith.TruncI, run: Machine) -> Kernel:
    old, new, flags = width_of(run.scalar_type(op.source)), width_of(run.scalar_type(op.result)), op.overflow

    def kernel(number: int) -> Datum:
        if ("nsw" in flags and not fits(number, new)) or ("nuw" in flags and unsigned(number, old) >> new):
            return POISON
        return signed(number, new)

    return kernel


def _narrowing(type: FloatType, mode: str | None) -> Kernel:
    if mode is None:
        return floats.rounding(type)
    double, format = F64.format, type.format
    return lambda x: floats.rounding(type)(format.decode(double.convert(double.encode(x), format, mode)[0]))


@scalar_meaning
def convert_float(op: arith.ExtF | arith.RoundingCast) -> Kernel:
    kernel = _narrowing(float_type(op.result), getattr(op, "rounding", None))
    return scalars.with_fastmath(kernel, op.fastmath)


@scalar_meaning
def convert_scaled(op: arith.ScalingExtF | arith.ScalingTruncF) -> Kernel:
    """Only the exponent of the scale counts."""
    power, result = (
        _narrowing(_SCALE, TOWARD_ZERO),
        _narrowing(float_type(op.result), getattr(op, "rounding", None)),
    )
    if isinstance(op, arith.ScalingExtF):
        return lambda number, scale: result(number * result(power(abs(scale))))
    wide = floats.rounding(float_type(op.source))
    return lambda number, scale: result(wide(floats.divide(number, wide(power(abs(scale))))))


def with_any_nan_bits(number: Datum, type: Type, run: Machine) -> Datum:
    """For an op that looks at the sign or the payload of a NaN, which arithmetic leaves open."""
    if not (isinstance(number, float) and floats.is_some_nan(number)):
        return number
    assert isinstance(type, FloatType)
    return Unspecified(floats.nans(type)) if run.world.is_observed else math.copysign(math.nan, number)


def reinterpret(source: Value, result: Value, run: Machine) -> Datum:
    """The same bits in each element, as another type of the same width."""
    old, new = run.scalar_type(source), run.scalar_type(result)
    if isinstance(source.type, AnyMemRefType):
        raise Unsupported("arithmetic casts of memrefs are not supported")
    given: Datum = run[source]
    if old is new:
        return given
    cast = strict(lambda number: from_bits(to_bits(number, old), new), [old], [new])
    run.compute(work([given]))
    return across(
        lambda each: each if each is UNSPECIFIED else cast(with_any_nan_bits(each, old, run)), given
    )


@meaning
def bitcast(op: arith.Bitcast, run: Machine) -> Datum:
    return reinterpret(op.source, op.result, run)
