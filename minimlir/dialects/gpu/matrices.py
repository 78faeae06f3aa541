"""Matrices that a subgroup holds together, for the hardware's multiply-accumulate."""

from collections.abc import Sequence

from minimlir.dialects.gpu.attributes import MMA_ELEMENTWISE
from minimlir.dialects.gpu.collectives import NUMBER
from minimlir.dialects.gpu.types import SI8, UI8, MMAMatrixType, one_of
from minimlir.ir import (
    F16,
    F32,
    F64,
    I8,
    I32,
    Constraint,
    IndexType,
    IRError,
    MemRefType,
    Op,
    Result,
    Type,
    Value,
    VectorType,
    operand,
    prop,
    same_as,
)
from minimlir.ir.codecs import INDEX_INT, Keyword
from minimlir.ir.traits import Pure, Reads, Writes

_STORED = one_of(I8, I32, F16, F32, F64)


def _holds_matrices(type: MemRefType) -> bool:
    element = type.element
    return _STORED.holds(
        element.element if isinstance(element, VectorType) and element.rank == 1 else element
    )


_BUFFER = Constraint(f"a memref of {_STORED.description}, or of vectors of those", _holds_matrices)


def _matrix_of(role: str, *elements: Type) -> Constraint:
    description = f'a matrix "{role}" of {one_of(*elements).description}'
    return Constraint(description, lambda type: type.role == role and type.element in elements)


def _require_rows(type: MemRefType) -> None:
    layout = type.strided
    if layout is None or layout.strides[-1:] not in ((), (1,)):
        raise IRError(f"expects the last axis of '{type}' to have a stride of 1")


class SubgroupMmaLoadMatrix(Op, name="gpu.subgroup_mma_load_matrix", traits=[Reads]):
    """Loads a matrix whose rows start `lead_dimension` elements apart."""

    memref: Value[MemRefType] = operand(_BUFFER)
    indices: Sequence[Value[IndexType]]
    lead_dimension: int = prop(INDEX_INT, key="leadDimension")
    transpose: bool = prop(Keyword("transpose"), default=False)
    result = Result(MMAMatrixType)

    syntax = "{memref}[{indices}] {attrs} : {memref.type} -> {result.type}"

    def verify(self) -> None:
        _require_rows(self.memref.type)


class SubgroupMmaStoreMatrix(Op, name="gpu.subgroup_mma_store_matrix", traits=[Writes]):
    """Stores an accumulator, with its rows `lead_dimension` elements apart."""

    matrix: Value[MMAMatrixType] = operand(_matrix_of("COp", SI8, UI8, I32, F16, F32, F64))
    memref: Value[MemRefType] = operand(_BUFFER)
    indices: Sequence[Value[IndexType]]
    lead_dimension: int = prop(INDEX_INT, key="leadDimension")
    transpose: bool = prop(Keyword("transpose"), default=False)

    syntax = "{matrix}, {memref}[{indices}] {attrs} : {matrix.type}, {memref.type}"

    def verify(self) -> None:
        _require_rows(self.memref.type)


class SubgroupMmaCompute(Op, name="gpu.subgroup_mma_compute", traits=[Pure]):
    """`a * b + c`."""

    a: Value[MMAMatrixType] = operand(_matrix_of("AOp", SI8, UI8, F16, F32, F64))
    b: Value[MMAMatrixType] = operand(_matrix_of("BOp", SI8, UI8, F16, F32, F64))
    c: Value[MMAMatrixType] = operand(_matrix_of("COp", I32, F16, F32, F64), type=same_as("result"))
    a_transpose: bool = prop(Keyword("a_transpose"), default=False)
    b_transpose: bool = prop(Keyword("b_transpose"), default=False)
    result = Result(MMAMatrixType)

    syntax = "{a}, {b}, {c} {attrs} : {a.type}, {b.type} -> {result.type}"

    def verify(self) -> None:
        (rows, inner), (other_inner, columns) = self.a.type.sizes, self.b.type.sizes
        if inner != other_inner or (rows, columns) != self.c.type.sizes:
            raise IRError("expects the shapes of a matrix product: MxK, KxN and MxN")


class SubgroupMmaConstantMatrix(Op, name="gpu.subgroup_mma_constant_matrix", traits=[Pure]):
    """A matrix whose elements are all one value."""

    value: Value = operand(one_of(SI8, UI8, I32, F16, F32), type=lambda op: op.result.type.element)
    result = Result(MMAMatrixType)

    syntax = "{value} {attrs} : {result.type}"


class SubgroupMmaExtractThreadLocal(Op, name="gpu.subgroup_mma_extract_thread_local", traits=[Pure]):
    """One of the elements that this thread holds. The device chooses which those are."""

    matrix: Value[MMAMatrixType]
    indices: Sequence[Value[IndexType]]
    result = Result(where=NUMBER, type=lambda op: op.matrix.type.element)

    syntax = "{matrix}[{indices}] {attrs} : {matrix.type} -> {result.type}"


class SubgroupMmaInsertThreadLocal(Op, name="gpu.subgroup_mma_insert_thread_local", traits=[Pure]):
    """The matrix, with another value for one of the elements that this thread holds."""

    value: Value = operand(NUMBER, type=lambda op: op.matrix.type.element)
    matrix: Value[MMAMatrixType]
    indices: Sequence[Value[IndexType]]
    result = Result(MMAMatrixType)

    syntax = "{value}, {matrix}[{indices}] {attrs} : {value.type}, {matrix.type} -> {result.type}"


class SubgroupMmaElementwise(Op, name="gpu.subgroup_mma_elementwise", traits=[Pure]):
    """Applies a scalar operation to each element of its matrices."""

    kind: str = prop(MMA_ELEMENTWISE, key="opType")
    matrices: Sequence[Value[MMAMatrixType]]
    result = Result(MMAMatrixType)

    syntax = "{kind} {matrices} {attrs} : ({matrices.type}) -> {result.type:result}"
