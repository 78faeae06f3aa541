"""Arithmetic on floats, rounded to nearest with ties to even."""

from minimlir.dialects.arith.families import FloatBinary, FloatUnary
from minimlir.ir.traits import Commutative


class NegF(FloatUnary, name="arith.negf"):
    """A float with the opposite sign."""


class AddF(FloatBinary, name="arith.addf", traits=[Commutative]):
    """The sum of two floats."""


class SubF(FloatBinary, name="arith.subf"):
    """The difference of two floats."""


class MulF(FloatBinary, name="arith.mulf", traits=[Commutative]):
    """The product of two floats."""


class DivF(FloatBinary, name="arith.divf"):
    """The quotient of two floats."""


class RemF(FloatBinary, name="arith.remf"):
    """The remainder of a truncating division, which has the sign of the dividend."""


class MaximumF(FloatBinary, name="arith.maximumf", traits=[Commutative]):
    """The greater of two floats; a NaN wins."""


class MinimumF(FloatBinary, name="arith.minimumf", traits=[Commutative]):
    """The lesser of two floats; a NaN wins."""


class MaxNumF(FloatBinary, name="arith.maxnumf", traits=[Commutative]):
    """The greater of two floats; a NaN loses."""


class MinNumF(FloatBinary, name="arith.minnumf", traits=[Commutative]):
    """The lesser of two floats; a NaN loses."""
