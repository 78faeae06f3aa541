"""Conversions between the types of numbers."""

from typing import ClassVar, Final

from minimlir.dialects.arith.families import (
    FASTMATH,
    FLOATS,
    NO_FLAGS,
    OVERFLOW,
    ROUNDING,
    Arithmetic,
    is_mapped,
    require_one_shape,
)
from minimlir.ir import (
    INDEX,
    Constraint,
    IRError,
    MemRefType,
    Result,
    Value,
    bit_width,
    element_type,
    operand,
    prop,
)
from minimlir.ir.codecs import Keyword
from minimlir.ir.constraints import ANY_FLOAT, ANY_INDEX, SIGNLESS_INTEGER, like
from minimlir.ir.types import compatible_shapes, with_element_type


def _like_or_in_memory(element: Constraint) -> Constraint:
    in_memory = Constraint(
        "a memref of those", lambda t: isinstance(t, MemRefType) and element.holds(t.element)
    )
    return like(element) | in_memory


_FIXED_WIDTH: Final = like(SIGNLESS_INTEGER)
_INDICES_OR_INTEGERS: Final = _like_or_in_memory(SIGNLESS_INTEGER | ANY_INDEX)
_BITS: Final = _like_or_in_memory(SIGNLESS_INTEGER | ANY_FLOAT)


class Cast(Arithmetic):
    """Changes the type of each element, and keeps the shape."""

    source: Value
    result = Result()

    syntax = "{source} {attrs} : {source.type} to {result.type}"

    width_change: ClassVar[str] = ""
    """`wider than`, `narrower than` or `as wide as`, if the result must be that."""

    def verify(self) -> None:
        source, result = self.source.type, self.result.type
        if isinstance(source, MemRefType) and isinstance(result, MemRefType):
            fits = compatible_shapes(source.shape, result.shape)
        else:
            fits = with_element_type(source, element_type(result)) is result
        if not fits:
            raise IRError(f"can change only the type of the elements, but casts '{source}' to '{result}'")
        growth = bit_width(result) - bit_width(source)
        found = "wider than" if growth > 0 else "narrower than" if growth < 0 else "as wide as"
        if self.width_change not in ("", found):
            raise IRError(
                f"expects result elements {self.width_change} those of '{source}', found '{result}'"
            )


class PossiblyNonNegative(Cast):
    """With `nneg`, which came after MLIR 22, the result is poison if the source has its sign bit set."""

    non_negative: bool = prop(Keyword("nneg"), key="nonNeg", default=False)

    syntax = "{source} {?{non_negative}?} {attrs} : {source.type} to {result.type}"

    def can_create_poison(self) -> bool:
        return self.non_negative


class ExtI(Cast):
    """An integer with more bits."""

    source: Value = operand(_FIXED_WIDTH)
    result = Result(where=_FIXED_WIDTH)

    width_change = "wider than"


class ExtUI(ExtI, PossiblyNonNegative, name="arith.extui"):
    """Zero-extends an integer to a wider type."""


class ExtSI(ExtI, name="arith.extsi"):
    """Sign-extends an integer to a wider type."""


class TruncI(Cast, name="arith.trunci"):
    """The low bits of an integer. With `nsw` or `nuw`, the result is poison if the value does not fit."""

    source: Value = operand(_FIXED_WIDTH)
    overflow: frozenset[str] = prop(OVERFLOW, key="overflowFlags", default=NO_FLAGS)
    result = Result(where=_FIXED_WIDTH)

    syntax = "{source} {?overflow{overflow}?} {attrs} : {source.type} to {result.type}"
    width_change = "narrower than"


class ExtF(Cast, name="arith.extf"):
    """The same number in a wider float format."""

    source: Value = operand(FLOATS)
    fastmath: frozenset[str] | None = prop(FASTMATH, default=None)
    result = Result(where=FLOATS)

    syntax = "{source} {?fastmath{fastmath}?} {attrs} : {source.type} to {result.type}"
    width_change = "wider than"


class RoundingCast(Cast):
    """A float rounded to another format, to nearest with ties to even unless `rounding` says otherwise."""

    source: Value = operand(FLOATS)
    rounding: str | None = prop(ROUNDING, key="roundingmode", default=None)
    fastmath: frozenset[str] | None = prop(FASTMATH, default=None)
    result = Result(where=FLOATS)

    syntax = "{source} {?{rounding}?} {?fastmath{fastmath}?} {attrs} : {source.type} to {result.type}"


class TruncF(RoundingCast, name="arith.truncf"):
    """A float rounded to a narrower format."""

    width_change = "narrower than"


class ConvertF(RoundingCast, name="arith.convertf"):
    """A float rounded to another format of its width. It came after MLIR 22."""

    width_change = "as wide as"

    def verify(self) -> None:
        super().verify()
        if self.source.type is self.result.type:
            raise IRError(f"expects two different float types, found '{self.source.type}' twice")


class ScalingCast(Cast):
    """A float conversion with a power of two as its scale: one for all elements, or one for each."""

    source: Value = operand(FLOATS)
    scale: Value = operand(FLOATS)
    result = Result(where=FLOATS)

    def verify(self) -> None:
        super().verify()
        if is_mapped(self.scale.type):
            require_one_shape(self.source.type, self.scale.type)


class ScalingExtF(ScalingCast, name="arith.scaling_extf"):
    """A float widened and multiplied by a scale."""

    fastmath: frozenset[str] | None = prop(FASTMATH, default=None)

    syntax = "{source}, {scale} {?fastmath{fastmath}?} {attrs} : {source.type}, {scale.type} to {result.type}"
    width_change = "wider than"


class ScalingTruncF(ScalingCast, name="arith.scaling_truncf"):
    """A float divided by a scale and narrowed."""

    rounding: str | None = prop(ROUNDING, key="roundingmode", default=None)
    fastmath: frozenset[str] | None = prop(FASTMATH, default=None)

    syntax = (
        "{source}, {scale} {?{rounding}?} {?fastmath{fastmath}?} {attrs}"
        " : {source.type}, {scale.type} to {result.type}"
    )
    width_change = "narrower than"


class IntegerToFloat(Cast):
    """The float nearest to an integer."""

    source: Value = operand(_FIXED_WIDTH)
    result = Result(where=FLOATS)


class UIToFP(IntegerToFloat, PossiblyNonNegative, name="arith.uitofp"):
    """The float nearest to an unsigned integer."""


class SIToFP(IntegerToFloat, name="arith.sitofp"):
    """The float nearest to a signed integer."""


class FloatToInteger(Cast):
    """A float rounded toward zero; poison if the result's type cannot hold it."""

    source: Value = operand(FLOATS)
    result = Result(where=_FIXED_WIDTH)

    def can_create_poison(self) -> bool:
        return True


class FPToUI(FloatToInteger, name="arith.fptoui"):
    """A float rounded toward zero, as an unsigned integer."""


class FPToSI(FloatToInteger, name="arith.fptosi"):
    """A float rounded toward zero, as a signed integer."""


class IndexConversion(Cast):
    """From an index to an integer of a fixed width, or back."""

    source: Value = operand(_INDICES_OR_INTEGERS)
    result = Result(where=_INDICES_OR_INTEGERS)

    def verify(self) -> None:
        super().verify()
        source, result = element_type(self.source.type), element_type(self.result.type)
        if (source is INDEX) == (result is INDEX):
            raise IRError(f"expects one index and one integer type, found '{source}' and '{result}'")


class IndexCast(IndexConversion, name="arith.index_cast"):
    """Casts between an index and an integer, by truncation or sign extension."""


class IndexCastUI(IndexConversion, PossiblyNonNegative, name="arith.index_castui"):
    """Casts between an index and an integer, by truncation or zero extension."""


class Bitcast(Cast, name="arith.bitcast"):
    """The same bits as another type."""

    source: Value = operand(_BITS)
    result = Result(where=_BITS)

    width_change = "as wide as"
