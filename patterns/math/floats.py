"""Functions of constant floats whose results are exact, so that every target agrees on them."""

from collections.abc import Callable
from functools import partial

from minimlir.dialects import math
from minimlir.ir import Attribute, DenseAttr, FloatAttr
from minimlir.ir.float_arithmetic import divide, round_to_integral, square_root
from minimlir.ir.floats import DOWNWARD, NEAREST_AWAY, NEAREST_EVEN, TOWARD_ZERO, UPWARD, FloatFormat
from minimlir.rewrite import EXTRAS, fold

from ..arith.elements import format_of, map_constants, map_or_poison
from .libm import C_WIDTHS

_ROUNDING_MODES: dict[type, str] = {
    math.Ceil: UPWARD,
    math.Floor: DOWNWARD,
    math.Round: NEAREST_AWAY,
    math.RoundEven: NEAREST_EVEN,
    math.Trunc: TOWARD_ZERO,
}


def _is_normal(format: FloatFormat, bits: int) -> bool:
    return format.is_finite(bits) and not format.is_zero(bits) and not format.is_subnormal(bits)


_CLASSES: dict[type, Callable[[FloatFormat, int], bool]] = {
    math.IsFinite: FloatFormat.is_finite,
    math.IsInf: FloatFormat.is_infinite,
    math.IsNaN: FloatFormat.is_nan,
    math.IsNormal: _is_normal,
}


@fold
def evaluate_magnitude(op: math.AbsF) -> Attribute | None:
    """`absf` of a constant clears its sign bit."""
    format = format_of(op.source)
    return map_or_poison(lambda bits: format.with_sign(bits, False), op.operands, op.result.type)


@fold
def evaluate_copysign(op: math.CopySign) -> Attribute | None:
    """`copysign` of constants gives the first the sign bit of the second."""
    format = format_of(op.lhs)
    return map_or_poison(
        lambda bits, sign: format.with_sign(bits, format.is_negative(sign)), op.operands, op.result.type
    )


@fold
def evaluate_rounding(
    op: math.Ceil | math.Floor | math.Round | math.RoundEven | math.Trunc,
) -> Attribute | None:
    """A constant is rounded to a whole number.

    As in mlir-opt, `round` and `trunc` are evaluated only for f32 and f64.
    """
    format, mode = format_of(op.source), _ROUNDING_MODES[type(op)]

    def rounded(bits: int) -> int | None:
        if isinstance(op, (math.Round, math.Trunc)) and format.width not in C_WIDTHS:
            return None
        return round_to_integral(format, bits, mode)

    return map_or_poison(rounded, op.operands, op.result.type)


@fold
def evaluate_square_root(op: math.Sqrt) -> Attribute | None:
    """The square root of an f32 or f64 constant that is not negative is correctly rounded."""
    return map_or_poison(partial(_root, format_of(op.source)), op.operands, op.result.type)


def _root(format: FloatFormat, bits: int) -> int | None:
    return square_root(format, bits) if format.width in C_WIDTHS and not format.is_negative(bits) else None


@fold
def evaluate_classification(op: math.Classification) -> Attribute | None:
    """`isnan`, `isinf`, `isfinite` and `isnormal` of a scalar or a splat constant are evaluated."""
    constant = op.source.constant
    if not isinstance(constant, FloatAttr) and not (isinstance(constant, DenseAttr) and constant.is_splat):
        return None
    return map_constants(partial(_CLASSES[type(op)], format_of(op.source)), op.operands, op.result.type)


@fold(labels=[EXTRAS])
def evaluate_reciprocal_root(op: math.Rsqrt) -> Attribute | None:
    """One is divided by the rounded square root of an f32 or f64 constant, as the lowered op does."""
    format = format_of(op.source)

    def reciprocal_root(bits: int) -> int | None:
        root = _root(format, bits)
        return None if root is None else divide(format, format.one(), root)

    return map_or_poison(reciprocal_root, op.operands, op.result.type)
