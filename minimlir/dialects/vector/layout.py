"""Ops that repeat, reorder or regroup the elements of vectors."""

from minimlir.dialects.vector.shapes import (
    FIXED,
    HAS_AXES,
    POISON_INDEX,
    UNIT_AXIS,
    broadcasts_to,
    require_same_element,
    row_bits,
    unless_given,
    vector_type_of,
)
from minimlir.ir import IRError, Op, Result, Value, VectorType, operand, prop, same_as
from minimlir.ir.codecs import INT64_ARRAY
from minimlir.ir.traits import Pure


class Conversion(Op, traits=[Pure]):
    """The result's type says what is done to the source."""

    source: Value[VectorType]
    result = Result(VectorType)

    syntax = "{source} {attrs} : {source.type} to {result.type}"


class Broadcast(Op, name="vector.broadcast", traits=[Pure]):
    """A scalar or a vector, repeated along new leading dimensions and along its unit dimensions."""

    source: Value
    result = Result(VectorType)

    syntax = Conversion.syntax

    def verify(self) -> None:
        source, result = self.source.type, self.result.type
        require_same_element(source, result)
        if not broadcasts_to(source, result):
            raise IRError(
                f"expects a scalar, or axes that are 1 or match the last ones of '{result}', found '{source}'"
            )


class ShapeCast(Conversion, name="vector.shape_cast"):
    """The same elements in the same row-major order, under another shape."""

    def verify(self) -> None:
        source, result = self.source.type, self.result.type
        require_same_element(source, result)
        if source.element_count != result.element_count:
            raise IRError(f"expects equally many elements, found '{source}' and '{result}'")
        if sum(source.scalable) != sum(result.scalable):
            raise IRError(f"expects equally many scalable axes, found '{source}' and '{result}'")


class BitCast(Conversion, name="vector.bitcast"):
    """The bits along the last dimension, read as elements of another type."""

    def verify(self) -> None:
        source, result = self.source.type, self.result.type
        if source.rank != result.rank or source.shape[:-1] != result.shape[:-1]:
            raise IRError(
                f"expects shapes that differ on the last axis only, found '{source}' and '{result}'"
            )
        if row_bits(source) != row_bits(result):
            raise IRError(
                f"expects equally many bits on the last axis, found {row_bits(source)} and {row_bits(result)}"
            )


def _transposed_type(op: "Transpose") -> VectorType:
    source = op.source.type
    return source.with_axes([source.axes[axis] for axis in op.permutation])


class Transpose(Op, name="vector.transpose", traits=[Pure]):
    """Dimension `i` of the result is dimension `permutation[i]` of the source."""

    source: Value[VectorType]
    permutation: tuple[int, ...] = prop(INT64_ARRAY)
    result = Result(VectorType, type=unless_given(_transposed_type))

    syntax = "{source}, {permutation} {attrs} : {source.type} to {result.type}"

    @property
    def is_exact(self) -> bool:
        """Whether each axis stays scalable or fixed as it moves, which the verifier does not demand."""
        return self.result.type is _transposed_type(self)

    @property
    def keeps_order(self) -> bool:
        """Whether only unit axes move, so that the elements keep their row-major order."""
        axes = self.source.type.axes
        long_axes = [axis for axis in self.permutation if axes[axis] != UNIT_AXIS]
        return long_axes == sorted(long_axes) and self.is_exact

    def verify(self) -> None:
        source, result = self.source.type, self.result.type
        require_same_element(source, result)
        if sorted(self.permutation) != list(range(source.rank)):
            raise IRError(f"expects a permutation of {source.rank} axes, found {list(self.permutation)}")
        if result.shape != _transposed_type(self).shape:
            raise IRError(f"expects the result type '{_transposed_type(self)}', found '{result}'")


def _shuffled_type(op: "Shuffle") -> VectorType:
    source = vector_type_of(op.lhs)
    return VectorType((max(len(op.mask), 1), *source.shape[1:]), source.element)


class Shuffle(Op, name="vector.shuffle", traits=[Pure]):
    """Picks by position from two vectors joined along the first dimension. -1 gives poison."""

    lhs: Value[VectorType] = operand(FIXED)
    rhs: Value[VectorType] = operand(FIXED)
    mask: tuple[int, ...] = prop(INT64_ARRAY)
    result = Result(VectorType, type=_shuffled_type)

    syntax = "{lhs}, {rhs} {mask} {attrs} : {lhs.type}, {rhs.type}"

    @property
    def lengths(self) -> tuple[int, int]:
        """How much each operand offers to pick from."""
        return (self.lhs.type.shape or (1,))[0], (self.rhs.type.shape or (1,))[0]

    def verify(self) -> None:
        lhs, rhs = self.lhs.type, self.rhs.type
        require_same_element(lhs, rhs)
        if lhs.rank != rhs.rank or lhs.shape[1:] != rhs.shape[1:]:
            raise IRError(f"expects shapes that differ on the first axis only, found '{lhs}' and '{rhs}'")
        if not self.mask:
            raise IRError("expects at least one index, found none")
        limit = sum(self.lengths)
        for index in self.mask:
            if not POISON_INDEX <= index < limit:
                raise IRError(f"expects indices below {limit}, or -1 for poison, found {index}")


def _doubled_type(op: "Interleave") -> VectorType:
    source = vector_type_of(op.lhs)
    return source.with_shape((*source.shape[:-1], 2 * source.shape[-1]) if source.rank else (2,))


class Interleave(Op, name="vector.interleave", traits=[Pure]):
    """Takes elements from two vectors in turn, along the last dimension."""

    lhs: Value[VectorType]
    rhs: Value[VectorType] = operand(type=same_as("lhs"))
    result = Result(VectorType, type=_doubled_type)

    syntax = "{lhs}, {rhs} {attrs} : {lhs.type} -> {result.type}"


def _halved_type(op: "Deinterleave") -> VectorType:
    source = vector_type_of(op.source)
    if source.rank == 0 or source.shape[-1] % 2:
        raise IRError(f"expects a last axis of even size, found '{source}'")
    return source.with_shape((*source.shape[:-1], source.shape[-1] // 2))


class Deinterleave(Op, name="vector.deinterleave", traits=[Pure]):
    """The elements at even and at odd positions of the last dimension."""

    source: Value[VectorType] = operand(HAS_AXES)
    even = Result(VectorType, type=_halved_type, name="res1")
    odd = Result(VectorType, type=_halved_type, name="res2")

    syntax = "{source} {attrs} : {source.type} -> {even.type}"
