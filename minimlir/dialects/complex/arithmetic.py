"""Arithmetic and functions of complex numbers of floats."""

from minimlir.dialects.arith.families import FASTMATH, NO_FLAGS, Arithmetic
from minimlir.dialects.complex.creation import OF_FLOATS
from minimlir.ir import I1, ComplexType, FloatType, Result, Value, operand, prop, same_as
from minimlir.ir.constraints import SIGNLESS_INTEGER


class _OfOne(Arithmetic):
    source: Value[ComplexType] = operand(OF_FLOATS)
    fastmath: frozenset[str] = prop(FASTMATH, default=NO_FLAGS)

    syntax = "{source} {?fastmath{fastmath}?} {attrs} : {source.type}"


class Unary(_OfOne):
    """A complex number gives another of its type."""

    result = Result(ComplexType, type=same_as("source"))


class ToReal(_OfOne):
    """A complex number gives a float of the type of its parts."""

    result = Result(FloatType, type=lambda op: op.source.type.element)


class _OfTwo(Arithmetic):
    lhs: Value[ComplexType] = operand(OF_FLOATS)
    rhs: Value[ComplexType] = operand(type=same_as("lhs"))


class Binary(_OfTwo):
    """Two complex numbers of one type give a third."""

    fastmath: frozenset[str] = prop(FASTMATH, default=NO_FLAGS)
    result = Result(ComplexType, type=same_as("lhs"))

    syntax = "{lhs}, {rhs} {?fastmath{fastmath}?} {attrs} : {lhs.type}"


class Comparison(_OfTwo):
    """Compares two complex numbers, part by part."""

    result = Result(type=I1)

    syntax = "{lhs}, {rhs} {attrs} : {lhs.type}"


class PowI(Arithmetic, name="complex.powi"):
    """A complex number raised to the power of a signed integer."""

    lhs: Value[ComplexType] = operand(OF_FLOATS)
    rhs: Value = operand(SIGNLESS_INTEGER)
    fastmath: frozenset[str] | None = prop(FASTMATH, default=None)
    result = Result(ComplexType, type=same_as("lhs"))

    syntax = "{lhs}, {rhs} {?fastmath{fastmath}?} {attrs} : {lhs.type}, {rhs.type}"


class Add(Binary, name="complex.add"):
    """The sum."""


class Sub(Binary, name="complex.sub"):
    """The difference."""


class Mul(Binary, name="complex.mul"):
    """The product."""


class Div(Binary, name="complex.div"):
    """The quotient."""


class Pow(Binary, name="complex.pow"):
    """The principal value of `lhs` raised to the power of `rhs`."""


class Atan2(Binary, name="complex.atan2"):
    """The arc tangent of `lhs / rhs`, extended to complex numbers with their quadrant."""


class Equal(Comparison, name="complex.eq"):
    """Whether both parts are equal. A NaN equals nothing."""


class NotEqual(Comparison, name="complex.neq"):
    """Whether a part differs, or is a NaN."""


class Re(ToReal, name="complex.re"):
    """The real part."""


class Im(ToReal, name="complex.im"):
    """The imaginary part."""


class Abs(ToReal, name="complex.abs"):
    """The distance from zero."""


class Angle(ToReal, name="complex.angle"):
    """The angle to the positive real dimension, from minus pi to pi."""


class Neg(Unary, name="complex.neg"):
    """Flips the signs of both parts."""


class Conj(Unary, name="complex.conj"):
    """Flips the sign of the imaginary part."""


class Sign(Unary, name="complex.sign"):
    """The number divided by its magnitude; zero stays zero."""


class Sqrt(Unary, name="complex.sqrt"):
    """The square root whose real part is not negative."""


class Rsqrt(Unary, name="complex.rsqrt"):
    """One divided by the square root."""


class Exp(Unary, name="complex.exp"):
    """The exponential function."""


class Expm1(Unary, name="complex.expm1"):
    """The exponential function, less one."""


class Log(Unary, name="complex.log"):
    """The principal value of the natural logarithm."""


class Log1p(Unary, name="complex.log1p"):
    """The natural logarithm of one more than the number."""


class Sin(Unary, name="complex.sin"):
    """The sine."""


class Cos(Unary, name="complex.cos"):
    """The cosine."""


class Tan(Unary, name="complex.tan"):
    """The tangent."""


class Tanh(Unary, name="complex.tanh"):
    """The hyperbolic tangent."""
