"""What the ops of `arith` and `math` have in common: flags, operand types, and mapping over elements."""

from typing import Final

from minimlir.ir import (
    I32,
    AnyTensorType,
    IRError,
    Op,
    PoisonOpInterface,
    Result,
    ShapedType,
    Type,
    Value,
    VectorType,
    operand,
    prop,
    same_as,
)
from minimlir.ir.codecs import Flags, Numbered
from minimlir.ir.constraints import ANY_FLOAT, ANY_INDEX, BOOLEAN, SIGNLESS_INTEGER, like
from minimlir.ir.floats import DOWNWARD, NEAREST_AWAY, NEAREST_EVEN, TOWARD_ZERO, UPWARD
from minimlir.ir.traits import Elementwise, Pure
from minimlir.ir.types import compatible_shapes

OVERFLOW: Final = Flags("arith.overflow", ["nsw", "nuw"])
FASTMATH: Final = Flags(
    "arith.fastmath", ["reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn"], ",", everything="fast"
)
ROUNDING: Final = Numbered([NEAREST_EVEN, DOWNWARD, UPWARD, TOWARD_ZERO, NEAREST_AWAY], I32)
NO_FLAGS: Final[frozenset[str]] = frozenset()
_PROMISES: Final = frozenset(["nsw", "nuw", "nnan", "ninf"])

BOOLEANS: Final = like(BOOLEAN)
INTEGERS: Final = like(SIGNLESS_INTEGER | ANY_INDEX)
FLOATS: Final = like(ANY_FLOAT)


def is_mapped(type: Type) -> bool:
    """Whether an elementwise op works on each element of such a value, and not on the whole."""
    return isinstance(type, (VectorType, AnyTensorType))


def require_one_shape(first: Type, second: Type) -> None:
    """Both are scalars, or containers of one kind whose sizes may be equal at run time."""
    if not (is_mapped(first) or is_mapped(second)):
        return
    if type(first) is not type(second):
        raise IRError(f"expects both '{first}' and '{second}' to be scalars, vectors or tensors alike")
    if isinstance(first, ShapedType) and isinstance(second, ShapedType):
        same_scaling = getattr(first, "scalable", ()) == getattr(second, "scalable", ())
        if not (same_scaling and compatible_shapes(first.shape, second.shape)):
            raise IRError(f"expects '{first}' and '{second}' to have the same shape")


class Arithmetic(Op, PoisonOpInterface, traits=[Pure, Elementwise]):
    """An operation on scalars, or on each element of vectors or tensors."""

    def can_create_poison(self) -> bool:
        """A flag promises something of the operands, and a broken promise gives poison."""
        flags = [flag for each in self.properties if isinstance(each, frozenset) for flag in each]
        return not _PROMISES.isdisjoint(flags)


class IntegerBinary(Arithmetic):
    """Two integers of one type give a third."""

    lhs: Value = operand(INTEGERS)
    rhs: Value = operand(type=same_as("lhs"))
    result = Result(type=same_as("lhs"))

    syntax = "{lhs}, {rhs} {attrs} : {lhs.type}"


class FloatUnary(Arithmetic):
    """A float gives another of its type."""

    source: Value = operand(FLOATS)
    fastmath: frozenset[str] = prop(FASTMATH, default=NO_FLAGS)
    result = Result(type=same_as("source"))

    syntax = "{source} {?fastmath{fastmath}?} {attrs} : {source.type}"


class FloatBinary(Arithmetic):
    """Two floats of one type give a third."""

    lhs: Value = operand(FLOATS)
    rhs: Value = operand(type=same_as("lhs"))
    fastmath: frozenset[str] = prop(FASTMATH, default=NO_FLAGS)
    result = Result(type=same_as("lhs"))

    syntax = "{lhs}, {rhs} {?fastmath{fastmath}?} {attrs} : {lhs.type}"


class RoundedBinary(FloatBinary):
    """It rounds to nearest with ties to even, unless it has a `rounding` mode, which came after MLIR 22."""

    rounding: str | None = prop(ROUNDING, key="roundingmode", default=None)

    syntax = "{lhs}, {rhs} {?{rounding}?} {?fastmath{fastmath}?} {attrs} : {lhs.type}"

    @property
    def rounds_to_nearest_even(self) -> bool:
        return self.rounding in (None, NEAREST_EVEN)
