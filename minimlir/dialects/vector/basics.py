"""Index sequences, fused multiply-add and printing."""

from typing import Any

from minimlir.dialects.vector.shapes import ONE_AXIS
from minimlir.ir import (
    INDEX,
    FloatType,
    IndexType,
    IntegerType,
    IRError,
    Op,
    Result,
    StringAttr,
    Value,
    VectorType,
    operand,
    prop,
    same_as,
)
from minimlir.ir.codecs import STRING, Choice
from minimlir.ir.constraints import ANY_FLOAT, holding
from minimlir.ir.traits import Elementwise, Pure, Writes
from minimlir.syntax import Draft, Writer

PUNCTUATION = Choice("vector.punctuation", ["no_punctuation", "newline", "comma", "open", "close"])


class Step(Op, name="vector.step", traits=[Pure]):
    """The vector 0, 1, 2, ..."""

    result = Result(VectorType, where=ONE_AXIS)

    syntax = "{attrs} : {result.type}"

    def verify(self) -> None:
        if self.result.type.element is not INDEX:
            raise IRError(f"expects a vector of index, found '{self.result.type}'")


class VScale(Op, name="vector.vscale", traits=[Pure]):
    """The factor by which the machine multiplies the size of each scalable dimension."""

    result = Result(IndexType, name="vscale")

    syntax = "{attrs}"


class FMA(Op, name="vector.fma", traits=[Pure, Elementwise]):
    """`lhs * rhs + acc` for each element, rounded once."""

    lhs: Value[VectorType] = operand(holding(ANY_FLOAT))
    rhs: Value[VectorType] = operand(type=same_as("lhs"))
    acc: Value[VectorType] = operand(type=same_as("lhs"))
    result = Result(VectorType, type=same_as("lhs"))

    syntax = "{lhs}, {rhs}, {acc} {attrs} : {lhs.type}"


class Print(Op, name="vector.print", traits=[Writes]):
    """Prints a value followed by punctuation, or a string."""

    source: Value[VectorType | IntegerType | IndexType | FloatType] | None = None
    punctuation: str = prop(PUNCTUATION, default="newline")
    text: str | None = prop(STRING, key="stringLiteral", default=None)

    syntax = "{?{source} : {source.type}?} {?{print_options(text, punctuation)}?} {attrs}"

    @classmethod
    def read_print_options(cls, draft: Draft, *options: list[Any]) -> None:
        for kind, given in options:
            field = "text" if kind == "print_text" else "punctuation"
            if field in draft:
                raise IRError(f"expects its {field} once, found it twice")
            draft[field] = given if field == "text" else PUNCTUATION.read([given])

    def write_print_options(self, out: Writer) -> str:
        if self.text is not None:
            return f"str {StringAttr(self.text)}"
        return "" if self.punctuation == "newline" else f"punctuation <{self.punctuation}>"

    def verify(self) -> None:
        if self.text is not None and (self.source is not None or self.punctuation != "newline"):
            raise IRError("expects a string to stand alone, found a value or punctuation beside it")
