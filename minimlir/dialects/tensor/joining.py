"""Ops that make a larger tensor out of smaller ones."""

from collections.abc import Sequence

from minimlir.dialects.shaped.speculation import NeedsFittingSizes
from minimlir.dialects.tensor.creation import verify_element_body
from minimlir.ir import (
    IRError,
    Mixed,
    Op,
    Region,
    Result,
    Size,
    TensorType,
    Value,
    mixed,
    prop,
    region,
    static_parts,
)
from minimlir.ir.codecs import INT64, Keyword
from minimlir.ir.layouts import plus, size_text
from minimlir.ir.traits import Pure
from minimlir.ir.types import compatible_shapes


class Concat(Op, NeedsFittingSizes, name="tensor.concat", traits=[Pure]):
    """The inputs one after another along a dimension."""

    dim: int = prop(INT64)
    inputs: Sequence[Value[TensorType]]
    result = Result(TensorType, name="concat")

    syntax = "dim({dim}) {inputs} {attrs} : ({inputs.type}) -> {result.type}"

    @property
    def joined_shape(self) -> tuple[Size, ...]:
        """What the types of the inputs tell about the shape of the result."""
        shape: list[Size] = []
        for axis, sizes in enumerate(zip(*[value.type.shape for value in self.inputs])):
            known = [size for size in sizes if size is not None]
            if axis == self.dim:
                shape.append(sum(known) if len(known) == len(sizes) and sum(known) < 1 << 63 else None)
            elif len(set(known)) > 1:
                raise IRError(
                    f"expects inputs of one size on axis {axis}, found {min(known)} and {max(known)}"
                )
            else:
                shape.append(known[0] if known else None)
        return tuple(shape)

    def verify(self) -> None:
        result = self.result.type
        if not self.inputs:
            raise IRError("expects at least one input, found none")
        for type in [value.type for value in self.inputs]:
            if type.rank != result.rank or type.element is not result.element:
                raise IRError(f"expects inputs with the rank and element type of '{result}', found '{type}'")
        if not 0 <= self.dim < result.rank:
            raise IRError(f"expects an axis of '{result}', found {self.dim}")
        if not compatible_shapes(self.joined_shape, result.shape):
            sizes = ", ".join(map(size_text, self.joined_shape))
            raise IRError(f"expects a result that can have the shape [{sizes}], found '{result}'")


class Pad(Op, NeedsFittingSizes, name="tensor.pad", traits=[Pure]):
    """`source` with elements added before and after it on each dimension; the body computes them."""

    source: Value[TensorType]
    low: Mixed = mixed("static_low")
    high: Mixed = mixed("static_high")
    body: Region = region()
    nofold: bool = prop(Keyword("nofold"), default=False)
    result = Result(TensorType, name="padded")

    syntax = "{source} {?{nofold}?} low[{low}] high[{high}] {body} {attrs} : {source.type} to {result.type}"

    @property
    def padding_value(self) -> Value | None:
        """The value of every added element, if it is a constant or comes from outside the body."""
        value = self.body.entry.terminator.operands[0]
        return value if value.constant is not None or value.parent_block is not self.body.entry else None

    def verify(self) -> None:
        source, result = self.source.type, self.result.type
        for side, amounts in ("low", self.low), ("high", self.high):
            if len(amounts) != source.rank:
                raise IRError(f"expects one {side} padding for each axis of '{source}', found {len(amounts)}")
        shape = padded_shape(source.shape, self.low, self.high)
        if result.rank != source.rank or any(new not in (None, old) for new, old in zip(shape, result.shape)):
            raise IRError(f"expects a result of shape [{', '.join(map(size_text, shape))}], found '{result}'")

    def verify_in_context(self) -> None:
        verify_element_body(self.body, self.result.type)


def padded_shape(shape: Sequence[Size], low: Mixed, high: Mixed) -> tuple[Size, ...]:
    """A size is dynamic unless all three of its parts are integers."""
    return tuple(map(plus, shape, map(plus, static_parts(low), static_parts(high))))
