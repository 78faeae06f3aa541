"""The math dialect. A function is computed on doubles, and then rounded."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from minimlir.dialects import math as ops
from minimlir.ir import Op, Operation
from minimlir.semantics.interpreter import floats
from minimlir.semantics.interpreter.bits import width_of
from minimlir.semantics.interpreter.elementwise import across, work
from minimlir.semantics.interpreter.faults import Undefined
from minimlir.semantics.interpreter.machine import Machine
from minimlir.semantics.interpreter.meanings import KERNEL_MAKERS, Kernel, meaning, scalar_meaning
from minimlir.semantics.interpreter.ops.arith import float_type, with_any_nan_bits
from minimlir.semantics.interpreter.scalars import with_fastmath
from minimlir.semantics.interpreter.values import Datum, signed, unsigned


def _round_away(number: float) -> float:
    whole = np.trunc(number)
    return math.copysign(abs(whole) + (abs(number - whole) >= 0.5), number)


def _integer_power(base: float, power: int) -> Any:
    """The parity is that of the whole exponent, which a float may not hold."""
    return np.power(abs(base), float(max(min(power, 1 << 80), -1 << 80))) * math.copysign(1, base) ** (
        power % 2
    )


# NumPy's functions give NaN or an infinity where those of `math` raise.
_EXACT: dict[type[Op], Callable[..., Any]] = {
    ops.Round: _round_away,
    ops.RoundEven: np.rint,
    ops.Ceil: np.ceil,
    ops.Floor: np.floor,
    ops.Trunc: np.trunc,
    ops.Sqrt: np.sqrt,
}
C_FUNCTIONS: dict[type[Op], str] = {
    ops.PowF: "pow",
    **{
        kind: kind.__name__.lower()
        for kind in (
            *(ops.Erf, ops.Erfc, ops.Cbrt, ops.Exp, ops.Exp2, ops.ExpM1),
            *(ops.Log, ops.Log2, ops.Log10, ops.Log1p),
            *(ops.Sin, ops.Cos, ops.Tan, ops.Sinh, ops.Cosh, ops.Tanh),
            *(ops.Asin, ops.Acos, ops.Atan, ops.Asinh, ops.Acosh, ops.Atanh, ops.Atan2),
        )
    },
}
"""Compiled code calls the C library, as Python's `math` does. NumPy's own versions differ in the last bit."""


def _of_c_library(name: str) -> Callable[..., Any]:
    function = getattr(math, name)
    at_poles = getattr(
        np, "power" if name == "pow" else f"arc{name[1:]}" if name[0] == "a" else name, function
    )

    def total(*numbers: float) -> Any:
        try:
            return function(*numbers)
        except (ValueError, OverflowError):
            return at_poles(*numbers)

    return total


_APPROXIMATE: dict[type[Op], Callable[..., Any]] = {
    ops.Rsqrt: lambda number: 1 / np.sqrt(number),
    ops.FPowI: _integer_power,
    **{kind: _of_c_library(name) for kind, name in C_FUNCTIONS.items()},
}
APPROXIMATE_OPS = frozenset([*[each.op_name for each in _APPROXIMATE], ops.Sincos.op_name])
"""Libraries differ in the last bits of these."""


def _rounded(function: Callable[..., Any], op: Any) -> Kernel:
    rounded = floats.rounding(float_type(op.results[0]))

    def kernel(*operands: Datum) -> float:
        with np.errstate(all="ignore"):
            return rounded(float(function(*operands)))

    return with_fastmath(kernel, op.fastmath)


def _function(op: Any) -> Kernel:
    return _rounded((_EXACT | _APPROXIMATE)[type(op)], op)


KERNEL_MAKERS.update(dict.fromkeys(_EXACT | _APPROXIMATE, _function))


@scalar_meaning
def sine_and_cosine(op: ops.Sincos) -> Kernel:
    sine, cosine = _rounded(_APPROXIMATE[ops.Sin], op), _rounded(_APPROXIMATE[ops.Cos], op)
    return lambda number: (sine(number), cosine(number))


@scalar_meaning
def magnitude(op: ops.AbsF) -> Kernel:
    return with_fastmath(abs, op.fastmath)


@meaning
def copy_sign(op: ops.CopySign, run: Machine) -> Datum:
    kernel, operands = run.extended(with_fastmath(math.copysign, op.fastmath), op), run.all(op.operands)
    type = float_type(op.result)
    run.compute(work(operands))
    return across(lambda number, sign: kernel(number, with_any_nan_bits(sign, type, run)), *operands)


@scalar_meaning
def fused_multiply_add(op: ops.Fma) -> Kernel:
    type = float_type(op.result)
    return with_fastmath(lambda a, b, c: floats.fused_multiply_add(a, b, c, type), op.fastmath)


@scalar_meaning
def clamp(op: ops.ClampF) -> Kernel:
    """MLIR 22 documents and lowers it with the bounds in this order, although that does not clamp."""

    def kernel(number: float, lower: float, upper: float) -> float:
        found = floats.maximum(floats.minimum(number, lower), upper)
        return found if found == found else floats.SOME_NAN

    return with_fastmath(kernel, op.fastmath)


@scalar_meaning
def classify(op: ops.Classification) -> Kernel:
    least = math.ldexp(1, float_type(op.source).format.min_exponent)
    tests: dict[type[Operation], Callable[[float], bool]] = {
        ops.IsFinite: math.isfinite,
        ops.IsInf: math.isinf,
        ops.IsNaN: math.isnan,
        ops.IsNormal: lambda number: least <= abs(number) < math.inf,
    }
    test = tests[type(op)]
    return with_fastmath(lambda number: -test(number), op.fastmath)


@scalar_meaning
def integer_unary(op: ops.IntegerUnary, run: Machine) -> Kernel:
    width = width_of(run.scalar_type(op.source))
    functions: dict[type[Operation], Callable[[int], int]] = {
        ops.AbsI: abs,
        ops.CountLeadingZeros: lambda number: width - unsigned(number, width).bit_length(),
        ops.CountTrailingZeros: lambda number: (number & -number).bit_length() - 1 if number else width,
        ops.CtPop: lambda number: unsigned(number, width).bit_count(),
    }
    function = functions[type(op)]
    return lambda number: signed(function(number), width)


@scalar_meaning
def integer_power(op: ops.IPowI, run: Machine) -> Kernel:
    width = width_of(run.scalar_type(op.lhs))

    def kernel(base: int, power: int) -> int:
        if power >= 0 or abs(base) == 1:
            return signed(pow(base, abs(power), 1 << width), width)
        if base == 0:
            raise Undefined("zero is raised to a negative power")
        return 0

    return kernel
