"""Arithmetic on integers, which are two's complement and have no sign of their own."""

from collections.abc import Sequence

from minimlir.dialects.arith.families import (
    BOOLEANS,
    INTEGERS,
    NO_FLAGS,
    OVERFLOW,
    Arithmetic,
    IntegerBinary,
    require_one_shape,
)
from minimlir.dialects.integer_ops import Shift, SignedDivision, UnsignedDivision
from minimlir.ir import INDEX, Result, Value, constant_int, operand, prop, same_as
from minimlir.ir.codecs import Keyword
from minimlir.ir.traits import Commutative


class Wrapping(IntegerBinary):
    """With `nsw` or `nuw`, a result that overflows as a signed or an unsigned number is poison."""

    overflow: frozenset[str] = prop(OVERFLOW, key="overflowFlags", default=NO_FLAGS)

    syntax = "{lhs}, {rhs} {?overflow{overflow}?} {attrs} : {lhs.type}"


class PossiblyExact(IntegerBinary):
    """With `exact`, a result that leaves a remainder is poison."""

    exact: bool = prop(Keyword("exact"), key="isExact", default=False)

    syntax = "{lhs}, {rhs} {?{exact}?} {attrs} : {lhs.type}"

    def can_create_poison(self) -> bool:
        return self.exact


class AddI(Wrapping, name="arith.addi", traits=[Commutative]):
    """The sum of two integers."""


class SubI(Wrapping, name="arith.subi"):
    """The difference of two integers."""


class MulI(Wrapping, name="arith.muli", traits=[Commutative]):
    """The product of two integers."""

    def result_names(self) -> Sequence[str]:
        lhs, rhs = self.operands
        if lhs.type is INDEX:
            for scale, factor in (lhs, rhs), (rhs, lhs):
                if scale.producer is not None and scale.producer.info.name == "vector.vscale":
                    number = constant_int(factor)
                    if number is not None:
                        return (f"c{number}_vscale",)
        return ()


class ShLI(Shift, Wrapping, name="arith.shli"):
    """A shift to the left. Shifting by the bit width or more gives poison."""


class ShRUI(Shift, PossiblyExact, name="arith.shrui"):
    """A shift to the right that brings in zeros."""


class ShRSI(Shift, PossiblyExact, name="arith.shrsi"):
    """A shift to the right that copies the sign."""


class DivUI(PossiblyExact, UnsignedDivision, name="arith.divui"):
    """The unsigned quotient, rounded down."""


class DivSI(PossiblyExact, SignedDivision, name="arith.divsi"):
    """The signed quotient, rounded toward zero."""


class CeilDivUI(IntegerBinary, UnsignedDivision, name="arith.ceildivui"):
    """The unsigned quotient, rounded up."""


class CeilDivSI(IntegerBinary, SignedDivision, name="arith.ceildivsi"):
    """The signed quotient, rounded up."""


class FloorDivSI(IntegerBinary, SignedDivision, name="arith.floordivsi"):
    """The signed quotient, rounded down."""

    mlir_speculates = True


class RemUI(IntegerBinary, UnsignedDivision, name="arith.remui"):
    """The unsigned remainder."""

    mlir_speculates = True


class RemSI(IntegerBinary, SignedDivision, name="arith.remsi"):
    """The signed remainder, which has the sign of the dividend."""

    mlir_speculates = True


class AndI(IntegerBinary, name="arith.andi", traits=[Commutative]):
    """The bits that are set in both operands."""


class OrI(IntegerBinary, name="arith.ori", traits=[Commutative]):
    """The bits that are set in either operand."""


class XOrI(IntegerBinary, name="arith.xori", traits=[Commutative]):
    """The bits in which the operands differ."""


class MaxSI(IntegerBinary, name="arith.maxsi", traits=[Commutative]):
    """The greater of two signed integers."""


class MaxUI(IntegerBinary, name="arith.maxui", traits=[Commutative]):
    """The greater of two unsigned integers."""


class MinSI(IntegerBinary, name="arith.minsi", traits=[Commutative]):
    """The lesser of two signed integers."""


class MinUI(IntegerBinary, name="arith.minui", traits=[Commutative]):
    """The lesser of two unsigned integers."""


class AddUIExtended(Arithmetic, name="arith.addui_extended", traits=[Commutative]):
    """The sum of two unsigned integers, and its carry."""

    lhs: Value = operand(INTEGERS)
    rhs: Value = operand(type=same_as("lhs"))
    sum = Result(type=same_as("lhs"), name="sum")
    overflow = Result(where=BOOLEANS, name="overflow")

    syntax = "{lhs}, {rhs} {attrs} : {lhs.type}, {overflow.type}"

    def verify(self) -> None:
        require_one_shape(self.lhs.type, self.overflow.type)


class SubUIExtended(Arithmetic, name="arith.subui_extended"):
    """The difference of two unsigned integers, and its borrow. It came after MLIR 22."""

    lhs: Value = operand(INTEGERS)
    rhs: Value = operand(type=same_as("lhs"))
    difference = Result(type=same_as("lhs"), name="diff")
    borrow = Result(where=BOOLEANS, name="borrow")

    syntax = "{lhs}, {rhs} {attrs} : {lhs.type}, {borrow.type}"

    def verify(self) -> None:
        require_one_shape(self.lhs.type, self.borrow.type)


class MulExtended(Arithmetic, traits=[Commutative]):
    """Both halves of a product of twice the width."""

    lhs: Value = operand(INTEGERS)
    rhs: Value = operand(type=same_as("lhs"))
    low = Result(type=same_as("lhs"), name="low")
    high = Result(type=same_as("lhs"), name="high")

    syntax = "{lhs}, {rhs} {attrs} : {lhs.type}"


class MulSIExtended(MulExtended, name="arith.mulsi_extended"):
    """Both halves of the product of two signed integers."""


class MulUIExtended(MulExtended, name="arith.mului_extended"):
    """Both halves of the product of two unsigned integers."""
