"""Mathematical functions beyond the basic arithmetic, applied to scalars or to each element."""

from minimlir.dialects.arith.families import (
    FASTMATH,
    FLOATS,
    INTEGERS,
    NO_FLAGS,
    Arithmetic,
    FloatBinary,
    FloatUnary,
    IntegerBinary,
    require_one_shape,
)
from minimlir.ir import I1, Dialect, Result, Value, operand, prop, same_as, shaped_like


class IntegerUnary(Arithmetic):
    """An integer gives another of its type."""

    source: Value = operand(INTEGERS)
    result = Result(type=same_as("source"))

    syntax = "{source} {attrs} : {source.type}"


class Classification(Arithmetic):
    """Tells what kind of number a float is."""

    source: Value = operand(FLOATS)
    fastmath: frozenset[str] = prop(FASTMATH, default=NO_FLAGS)
    result = Result(type=shaped_like("source", I1))

    syntax = "{source} {attrs} : {source.type}"


class AbsI(IntegerUnary, name="math.absi"):
    """The magnitude of a signed integer."""


class CountLeadingZeros(IntegerUnary, name="math.ctlz"):
    """The number of zeros above the highest set bit."""


class CountTrailingZeros(IntegerUnary, name="math.cttz"):
    """The number of zeros below the lowest set bit."""


class CtPop(IntegerUnary, name="math.ctpop"):
    """The number of set bits."""


class IPowI(IntegerBinary, name="math.ipowi"):
    """A signed integer raised to the power of another."""


class IsFinite(Classification, name="math.isfinite"):
    """Whether a float is neither an infinity nor a NaN."""


class IsInf(Classification, name="math.isinf"):
    """Whether a float is an infinity."""


class IsNaN(Classification, name="math.isnan"):
    """Whether a float is a NaN."""


class IsNormal(Classification, name="math.isnormal"):
    """Whether a float is finite, and neither zero nor subnormal."""


class AbsF(FloatUnary, name="math.absf"):
    """A float without its sign."""


class Ceil(FloatUnary, name="math.ceil"):
    """A float rounded up to a whole number."""


class Floor(FloatUnary, name="math.floor"):
    """A float rounded down to a whole number."""


class Round(FloatUnary, name="math.round"):
    """The nearest whole number; a tie goes away from zero."""


class RoundEven(FloatUnary, name="math.roundeven"):
    """The nearest whole number; a tie goes to the even one."""


class Trunc(FloatUnary, name="math.trunc"):
    """A float rounded toward zero to a whole number."""


class Sqrt(FloatUnary, name="math.sqrt"):
    """The square root."""


class Rsqrt(FloatUnary, name="math.rsqrt"):
    """One over the square root."""


class Cbrt(FloatUnary, name="math.cbrt"):
    """The cube root."""


class Exp(FloatUnary, name="math.exp"):
    """e raised to a power."""


class Exp2(FloatUnary, name="math.exp2"):
    """2 raised to a power."""


class ExpM1(FloatUnary, name="math.expm1"):
    """`exp(x) - 1`."""


class Log(FloatUnary, name="math.log"):
    """The natural logarithm."""


class Log2(FloatUnary, name="math.log2"):
    """The logarithm to base 2."""


class Log10(FloatUnary, name="math.log10"):
    """The logarithm to base 10."""


class Log1p(FloatUnary, name="math.log1p"):
    """The natural logarithm of one plus the operand."""


class Sin(FloatUnary, name="math.sin"):
    """The sine."""


class Cos(FloatUnary, name="math.cos"):
    """The cosine."""


class Tan(FloatUnary, name="math.tan"):
    """The tangent."""


class Asin(FloatUnary, name="math.asin"):
    """The inverse of the sine."""


class Acos(FloatUnary, name="math.acos"):
    """The inverse of the cosine."""


class Atan(FloatUnary, name="math.atan"):
    """The inverse of the tangent."""


class Sinh(FloatUnary, name="math.sinh"):
    """The hyperbolic sine."""


class Cosh(FloatUnary, name="math.cosh"):
    """The hyperbolic cosine."""


class Tanh(FloatUnary, name="math.tanh"):
    """The hyperbolic tangent."""


class Asinh(FloatUnary, name="math.asinh"):
    """The inverse of the hyperbolic sine."""


class Acosh(FloatUnary, name="math.acosh"):
    """The inverse of the hyperbolic cosine."""


class Atanh(FloatUnary, name="math.atanh"):
    """The inverse of the hyperbolic tangent."""


class Erf(FloatUnary, name="math.erf"):
    """The error function."""


class Erfc(FloatUnary, name="math.erfc"):
    """The complementary error function, `1 - erf(x)`."""


class Atan2(FloatBinary, name="math.atan2"):
    """The angle of the point whose y is `lhs` and whose x is `rhs`."""


class CopySign(FloatBinary, name="math.copysign"):
    """The magnitude of `lhs` with the sign of `rhs`."""


class PowF(FloatBinary, name="math.powf"):
    """A float raised to the power of another."""


class FPowI(Arithmetic, name="math.fpowi"):
    """A float raised to the power of a signed integer."""

    lhs: Value = operand(FLOATS)
    rhs: Value = operand(INTEGERS)
    fastmath: frozenset[str] = prop(FASTMATH, default=NO_FLAGS)
    result = Result(type=same_as("lhs"))

    syntax = "{lhs}, {rhs} {?fastmath{fastmath}?} {attrs} : {lhs.type}, {rhs.type}"

    def verify(self) -> None:
        require_one_shape(self.lhs.type, self.rhs.type)


class Sincos(Arithmetic, name="math.sincos"):
    """The sine and the cosine of one angle."""

    source: Value = operand(FLOATS)
    fastmath: frozenset[str] = prop(FASTMATH, default=NO_FLAGS)
    sin = Result(type=same_as("source"), name="sin")
    cos = Result(type=same_as("source"), name="cos")

    syntax = FloatUnary.syntax


class Fma(Arithmetic, name="math.fma"):
    """`lhs * rhs + addend`, rounded once."""

    lhs: Value = operand(FLOATS)
    rhs: Value = operand(type=same_as("lhs"))
    addend: Value = operand(type=same_as("lhs"))
    fastmath: frozenset[str] = prop(FASTMATH, default=NO_FLAGS)
    result = Result(type=same_as("lhs"))

    syntax = "{lhs}, {rhs}, {addend} {?fastmath{fastmath}?} {attrs} : {lhs.type}"


class ClampF(Arithmetic, name="math.clampf"):
    """The number between two bounds that is nearest to a float."""

    source: Value = operand(FLOATS)
    lower: Value = operand(type=same_as("source"))
    upper: Value = operand(type=same_as("source"))
    fastmath: frozenset[str] = prop(FASTMATH, default=NO_FLAGS)
    result = Result(type=same_as("source"))

    syntax = "{source} to [{lower}, {upper}] {?fastmath{fastmath}?} {attrs} : {source.type}"


DIALECT = Dialect("math")
