"""Arithmetic on scalar indices, whose width, 32 or 64 bits, the target decides."""

from collections.abc import Sequence
from typing import Any

from minimlir.dialects.integer_ops import Shift, SignedDivision, UnsignedDivision
from minimlir.ir import (
    I1,
    INDEX,
    Attribute,
    Dialect,
    IndexType,
    IntegerAttr,
    IntegerType,
    IRError,
    Op,
    Operation,
    PoisonOpInterface,
    Result,
    Type,
    Value,
    operand,
    prop,
)
from minimlir.ir.codecs import Choice, Codec
from minimlir.ir.constraints import ANY_INDEX, ANY_INTEGER
from minimlir.ir.interned import Show
from minimlir.ir.traits import Commutative, ConstantLike, Pure

_PREDICATE = Choice(
    "index.cmp_predicate", ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"], bare=True
)


class _IntegerOf(Codec[IntegerAttr]):
    """An integer attribute of one type, kept as an attribute."""

    def __init__(self, type: Type) -> None:
        self.type = type
        self.description = f"a constant of type {type}"

    def encode(self, value: IntegerAttr) -> Attribute:
        return value

    def try_decode(self, attribute: Attribute) -> IntegerAttr | None:
        return attribute if isinstance(attribute, IntegerAttr) and attribute.type is self.type else None


class _BareIndex(_IntegerOf):
    rule = "integer"

    def read(self, parts: Sequence[Any]) -> IntegerAttr:
        constant = IntegerAttr(parts[0], self.type)
        if constant.value != parts[0]:
            raise IRError(f"expected an index of at most 64 bits, found {parts[0]}")
        return constant

    def write(self, value: IntegerAttr, show: Show) -> str:
        return str(value.value)


def _require_own_type(op: "Constant | BoolConstant") -> None:
    if op.value.type is not op.result.type:
        raise IRError(f"expects a value of type '{op.result.type}', found '{op.value.type}'")


class Constant(Op, name="index.constant", traits=[ConstantLike]):
    """An index."""

    value: IntegerAttr = prop(_BareIndex(INDEX))
    result = Result(IndexType)

    syntax = "{attrs} {value}"

    def verify(self) -> None:
        _require_own_type(self)

    def result_names(self) -> Sequence[str]:
        return (f"idx{self.value.value}",)


class BoolConstant(Op, name="index.bool.constant", traits=[ConstantLike]):
    """`true` or `false`."""

    value: IntegerAttr = prop(_IntegerOf(I1))
    result = Result(IntegerType, type=I1)

    syntax = "{attrs} {value}"

    def verify(self) -> None:
        _require_own_type(self)

    def result_names(self) -> Sequence[str]:
        return (str(self.value),)


def materialize_constant(attribute: Attribute, type: Type) -> Operation | None:
    """The op for a constant that a fold of this dialect gave; it has none for other integer types."""
    if not isinstance(attribute, IntegerAttr) or attribute.type is not type:
        return None
    if type is I1:
        return BoolConstant(attribute)
    return Constant(attribute) if type is INDEX else None


class SizeOf(Op, name="index.sizeof", traits=[Pure]):
    """The number of bits in an index on the target."""

    result = Result(IndexType)

    syntax = "{attrs}"


class Cmp(Op, PoisonOpInterface, name="index.cmp", traits=[Pure]):
    """Compares two indices, as signed or as unsigned numbers."""

    predicate: str = prop(_PREDICATE, key="pred")
    lhs: Value[IndexType]
    rhs: Value[IndexType]
    result = Result(IntegerType, type=I1)

    syntax = "{predicate}({lhs}, {rhs}) {attrs}"


class Cast(Op, PoisonOpInterface, traits=[Pure]):
    """From an index to an integer of a fixed width, or back."""

    source: Value = operand(ANY_INTEGER | ANY_INDEX)
    result = Result(where=ANY_INTEGER | ANY_INDEX)

    syntax = "{source} {attrs} : {source.type} to {result.type}"

    def verify(self) -> None:
        source, result = self.source.type, self.result.type
        if (source is INDEX) == (result is INDEX):
            raise IRError(f"expects one index and one integer type, found '{source}' and '{result}'")


class CastS(Cast, name="index.casts"):
    """Casts between an index and an integer, by truncation or sign extension."""


class CastU(Cast, name="index.castu"):
    """Casts between an index and an integer, by truncation or zero extension."""


class Binary(Op, PoisonOpInterface, traits=[Pure]):
    """Two indices give a third."""

    lhs: Value[IndexType]
    rhs: Value[IndexType]
    result = Result(IndexType)

    syntax = "{lhs}, {rhs} {attrs}"


class Associative(Binary, traits=[Commutative]):
    """Neither the order nor the grouping of the operands matters."""


class Add(Associative, name="index.add"):
    """The sum of two indices."""


class Mul(Associative, name="index.mul"):
    """The product of two indices."""


class And(Associative, name="index.and"):
    """The bits that are set in both operands."""


class Or(Associative, name="index.or"):
    """The bits that are set in either operand."""


class XOr(Associative, name="index.xor"):
    """The bits in which the operands differ."""


class MaxS(Associative, name="index.maxs"):
    """The greater of two signed indices."""


class MaxU(Associative, name="index.maxu"):
    """The greater of two unsigned indices."""


class MinS(Associative, name="index.mins"):
    """The lesser of two signed indices."""


class MinU(Associative, name="index.minu"):
    """The lesser of two unsigned indices."""


class Sub(Binary, name="index.sub"):
    """The difference of two indices."""


class DivS(Binary, SignedDivision, name="index.divs"):
    """The signed quotient, rounded toward zero."""


class DivU(Binary, UnsignedDivision, name="index.divu"):
    """The unsigned quotient, rounded down."""


class CeilDivS(Binary, SignedDivision, name="index.ceildivs"):
    """The signed quotient, rounded up."""


class CeilDivU(Binary, UnsignedDivision, name="index.ceildivu"):
    """The unsigned quotient, rounded up."""


class FloorDivS(Binary, SignedDivision, name="index.floordivs"):
    """The signed quotient, rounded down."""


class RemS(Binary, SignedDivision, name="index.rems"):
    """The signed remainder, which has the sign of the dividend."""


class RemU(Binary, UnsignedDivision, name="index.remu"):
    """The unsigned remainder."""


class Shl(Binary, Shift, name="index.shl"):
    """A shift to the left."""


class ShrS(Binary, Shift, name="index.shrs"):
    """A shift to the right that copies the sign."""


class ShrU(Binary, Shift, name="index.shru"):
    """A shift to the right that brings in zeros."""


DIALECT = Dialect("index", materialize_constant=materialize_constant)
