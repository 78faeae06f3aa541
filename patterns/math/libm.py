"""Transcendental functions of constants.

Their last bit is up to the C library. Asking the host's gives what mlir-opt prints on this machine,
and what the compiled program computes on it.
"""

import os
from collections.abc import Callable
from functools import cache, partial

from minimlir.dialects import math
from minimlir.ir import Attribute
from minimlir.ir.floats import FloatFormat
from minimlir.rewrite import EXTRAS, fold

from ..arith.elements import format_of, map_or_poison

C_WIDTHS = (32, 64)
"""Those of `float` and `double`."""

Exponential = math.Exp | math.Exp2 | math.ExpM1 | math.PowF | math.Erf | math.Erfc
Logarithm = math.Log | math.Log2 | math.Log10 | math.Log1p
Circular = math.Sin | math.Cos | math.Tan | math.Asin | math.Acos | math.Atan | math.Atan2
Hyperbolic = math.Sinh | math.Cosh | math.Tanh | math.Asinh | math.Acosh | math.Atanh


@fold
def evaluate_transcendental(op: Exponential | Logarithm | Circular | Hyperbolic) -> Attribute | None:
    """A function of f32 or f64 constants is a constant. A logarithm of a negative number stays."""
    if all(operand.constant is None for operand in op.operands):
        return None
    name = "pow" if isinstance(op, math.PowF) else op.name.removeprefix("math.")
    return map_or_poison(partial(_call, name, format_of(op.result)), op.operands, op.result.type)


def _call(name: str, format: FloatFormat, *operands: int) -> int | None:
    if format.width not in C_WIDTHS or (function := _c_function(name, format.width, len(operands))) is None:
        return None
    numbers = [format.decode(bits) for bits in operands]
    if (
        name.startswith("log")
        and format.is_negative(operands[0])
        and not (name == "log1p" and numbers[0] >= -1)
    ):
        return None
    result = format.encode(function(*numbers))
    if format.is_nan(result):  # A Python float does not carry the payload of an f32.
        return next((format.quiet(bits) for bits in operands if format.is_nan(bits)), result)
    return result


@cache
def _c_function(name: str, width: int, arity: int) -> Callable[..., float] | None:
    try:
        import ctypes

        library = ctypes.CDLL("ucrtbase" if os.name == "nt" else None)
        number = ctypes.c_float if width == 32 else ctypes.c_double
        return ctypes.CFUNCTYPE(number, *[number] * arity)((f"{name}f" if width == 32 else name, library))
    except (ImportError, OSError, AttributeError):  # This Python cannot reach a C library.
        return None


@fold(labels=[EXTRAS])
def evaluate_cube_root(op: math.Cbrt) -> Attribute | None:
    """The cube root of an f32 or f64 constant is a constant."""
    return map_or_poison(partial(_call, "cbrt", format_of(op.source)), op.operands, op.result.type)


@fold(labels=[EXTRAS])
def evaluate_sine_and_cosine(op: math.Sincos) -> tuple[Attribute, Attribute] | None:
    """The sine and the cosine of an f32 or f64 constant are constants."""
    format, type = format_of(op.source), op.source.type
    sine, cosine = [map_or_poison(partial(_call, name, format), op.operands, type) for name in ("sin", "cos")]
    return None if sine is None or cosine is None else (sine, cosine)
