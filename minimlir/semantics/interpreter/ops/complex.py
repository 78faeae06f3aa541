"""The complex dialect. Sums and products round each step; a function is computed on doubles, then rounded."""

import cmath
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from minimlir.dialects import complex as ops
from minimlir.ir import ComplexType, FloatType, Op, Type, Value
from minimlir.semantics.interpreter import floats
from minimlir.semantics.interpreter.bits import constant_value, regroup
from minimlir.semantics.interpreter.elementwise import across, work
from minimlir.semantics.interpreter.faults import Unsupported
from minimlir.semantics.interpreter.machine import Machine
from minimlir.semantics.interpreter.meanings import Kernel, meaning
from minimlir.semantics.interpreter.ops.arith import with_any_nan_bits
from minimlir.semantics.interpreter.values import OPAQUE, POISON, Datum, Indefinite


def _joined(*parts: Any) -> Datum:
    """A value has no parts of its own, so it cannot be poison in only one of them."""
    if all(part is POISON for part in parts):
        return POISON
    if any(part is POISON for part in parts):
        raise Unsupported("only one part of a complex number is poison")
    return OPAQUE if any(isinstance(part, Indefinite) for part in parts) else complex(*parts)


def _part_type(value: Value) -> Type:
    return value.type.element if isinstance(value.type, ComplexType) else value.type


def _rounding(op: Op) -> Callable[[float], float]:
    type = _part_type(op.operands[0])
    assert isinstance(type, FloatType)
    return floats.rounding(type)


def _applied(kernel: Kernel, op: Op, run: Machine) -> Datum:
    """The body of a linalg op is run on whole arrays. `nnan` and `ninf` are promises about all parts."""
    flags = () if isinstance(op, ops.Re | ops.Im) else getattr(op, "fastmath", None) or ()
    tests = [test for flag, test in (("nnan", cmath.isnan), ("ninf", cmath.isinf)) if flag in flags]

    def element(*operands: Any) -> Datum:
        if any(isinstance(each, Indefinite) for each in operands):
            return POISON if any(each is POISON for each in operands) else OPAQUE
        result: complex = kernel(*operands)
        numbers = [each for each in (*operands, result) if not isinstance(each, int)]
        return POISON if any(test(each) for test in tests for each in numbers) else result

    given = run.all(op.operands)
    run.compute(4 * work(given))
    return across(element, *given)


@meaning
def constant(op: ops.Constant, run: Machine) -> Datum:
    return _joined(*map(constant_value, op.value.elements))


@meaning
def create(op: ops.Create, run: Machine) -> Datum:
    given = run.all(op.operands)
    run.compute(work(given))
    return across(_joined, *given)


@meaning
def bitcast(op: ops.Bitcast, run: Machine) -> Datum:
    """The real part has the low bits."""
    given: Datum = run[op.source]
    old, new = _part_type(op.source), _part_type(op.result)
    if op.source.type is op.result.type:
        return given
    if any(not isinstance(each, FloatType) and getattr(each, "width", 0) > 53 for each in _complex_parts(op)):
        raise Unsupported("complex numbers of such wide integers are not supported")

    def cast(number: Datum) -> Datum:
        if isinstance(number, Indefinite):
            return POISON if number is POISON else OPAQUE
        parts: list[Any] = [number.real, number.imag] if isinstance(number, complex) else [number]
        parts = [with_any_nan_bits(p, old, run) if isinstance(old, FloatType) else int(p) for p in parts]
        pieces = regroup(parts, old, new)
        return pieces[0] if len(pieces) == 1 else _joined(*pieces)

    run.compute(work([given]))
    return across(cast, given)


def _complex_parts(op: ops.Bitcast) -> list[Type]:
    return [each.element for each in (op.source.type, op.result.type) if isinstance(each, ComplexType)]


_WITHOUT_ROUNDING: dict[type[Op], Kernel] = {
    ops.Re: lambda z: z.real,
    ops.Im: lambda z: z.imag,
    ops.Neg: lambda z: complex(-z.real, -z.imag),
    ops.Conj: lambda z: complex(z.real, -z.imag),
    ops.Equal: lambda a, b: -(a == b),
    ops.NotEqual: lambda a, b: -(a != b),
}


@meaning
def exact(op: ops.Re | ops.Im | ops.Neg | ops.Conj | ops.Comparison, run: Machine) -> Datum:
    return _applied(_WITHOUT_ROUNDING[type(op)], op, run)


@meaning
def add(op: ops.Add | ops.Sub, run: Machine) -> Datum:
    rounded, sign = _rounding(op), 1 if isinstance(op, ops.Add) else -1
    return _applied(
        lambda a, b: complex(rounded(a.real + sign * b.real), rounded(a.imag + sign * b.imag)), op, run
    )


@meaning
def multiply(op: ops.Mul, run: Machine) -> Datum:
    rounded = _rounding(op)

    def product(a: complex, b: complex) -> complex:
        real = rounded(a.real * b.real) - rounded(a.imag * b.imag)
        return complex(rounded(real), rounded(rounded(a.imag * b.real) + rounded(a.real * b.imag)))

    return _applied(product, op, run)


def _log1p(z: complex) -> complex:
    if abs(z) > 0.5:
        return cmath.log(complex(1 + z.real, z.imag))
    return complex(math.log1p(z.real * (2 + z.real) + z.imag**2) / 2, math.atan2(z.imag, 1 + z.real))


def _atan2(y: complex, x: complex) -> complex:
    square = x * x + y * y
    if square.real < 0 and not square.imag:
        raise Unsupported("on a branch cut of 'complex.atan2', rounding decides the side")
    return -1j * cmath.log((x + 1j * y) / cmath.sqrt(square))


_FUNCTIONS: dict[type[Op], Callable[..., Any]] = {
    ops.Div: lambda a, b: a / b,
    ops.Pow: pow,
    ops.PowI: pow,
    ops.Atan2: _atan2,
    ops.Abs: abs,
    ops.Angle: lambda z: math.atan2(z.imag, z.real),
    ops.Sign: lambda z: z and complex(z.real / abs(z), z.imag / abs(z)),
    ops.Sqrt: cmath.sqrt,
    ops.Rsqrt: lambda z: 1 / cmath.sqrt(z),
    ops.Exp: cmath.exp,
    ops.Expm1: lambda z: complex(np.expm1(z)),
    ops.Log: cmath.log,
    ops.Log1p: _log1p,
    ops.Sin: cmath.sin,
    ops.Cos: cmath.cos,
    ops.Tan: cmath.tan,
    ops.Tanh: cmath.tanh,
}
APPROXIMATE_OPS = frozenset([each.op_name for each in _FUNCTIONS])
"""Lowerings and libraries differ in the last bits of these."""


@meaning
def function(op: ops.Unary | ops.Binary | ops.ToReal | ops.PowI, run: Machine) -> Datum:
    """MLIR does not say what these give at a pole or for parts that are not finite, and lowerings differ."""
    compute, rounded = _FUNCTIONS[type(op)], _rounding(op)

    def kernel(*operands: Any) -> Any:
        try:
            with np.errstate(all="ignore"):
                exact = compute(*operands) if all(map(cmath.isfinite, operands)) else math.nan
        except (ArithmeticError, ValueError):
            exact = math.nan
        result = complex(rounded(exact.real), rounded(exact.imag))
        if not cmath.isfinite(result):
            raise Unsupported(f"what '{op.name}' gives beyond the finite numbers is not known")
        return result.real if isinstance(op, ops.ToReal) else result

    return _applied(kernel, op, run)
