"""Comparing, and choosing by the outcome."""

from typing import Final

from minimlir.dialects.arith.families import (
    BOOLEANS,
    FASTMATH,
    FLOATS,
    INTEGERS,
    NO_FLAGS,
    Arithmetic,
    is_mapped,
)
from minimlir.ir import I1, IRError, Result, Type, Value, operand, prop, same_as, shaped_like
from minimlir.ir.codecs import Numbered
from minimlir.ir.types import with_element_type
from minimlir.syntax import Draft, Writer

INTEGER_PREDICATES: Final = ("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge")
_ORDERED: Final = ("oeq", "ogt", "oge", "olt", "ole", "one", "ord")
_UNORDERED: Final = ("ueq", "ugt", "uge", "ult", "ule", "une", "uno")
FLOAT_PREDICATES: Final = ("false", *_ORDERED, *_UNORDERED, "true")


class CmpI(Arithmetic, name="arith.cmpi"):
    """Compares two integers, as signed or as unsigned numbers."""

    predicate: str = prop(Numbered(INTEGER_PREDICATES))
    lhs: Value = operand(INTEGERS)
    rhs: Value = operand(type=same_as("lhs"))
    result = Result(type=shaped_like("lhs", I1))

    syntax = "{predicate}, {lhs}, {rhs} {attrs} : {lhs.type}"


class CmpF(Arithmetic, name="arith.cmpf"):
    """Compares two floats. With a NaN, a predicate that starts with `o` fails, and one with `u` holds."""

    predicate: str = prop(Numbered(FLOAT_PREDICATES))
    lhs: Value = operand(FLOATS)
    rhs: Value = operand(type=same_as("lhs"))
    fastmath: frozenset[str] = prop(FASTMATH, default=NO_FLAGS)
    result = Result(type=shaped_like("lhs", I1))

    syntax = "{predicate}, {lhs}, {rhs} {?fastmath{fastmath}?} {attrs} : {lhs.type}"


class Select(Arithmetic, name="arith.select"):
    """One of two values: as a whole for an `i1` condition, else element by element."""

    condition: Value = operand(BOOLEANS)
    true_value: Value
    false_value: Value = operand(type=same_as("true_value"))
    result = Result(type=same_as("true_value"))

    syntax = "{condition}, {true_value}, {false_value} {attrs} : {select_types}"

    @classmethod
    def read_select_types(cls, draft: Draft, first: Type, second: Type | None) -> None:
        draft["condition"].type, draft["true_value"].type = (I1, first) if second is None else (first, second)

    def write_select_types(self, out: Writer) -> str:
        condition, chosen, _ = self.operands
        return out.types([chosen] if condition.type is I1 else [condition, chosen])

    def verify(self) -> None:
        condition, chosen = self.condition.type, self.result.type
        if condition is not I1 and not (is_mapped(chosen) and condition is with_element_type(chosen, I1)):
            raise IRError(
                f"expects a condition that is 'i1' or has the shape of '{chosen}', found '{condition}'"
            )
