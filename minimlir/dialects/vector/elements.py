"""Ops that take elements or parts out of a vector, or put them in."""

from collections.abc import Sequence
from typing import Any

from minimlir.dialects.vector.shapes import (
    FIXED,
    ONE_AXIS,
    POISON_INDEX,
    SCALABLE_ROW,
    axes_of,
    part_type,
    require_same_element,
    unless_given,
    vector_type_of,
)
from minimlir.ir import (
    IRError,
    Mixed,
    Op,
    Result,
    Results,
    ShapedType,
    Type,
    Value,
    VectorType,
    element_of,
    mixed,
    operand,
    prop,
    same_as,
)
from minimlir.ir.codecs import INT64
from minimlir.ir.elements import MAX_FOLDED_ELEMENTS
from minimlir.ir.traits import Pure


def _extracted_type(op: "Extract") -> Type:
    return part_type(vector_type_of(op.source), len(op.position))


class Extract(Op, name="vector.extract", traits=[Pure]):
    """The element or the smaller vector at a position along the leading dimensions."""

    source: Value[VectorType]
    position: Mixed = mixed("static_position")
    result = Result(Type, type=unless_given(_extracted_type))

    syntax = "{source}[{position}] {attrs} : {result.type} from {source.type}"

    def verify(self) -> None:
        _require_position(self.position, self.source.type, self.result.type)
        found, expected = self.result.type, _extracted_type(self)
        # An element may be taken as a vector of one element, and the other way round.
        if found is not expected and not _wraps(found, expected) and not _wraps(expected, found):
            raise IRError(f"expects the result type '{expected}', found '{found}'")


class Insert(Op, name="vector.insert", traits=[Pure]):
    """A copy of `dest` with `value` at a position along the leading dimensions."""

    value: Value
    dest: Value[VectorType]
    position: Mixed = mixed("static_position")
    result = Result(VectorType, type=same_as("dest"))

    syntax = "{value}, {dest} [{position}] {attrs} : {value.type} into {dest.type}"

    def verify(self) -> None:
        part, whole = self.value.type, self.dest.type
        _require_position(self.position, whole, part)
        require_same_element(part, whole)
        if len(axes_of(part)) + len(self.position) != whole.rank:
            expected = part_type(whole, len(self.position))
            raise IRError(f"expects a value like '{expected}' at this position, found '{part}'")


def _require_position(position: Mixed, whole: VectorType, part: Type) -> None:
    if isinstance(part, VectorType) and part.rank == 0:
        raise IRError(f"expects a scalar in place of the vector without axes '{part}'")
    if len(position) > whole.rank:
        raise IRError(f"expects at most {whole.rank} indices into '{whole}', found {len(position)}")
    for axis, (index, size) in enumerate(zip(position, whole.shape)):
        if isinstance(index, int) and not POISON_INDEX <= index < size:
            raise IRError(f"expects an index below {size}, or -1 for poison, on axis {axis}, found {index}")


def _wraps(vector: Type, scalar: Type) -> bool:
    return isinstance(vector, VectorType) and vector.shape == (1,) and vector.element is scalar


def _element_types(op: Any) -> list[Type]:
    type = vector_type_of(op.source)
    if type.element_count > MAX_FOLDED_ELEMENTS:
        raise IRError(f"expects at most {MAX_FOLDED_ELEMENTS} elements, found '{type}'")
    return [type.element] * type.element_count


class ToElements(Op, name="vector.to_elements", traits=[Pure]):
    """Each element of a vector, in row-major order."""

    source: Value[VectorType]
    elements = Results(Type, type=_element_types)

    syntax = "{source} {attrs} : {source.type}"


class FromElements(Op, name="vector.from_elements", traits=[Pure]):
    """The vector with these elements, in row-major order."""

    elements: Sequence[Value] = operand(type=element_of("result"))
    result = Result(VectorType, where=FIXED)

    syntax = "{elements} {attrs} : {result.type}"

    def verify(self) -> None:
        type = self.result.type
        if len(self.operands) != type.element_count:
            raise IRError(f"expects {type.element_count} elements for '{type}', found {len(self.operands)}")


class ScalableExtract(Op, name="vector.scalable.extract", traits=[Pure]):
    """Extracts a subvector of consecutive elements from a scalable vector."""

    source: Value[VectorType] = operand(SCALABLE_ROW)
    pos: int = prop(INT64)
    result = Result(VectorType, where=ONE_AXIS)

    syntax = "{source}[{pos}] {attrs} : {result.type} from {source.type}"

    def verify(self) -> None:
        _require_aligned_run(self.pos, self.result.type, self.source.type)


class ScalableInsert(Op, name="vector.scalable.insert", traits=[Pure]):
    """Replaces a subvector of consecutive elements in a scalable vector."""

    value: Value[VectorType] = operand(ONE_AXIS)
    dest: Value[VectorType] = operand(SCALABLE_ROW)
    pos: int = prop(INT64)
    result = Result(VectorType, type=same_as("dest"))

    syntax = "{value}, {dest}[{pos}] {attrs} : {value.type} into {dest.type}"

    def verify(self) -> None:
        _require_aligned_run(self.pos, self.value.type, self.dest.type)


def _require_aligned_run(start: int, run: ShapedType, whole: ShapedType) -> None:
    require_same_element(run, whole)
    if start % run.element_count:
        raise IRError(f"expects a position that is a multiple of {run.element_count}, found {start}")
