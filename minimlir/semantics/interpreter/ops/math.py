"""The math dialect. A function is computed on doubles, and then rounded."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from minimlir.dialects import math as ops
from minimlir.semantics.interpreter import floats
from minimlir.semantics.interpreter.bits import width_of
from minimlir.semantics.interpreter.elementwise import across, strict, work
from minimlir.semantics.interpreter.faults import Undefined
from minimlir.semantics.interpreter.machine import Machine
from minimlir.semantics.interpreter.meanings import KERNEL_MAKERS, Kernel, meaning, scalar_meaning
from minimlir.semantics.interpreter.ops.arith import float_type, scalar_type, settled, short_name
from minimlir.semantics.interpreter.scalars import with_fastmath
from minimlir.semantics.interpreter.values import POISON, Datum, signed, unsigned


def _round_away(number: float) -> float:
    whole = np.trunc(number)
    return math.copysign(abs(whole) + (abs(number - whole) >= 0.5), number)


def _integer_power(base: float, power: int) -> Any:
    """The parity is that of the whole exponent, which a float may not hold."""
    return np.power(abs(base), float(max(min(power, 1 << 80), -1 << 80))) * math.copysign(1, base) ** (
        power % 2
    )


# NumPy's functions give NaN or an infinity where those of `math` raise.
_EXACT: dict[str, Callable[..., Any]] = {
    "round": _round_away,
    "roundeven": np.rint,
    **{name: getattr(np, name) for name in ("ceil", "floor", "trunc", "sqrt")},
}
_APPROXIMATE: dict[str, Callable[..., Any]] = {
    "rsqrt": lambda number: 1 / np.sqrt(number),
    "erf": math.erf,
    "erfc": math.erfc,
    "powf": np.power,
    "fpowi": _integer_power,
    **{name: getattr(np, name) for name in ("cbrt", "exp", "exp2", "expm1", "log", "log2", "log10", "log1p")},
    **{name: getattr(np, name) for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh")},
    **{
        f"a{name}": getattr(np, f"arc{name}")
        for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh", "tan2")
    },
}
APPROXIMATE_OPS = frozenset([f"math.{name}" for name in (*_APPROXIMATE, "sincos")])
"""Libraries differ in the last bits of these."""


def _rounded(function: Callable[..., Any], op: Any) -> Kernel:
    rounded = floats.rounding(float_type(op.results[0]))

    def kernel(*operands: Datum) -> float:
        with np.errstate(all="ignore"):
            return rounded(float(function(*operands)))

    return with_fastmath(kernel, op.fastmath)


def _function(op: Any) -> Kernel:
    return _rounded((_EXACT | _APPROXIMATE)[short_name(op)], op)


KERNEL_MAKERS.update({f"math.{name}": _function for name in _EXACT | _APPROXIMATE})


@scalar_meaning
def sine_and_cosine(op: ops.Sincos) -> Kernel:
    sine, cosine = _rounded(np.sin, op), _rounded(np.cos, op)
    return lambda number: (sine(number), cosine(number))


@scalar_meaning
def magnitude(op: ops.AbsF) -> Kernel:
    return with_fastmath(abs, op.fastmath)


@meaning
def copy_sign(op: ops.CopySign, run: Machine) -> Datum:
    kernel, operands = strict(with_fastmath(math.copysign, op.fastmath), 2), run.all(op.operands)
    run.compute(work(operands))
    return across(lambda number, sign: kernel(number, settled(sign, run)), *operands)


@scalar_meaning
def fused_multiply_add(op: ops.Fma) -> Kernel:
    type = float_type(op.result)
    return with_fastmath(lambda a, b, c: floats.fused_multiply_add(a, b, c, type), op.fastmath)


@scalar_meaning
def clamp(op: ops.ClampF) -> Kernel:
    def kernel(number: float, lower: float, upper: float) -> Datum:
        return POISON if lower > upper else floats.maximum(floats.minimum(number, upper), lower)

    return with_fastmath(kernel, op.fastmath)


@scalar_meaning
def classify(op: ops.Classification) -> Kernel:
    least, name = math.ldexp(1, float_type(op.source).format.min_exponent), short_name(op)
    test = getattr(math, name, lambda number: least <= abs(number) < math.inf)
    return with_fastmath(lambda number: -test(number), op.fastmath)


@scalar_meaning
def integer_unary(op: ops.IntegerUnary) -> Kernel:
    width = width_of(scalar_type(op.source))
    functions: dict[str, Callable[[int], int]] = {
        "absi": abs,
        "ctlz": lambda number: width - unsigned(number, width).bit_length(),
        "cttz": lambda number: (number & -number).bit_length() - 1 if number else width,
        "ctpop": lambda number: unsigned(number, width).bit_count(),
    }
    function = functions[short_name(op)]
    return lambda number: signed(function(number), width)


@scalar_meaning
def integer_power(op: ops.IPowI) -> Kernel:
    width = width_of(scalar_type(op.lhs))

    def kernel(base: int, power: int) -> int:
        if power >= 0 or abs(base) == 1:
            return signed(pow(base, abs(power), 1 << width), width)
        if base == 0:
            raise Undefined("zero is raised to a negative power")
        return 0

    return kernel
