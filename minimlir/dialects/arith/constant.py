"""Constants."""

from collections.abc import Sequence
from typing import Any, cast

from minimlir.ir import (
    I1,
    INDEX,
    Attribute,
    DenseAttr,
    ElementsAttr,
    FloatAttr,
    IntegerAttr,
    IntegerType,
    IRError,
    Op,
    Result,
    Type,
    VectorType,
)
from minimlir.ir.attributes import integer_text
from minimlir.ir.traits import ConstantLike


def _type_of_value(op: "Constant") -> Type:
    value = op.properties[0]
    if not isinstance(value, (IntegerAttr, FloatAttr, ElementsAttr)):
        raise IRError(f"expects an integer, a float or the elements of a tensor or vector, found {value}")
    return value.type


class Constant(Op, name="arith.constant", traits=[ConstantLike]):
    """An integer, a float, or a vector or tensor of them."""

    value: Attribute
    result = Result(type=_type_of_value)

    syntax = "{attrs} {value}"

    def __init__(self, value: object, type: Type | None = None, *, to: Any = None) -> None:
        """An attribute; a number or a nested list with its `type`, as in `Constant(1, I32)`; or an array."""
        if not isinstance(value, Attribute):
            from minimlir.ir.arrays import attribute_of

            value = attribute_of(value, type or to)
        cast(Any, super()).__init__(value, to=type or to)

    def verify(self) -> None:
        type, value = self.result.type, self.value
        if isinstance(type, IntegerType) and type.sign:
            raise IRError(f"expects a signless integer, found '{type}'")
        is_splat = isinstance(value, DenseAttr) and value.is_splat
        if isinstance(type, VectorType) and type.is_scalable and not is_splat:
            raise IRError(f"expects one value for all elements of the scalable '{type}'")

    def result_names(self) -> Sequence[str]:
        value = self.properties[0]
        if not isinstance(value, IntegerAttr):
            return ("cst",)
        number = integer_text(value.value, value.type)
        if value.type is I1:
            return (number,)
        return (f"c{number}" if value.type is INDEX else f"c{number}_{value.type}",)
