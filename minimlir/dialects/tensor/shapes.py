"""Ops that ask about a tensor's shape, or give its elements another type or shape."""

from minimlir.dialects import shaped
from minimlir.dialects.shaped.speculation import NeedsFittingSizes
from minimlir.ir import (
    AnyTensorType,
    Constraint,
    IndexType,
    IRError,
    Op,
    Result,
    TensorType,
    Value,
    bit_width,
    operand,
)
from minimlir.ir.constraints import ANY_FLOAT, ANY_INDEX, ANY_INTEGER, SIGNLESS_INTEGER, holding
from minimlir.ir.layouts import size_text
from minimlir.ir.traits import Pure
from minimlir.ir.types import compatible_shapes

_ANY_TENSOR = Constraint("a tensor", lambda type: isinstance(type, AnyTensorType))
_NUMBERS = holding(ANY_INTEGER | ANY_FLOAT)
_TENSOR_OF_NUMBERS = Constraint(
    "a tensor of integers or floats", lambda type: _ANY_TENSOR.holds(type) and _NUMBERS.holds(type)
)


class Dim(shaped.Dim, name="tensor.dim"):
    """The size of one dimension."""

    source: Value[AnyTensorType]


class Rank(shaped.Rank, name="tensor.rank"):
    """The number of dimensions."""

    source: Value[AnyTensorType]
    result = Result(IndexType, name="rank")


class Cast(shaped.Cast, name="tensor.cast"):
    """The same tensor, with a type that has more or less static information on its shape."""

    source: Value[AnyTensorType]
    result = Result(where=_ANY_TENSOR, name="cast")

    def verify(self) -> None:
        source, result = self.source.type, self.result.type
        _verify_elements(source, result)
        _verify_shapes(source, result)


class Bitcast(Op, name="tensor.bitcast", traits=[Pure]):
    """The bits of each element, read as another type of the same width."""

    source: Value = operand(_TENSOR_OF_NUMBERS)
    result = Result(where=_TENSOR_OF_NUMBERS)

    syntax = "{source} {attrs} : {source.type} to {result.type}"

    def verify(self) -> None:
        source, result = self.source.type, self.result.type
        if bit_width(source) != bit_width(result):
            raise IRError(f"expects elements of one width, found '{source}' and '{result}'")
        _verify_shapes(source, result)


class Reshape(Op, NeedsFittingSizes, name="tensor.reshape", traits=[Pure]):
    """The same elements in row-major order, with the sizes that a tensor lists."""

    source: Value[AnyTensorType]
    shape: Value[TensorType] = operand(holding(SIGNLESS_INTEGER | ANY_INDEX))
    result = Result(where=_ANY_TENSOR, name="reshape")

    syntax = "{source}({shape}) {attrs} : ({source.type}, {shape.type}) -> {result.type}"

    def is_speculatable(self) -> bool:
        return False

    def verify(self) -> None:
        source, shape, result = self.source.type, self.shape.type, self.result.type
        if shape.rank != 1:
            raise IRError(f"expects a shape operand of rank 1, found '{shape}'")
        _verify_elements(source, result)
        if not isinstance(result, TensorType):
            return
        if shape.shape[0] != result.rank:
            raise IRError(f"expects one size for each axis of '{result}', found {size_text(shape.shape[0])}")
        if not (isinstance(source, TensorType) and source.is_static and result.is_static):
            return
        if source.element_count != result.element_count:
            raise IRError(f"expects one number of elements, found '{source}' and '{result}'")


class CollapseShape(shaped.CollapseShape, name="tensor.collapse_shape"):
    """Merges each group of dimensions into one."""

    source: Value[TensorType]
    result = Result(TensorType, name="collapsed")


class ExpandShape(shaped.ExpandShape, name="tensor.expand_shape"):
    """Splits each dimension into a group of dimensions."""

    source: Value[TensorType]
    result = Result(TensorType, name="expanded")


def _verify_elements(source: AnyTensorType, result: AnyTensorType) -> None:
    if source.element is not result.element:
        raise IRError(f"expects one element type, found '{source}' and '{result}'")


def _verify_shapes(source: AnyTensorType, result: AnyTensorType) -> None:
    if not (isinstance(source, TensorType) and isinstance(result, TensorType)):
        return
    if not compatible_shapes(source.shape, result.shape):
        raise IRError(f"expects shapes that can be equal, found '{source}' and '{result}'")
