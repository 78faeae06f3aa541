"""The same elements under another type, or with a promise about them."""

from collections.abc import Sequence

from minimlir.dialects import shaped
from minimlir.dialects.memref.checks import any_memref, require_alignment, require_same_element
from minimlir.ir import (
    AnyMemRefType,
    ConditionallySpeculatable,
    IRError,
    MemRefType,
    Op,
    Result,
    Results,
    Value,
    prop,
    same_as,
)
from minimlir.ir.codecs import INT32
from minimlir.ir.traits import Pure
from minimlir.ir.types import compatible_shapes


class Cast(shaped.Cast, name="memref.cast"):
    """The same buffer, with a type that has more or less static information on its rank, sizes and layout."""

    source: Value[AnyMemRefType]
    result = any_memref(name="cast")

    def verify(self) -> None:
        source, result = self.source.type, self.result.type
        if (fault := cast_fault(source, result)) is not None:
            raise IRError(f"cannot cast '{source}' to '{result}': {fault}")


def cast_fault(source: AnyMemRefType, result: AnyMemRefType) -> str | None:
    """Why no `memref.cast` leads from one type to the other, if none does."""
    if source.element is not result.element:
        return "their elements differ"
    if source.memory_space is not result.memory_space:
        return "their memory spaces differ"
    if not isinstance(source, MemRefType) or not isinstance(result, MemRefType):
        return "neither has a rank" if source is result else None
    if not compatible_shapes(source.shape, result.shape):
        return "their shapes differ"
    if source.layout is result.layout:
        return None
    old, new = source.strided, result.strided
    if (
        old is None
        or new is None
        or not compatible_shapes((old.offset, *old.strides), (new.offset, *new.strides))
    ):
        return "their layouts differ"
    return None


class MemorySpaceCast(Op, name="memref.memory_space_cast", traits=[Pure]):
    """The same buffer, addressed through another memory space."""

    source: Value[AnyMemRefType]
    result = any_memref(name="memspacecast")

    syntax = "{source} {attrs} : {source.type} to {result.type}"

    def verify(self) -> None:
        source, result = self.source.type, self.result.type
        require_same_element(source, result)
        if source.replace(memory_space=result.memory_space) is not result:
            raise IRError(
                f"expects types that differ in their memory space alone, found '{source}' and '{result}'"
            )


class _Promise(Op, ConditionallySpeculatable):
    """A guard may be all that keeps the promise true."""

    mlir_speculates = True

    def is_speculatable(self) -> bool:
        return False


class AssumeAlignment(_Promise, name="memref.assume_alignment", traits=[Pure]):
    """The same memref, with the promise that its address is a multiple of the alignment."""

    memref: Value[MemRefType]
    alignment: int = prop(INT32)
    result = Result(MemRefType, type=same_as("memref"), name="assume_align")

    syntax = "{memref}, {alignment} {attrs} : {memref.type}"

    def verify(self) -> None:
        require_alignment(self.alignment)


class DistinctObjects(_Promise, name="memref.distinct_objects", traits=[Pure]):
    """The same memrefs, with the promise that no two of them overlap."""

    memrefs: Sequence[Value[MemRefType]]
    outputs = Results(MemRefType, type=same_as("memrefs"))

    syntax = "{memrefs} {attrs} : {memrefs.type}"

    def verify(self) -> None:
        if not self.memrefs:
            raise IRError("expects at least one memref")
