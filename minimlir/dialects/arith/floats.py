"""Arithmetic on floats."""

from minimlir.dialects.arith.families import FloatBinary, FloatUnary, RoundedBinary
from minimlir.ir.traits import Commutative


class NegF(FloatUnary, name="arith.negf"):
    """A float with the opposite sign."""


class FlushDenormals(FloatUnary, name="arith.flush_denormals"):
    """A denormal float becomes the zero of its sign, and any other stays. It came after MLIR 22."""


class AddF(RoundedBinary, name="arith.addf", traits=[Commutative]):
    """The sum of two floats."""


class SubF(RoundedBinary, name="arith.subf"):
    """The difference of two floats."""


class MulF(RoundedBinary, name="arith.mulf", traits=[Commutative]):
    """The product of two floats."""


class DivF(RoundedBinary, name="arith.divf"):
    """The quotient of two floats."""


class RemF(FloatBinary, name="arith.remf"):
    """The remainder of a truncating division, which has the sign of the dividend."""


class MaximumF(FloatBinary, name="arith.maximumf", traits=[Commutative]):
    """The greater of two floats, or NaN if either is a NaN."""


class MinimumF(FloatBinary, name="arith.minimumf", traits=[Commutative]):
    """The lesser of two floats, or NaN if either is a NaN."""


class MaxNumF(FloatBinary, name="arith.maxnumf", traits=[Commutative]):
    """The greater of two floats. If one is a NaN, the result is the other."""


class MinNumF(FloatBinary, name="arith.minnumf", traits=[Commutative]):
    """The lesser of two floats. If one is a NaN, the result is the other."""


class MaximumNumF(FloatBinary, name="arith.maximumnumf", traits=[Commutative]):
    """Like `maxnumf`, but 0.0 is greater than -0.0. It came after MLIR 22."""


class MinimumNumF(FloatBinary, name="arith.minimumnumf", traits=[Commutative]):
    """Like `minnumf`, but -0.0 is less than 0.0. It came after MLIR 22."""
