"""Moving vectors to and from memory, element for element."""

from collections.abc import Sequence
from typing import Any

from minimlir.dialects.access import IndexedAccess, StoreLike
from minimlir.dialects.vector.masks import Maskable
from minimlir.dialects.vector.shapes import HAS_AXES, MASK, axes_of, require_same_element
from minimlir.ir import (
    I1,
    IndexType,
    IRError,
    MemRefType,
    Op,
    OptionalResult,
    Result,
    StridedLayout,
    TensorType,
    Value,
    VectorType,
    element_type,
    operand,
    prop,
    same_as,
)
from minimlir.ir.codecs import BOOL, INT64
from minimlir.ir.constraints import ANY_INDEX, ANY_INTEGER, holding
from minimlir.ir.layouts import row_major_strides
from minimlir.ir.traits import Pure, Reads, Writes


class Access(Op):
    """Reads or writes a vector in `base`, starting at `indices`."""

    base: Value[MemRefType | TensorType]
    indices: Sequence[Value[IndexType]]

    @property
    def vector(self) -> Value[VectorType]:
        """What is read or written."""
        written: Value[Any] | None = getattr(self, "value", None)
        return written or self.results[0]

    def verify(self) -> None:
        base = self.base.type
        if len(self.indices) != base.rank:
            raise IRError(f"expects {base.rank} indices into '{base}', found {len(self.indices)}")


class Storing(Op):
    """As the last base of a class, it puts the vector that is written before all other operands."""

    value: Value[VectorType]


class AlignedAccess(Access):
    """An access that may promise the alignment of its address, in bytes."""

    alignment: int | None = prop(INT64, default=None, kw_only=True)

    def verify(self) -> None:
        super().verify()
        if self.alignment is not None:
            from minimlir.dialects.memref.checks import require_alignment

            require_alignment(self.alignment)


class BlockAccess(Access, IndexedAccess):
    """An access whose lanes lie along the trailing axes of a memref."""

    accesses = {"base": "indices"}

    def accessed_shape(self, memref: str) -> Sequence[int | None]:
        vector = self.vector.type
        axes = () if self.base.type.element is vector else vector.axes
        return [None if scalable else size for size, scalable in axes]


class WholeAccess(AlignedAccess, BlockAccess):
    """An access to every lane, along the trailing axes of a memref."""

    base: Value[MemRefType]
    nontemporal: bool | None = prop(BOOL, default=None, omit=False, kw_only=True)

    def verify(self) -> None:
        super().verify()
        base, vector = self.base.type, self.vector.type
        if vector.is_scalable or vector.element_count > 1:
            layout = base.strided
            if layout is None or layout.strides[-1:] not in ((), (1,)):
                raise IRError(f"expects a memref whose last axis has the stride 1, found '{base}'")
        if base.rank < vector.rank:
            raise IRError(f"expects a memref with at least the axes of '{vector}', found '{base}'")
        if base.element is not vector:
            require_same_element(base, vector)


class Load(WholeAccess, name="vector.load", traits=[Reads]):
    """Reads a vector from a memref."""

    result = Result(VectorType)

    syntax = "{base}[{indices}] {attrs} : {base.type}, {result.type}"


class Store(WholeAccess, Storing, name="vector.store", traits=[Writes, StoreLike]):
    """Writes a vector to a memref."""

    syntax = "{value}, {base}[{indices}] {attrs} : {base.type}, {value.type}"


class _Indexed(Access):
    index_vector: Value[VectorType] = operand(holding(ANY_INTEGER | ANY_INDEX))


class MaskedAccess(AlignedAccess):
    """An access to the lanes where `mask` is true."""

    mask: Value[VectorType] = operand(MASK)

    def verify(self) -> None:
        super().verify()
        require_same_element(self.base.type, self.vector.type)
        self.verify_lanes()

    def verify_lanes(self) -> None:
        _require_same_shape("a mask", self.mask.type, self.vector.type)


def _require_same_shape(what: str, found: VectorType, vector: VectorType) -> None:
    if found.shape != vector.shape:
        raise IRError(f"expects {what} with the shape of '{vector}', found '{found}'")


class MaskedRead(MaskedAccess, traits=[Reads]):
    """The lanes that are not read come from `pass_thru`."""

    pass_thru: Value[VectorType] = operand(HAS_AXES)
    result = Result(VectorType, type=same_as("pass_thru"))

    syntax = (
        "{base}[{indices}], {mask}, {pass_thru} {attrs}"
        " : {base.type}, {mask.type}, {pass_thru.type} into {result.type}"
    )


class MaskedWrite(MaskedAccess, traits=[Writes, StoreLike]):
    """The lanes that are masked off leave memory as it was."""

    value: Value[VectorType] = operand(HAS_AXES)

    syntax = "{base}[{indices}], {mask}, {value} {attrs} : {base.type}, {mask.type}, {value.type}"


class MaskedLoad(MaskedRead, BlockAccess, name="vector.maskedload"):
    """Reads the enabled lanes of a vector from a memref."""

    base: Value[MemRefType]


class MaskedStore(MaskedWrite, BlockAccess, name="vector.maskedstore"):
    """Writes the enabled lanes of a vector to a memref."""

    base: Value[MemRefType]


class _Packed(MaskedAccess):
    base: Value[MemRefType]

    def verify_lanes(self) -> None:
        mask, vector = self.mask.type, self.vector.type
        # Scalable masks came after MLIR 22.
        if mask.shape[0] != vector.shape[0] or (mask.is_scalable and mask.axes != vector.axes):
            raise IRError(f"expects a mask with the first axis of '{vector}', found '{mask}'")


class ExpandLoad(_Packed, MaskedRead, name="vector.expandload"):
    """Reads consecutive elements into the enabled lanes."""


class CompressStore(_Packed, MaskedWrite, name="vector.compressstore"):
    """Writes the enabled lanes to consecutive elements."""


class ScatteredAccess(MaskedAccess, _Indexed):
    """Each lane lies as many elements after the start as `index_vector` says."""

    def verify_lanes(self) -> None:
        super().verify_lanes()
        _require_same_shape("an index vector", self.index_vector.type, self.vector.type)


class Gather(ScatteredAccess, MaskedRead, Maskable, name="vector.gather"):
    """Reads each enabled lane from a memref or a tensor, at an offset that an index vector gives."""

    syntax = (
        "{base}[{indices}] [{index_vector}], {mask}, {pass_thru} {attrs}"
        " : {base.type}, {index_vector.type}, {mask.type}, {pass_thru.type} into {result.type}"
    )

    @property
    def mask_type(self) -> VectorType:
        return self.index_vector.type.with_element(I1)


class Scatter(ScatteredAccess, MaskedWrite, name="vector.scatter"):
    """Writes each enabled lane to a memref or a tensor, at an offset that an index vector gives."""

    result = OptionalResult(TensorType)

    syntax = (
        "{base}[{indices}] [{index_vector}], {mask}, {value} {attrs}"
        " : {base.type}, {index_vector.type}, {mask.type}, {value.type} {?-> {result.type}?}"
    )


class TypeCast(Op, name="vector.type_cast", traits=[Pure]):
    """The same memory, with trailing dimensions moved between the memref and its vector elements."""

    source: Value[MemRefType]
    result = Result(MemRefType)

    syntax = "{source} {attrs} : {source.type} to {result.type}"

    def verify(self) -> None:
        source, result = self.source.type, self.result.type
        if not source.is_static or source.strided is not StridedLayout(row_major_strides(source.shape)):
            raise IRError(f"expects a contiguous source of static shape, found '{source}'")
        if result.layout is not None or result.memory_space is not source.memory_space:
            raise IRError(f"expects the identity layout and the memory space of '{source}', found '{result}'")
        if _unpacked(source) != _unpacked(result):
            raise IRError(f"expects the same scalars along the same axes, found '{source}' and '{result}'")


def _unpacked(type: MemRefType) -> tuple[object, ...]:
    return (*type.shape, *[size for size, _ in axes_of(type.element)], element_type(type.element))
