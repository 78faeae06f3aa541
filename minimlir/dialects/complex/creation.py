"""Where complex numbers come from: constants, two parts, or bits."""

from typing import Any

from minimlir.ir import (
    F64,
    ArrayAttr,
    Attribute,
    ComplexType,
    Constraint,
    FloatAttr,
    FloatType,
    IntegerAttr,
    IntegerType,
    IRError,
    Op,
    PoisonOpInterface,
    Result,
    Type,
    Value,
    operand,
)
from minimlir.ir.interned import Show
from minimlir.ir.traits import ConstantLike, Pure
from minimlir.syntax.literals import number_attribute

OF_FLOATS = Constraint(
    "a complex number of floats",
    lambda type: isinstance(type, ComplexType) and isinstance(type.element, FloatType),
)


class NumberAttr(Attribute, name="complex.number"):
    """A complex number of floats: `#complex.number<:f32 1.0, 2.0>`."""

    real: FloatAttr
    imaginary: FloatAttr
    type: Type

    syntax = "<{complex_parts(real, imaginary)}>"
    grammar = 'complex_parts: ":" type number "," number'

    @classmethod
    def read_complex_parts(cls, fields: dict[str, Any], element: Type, *parts: str) -> None:
        if not isinstance(element, FloatType):
            raise IRError(f"expected a float type, found '{element}'")
        for name, text in zip(("real", "imaginary"), parts):
            double: Any = number_attribute(text, F64)  # Even bits in hexadecimal are those of a double.
            fields[name] = FloatAttr.of(double.value, element)
        fields["type"] = ComplexType(element)

    def write_complex_parts(self, show: Show) -> str:
        element = self.real.type
        return f":{show(element)} {', '.join(map(_spelled, (self.real, self.imaginary)))}"

    def verify(self) -> None:
        if self.real.type is not self.imaginary.type or self.type is not ComplexType(self.real.type):
            raise IRError(f"expects two parts that make a '{self.type}'")


def _spelled(part: FloatAttr) -> str:
    text = part.type.format.spell(part.bits)
    return F64.format.spell(F64.format.encode(part.value)) if text.startswith("0x") else text


class Constant(Op, name="complex.constant", traits=[ConstantLike]):
    """A constant, as the array of its real and its imaginary part."""

    value: ArrayAttr
    result = Result(ComplexType, name="cst")

    syntax = "{value} {attrs} : {result.type}"

    def verify(self) -> None:
        parts, element = self.value.elements, self.result.type.element
        if len(parts) != 2:
            raise IRError(f"expects a real and an imaginary part, found {self.value}")
        for part in parts:
            if not isinstance(part, (FloatAttr, IntegerAttr)) or part.type is not element:
                raise IRError(f"expects each part to be a number of type '{element}', found {part}")


class Create(Op, PoisonOpInterface, name="complex.create", traits=[Pure]):
    """The complex number with these two parts."""

    real: Value[FloatType] = operand(type=lambda op: op.result.type.element)
    imaginary: Value[FloatType] = operand(type=lambda op: op.result.type.element)
    result = Result(ComplexType, where=OF_FLOATS)

    syntax = "{real}, {imaginary} {attrs} : {result.type}"


class Bitcast(Op, PoisonOpInterface, name="complex.bitcast", traits=[Pure]):
    """The bits of a complex number as one integer or float, or the reverse."""

    source: Value
    result = Result()

    syntax = "{source} {attrs} : {source.type} to {result.type}"

    def verify(self) -> None:
        source, result = self.source.type, self.result.type
        if source is result:
            return
        if _width(source) != _width(result):
            raise IRError(f"expects '{source}' and '{result}' to have the same number of bits")
        if isinstance(source, ComplexType) == isinstance(result, ComplexType):
            raise IRError(f"expects exactly one of '{source}' and '{result}' to be complex")


def _width(type: Type) -> int:
    if isinstance(type, ComplexType):
        return 2 * _width(type.element)
    if not isinstance(type, (IntegerType, FloatType)):
        raise IRError(f"expects an integer, a float or a complex number, found '{type}'")
    return type.width
