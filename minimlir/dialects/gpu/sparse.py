"""Calls into the device's library of sparse linear algebra, which works on handles."""

from collections.abc import Sequence

from minimlir.dialects.gpu.attributes import PRUNING, SPGEMM_PHASE, TRANSPOSE_MODE
from minimlir.dialects.gpu.host import AsyncOp, token_result
from minimlir.dialects.gpu.types import DENSE, SPARSE, SPGEMM
from minimlir.ir import IndexType, MemRefType, Result, Results, Type, Value, operand, prop
from minimlir.ir.codecs import INT32_ARRAY, TypeOf
from minimlir.syntax import Draft


class _Product(AsyncOp):
    """A product, in `compute_type`, whose first factor may be transposed."""

    compute_type: Type = prop(TypeOf(Type), key="computeType", kw_only=True)
    mode_a: str = prop(TRANSPOSE_MODE, key="modeA", default="NON_TRANSPOSE", kw_only=True)


class _MatrixProduct(_Product):
    """Its second factor may be transposed too."""

    mode_b: str = prop(TRANSPOSE_MODE, key="modeB", default="NON_TRANSPOSE", kw_only=True)


class CreateDnTensor(AsyncOp, name="gpu.create_dn_tensor"):
    """A handle to the dense tensor of these sizes in a buffer."""

    memref: Value[MemRefType]
    sizes: Sequence[Value[IndexType]]
    tensor = Result(type=DENSE, name="dnTensor")
    token = token_result("asyncToken")

    syntax = "`{gpu_async} {memref}, {sizes} {attrs} : {sizes.type} into {memref.type}"


class DestroyDnTensor(AsyncOp, name="gpu.destroy_dn_tensor"):
    """Releases the handle of a dense tensor."""

    tensor: Value = operand(type=DENSE)
    token = token_result()

    syntax = "`{gpu_async} {tensor} {attrs}"


class CreateCoo(AsyncOp, name="gpu.create_coo"):
    """A handle to a sparse matrix that lists the row and the column of each value."""

    rows: Value[IndexType]
    columns: Value[IndexType]
    nonzeros: Value[IndexType]
    row_indices: Value[MemRefType]
    column_indices: Value[MemRefType]
    values: Value[MemRefType]
    matrix = Result(type=SPARSE, name="spmat")
    token = token_result("asyncToken")

    syntax = (
        "`{gpu_async} {rows}, {columns}, {nonzeros}, {row_indices}, {column_indices}, {values}"
        " {attrs} : {row_indices.type}, {column_indices.type}, {values.type}"
    )


class CreateCooAoS(AsyncOp, name="gpu.create_coo_aos"):
    """Like `gpu.create_coo`, with the rows and columns in pairs in one buffer."""

    rows: Value[IndexType]
    columns: Value[IndexType]
    nonzeros: Value[IndexType]
    indices: Value[MemRefType]
    values: Value[MemRefType]
    matrix = Result(type=SPARSE, name="spmat")
    token = token_result("asyncToken")

    syntax = (
        "`{gpu_async} {rows}, {columns}, {nonzeros}, {indices}, {values}"
        " {attrs} : {indices.type}, {values.type}"
    )


class CreateCsr(AsyncOp, name="gpu.create_csr"):
    """A handle to a matrix with compressed sparse rows."""

    rows: Value[IndexType]
    columns: Value[IndexType]
    nonzeros: Value[IndexType]
    positions: Value[MemRefType]
    coordinates: Value[MemRefType]
    values: Value[MemRefType]
    matrix = Result(type=SPARSE, name="spmat")
    token = token_result("asyncToken")

    syntax = (
        "`{gpu_async} {rows}, {columns}, {nonzeros}, {positions}, {coordinates}, {values}"
        " {attrs} : {positions.type}, {coordinates.type}, {values.type}"
    )


class CreateCsc(AsyncOp, name="gpu.create_csc"):
    """A handle to a matrix with compressed sparse columns."""

    rows: Value[IndexType]
    columns: Value[IndexType]
    nonzeros: Value[IndexType]
    positions: Value[MemRefType]
    coordinates: Value[MemRefType]
    values: Value[MemRefType]
    matrix = Result(type=SPARSE, name="spmat")
    token = token_result("asyncToken")

    syntax = (
        "`{gpu_async} {rows}, {columns}, {nonzeros}, {positions}, {coordinates}, {values}"
        " {attrs} : {positions.type}, {coordinates.type}, {values.type}"
    )


class CreateBsr(AsyncOp, name="gpu.create_bsr"):
    """A handle to a matrix with compressed sparse rows of dense blocks."""

    rows: Value[IndexType]
    columns: Value[IndexType]
    nonzeros: Value[IndexType]
    height: Value[IndexType]
    width: Value[IndexType]
    positions: Value[MemRefType]
    coordinates: Value[MemRefType]
    values: Value[MemRefType]
    matrix = Result(type=SPARSE, name="spmat")
    token = token_result("asyncToken")

    syntax = (
        "`{gpu_async} {rows}, {columns}, {nonzeros}, {height}, {width}, {positions},"
        " {coordinates}, {values} {attrs} : {positions.type}, {coordinates.type}, {values.type}"
    )


class Create2To4SpMat(AsyncOp, name="gpu.create_2to4_spmat"):
    """A handle to a matrix in which two of every four elements are zero."""

    rows: Value[IndexType]
    columns: Value[IndexType]
    memref: Value[MemRefType]
    pruning: str = prop(PRUNING, key="pruneFlag", default="PRUNE_AND_CHECK")
    matrix = Result(type=SPARSE, name="spMat")
    token = token_result("asyncToken")

    syntax = "`{gpu_async}{{{pruning}}} {rows}, {columns}, {memref} {attrs} : {memref.type}"


class DestroySpMat(AsyncOp, name="gpu.destroy_sp_mat"):
    """Releases the handle of a sparse matrix."""

    matrix: Value = operand(type=SPARSE)
    token = token_result()

    syntax = "`{gpu_async} {matrix} {attrs}"


class SpMatGetSize(AsyncOp, name="gpu.spmat_get_size"):
    """The numbers of rows, columns and stored values of a sparse matrix."""

    matrix: Value = operand(type=SPARSE)
    rows = Result(IndexType, name="rows")
    columns = Result(IndexType, name="cols")
    nonzeros = Result(IndexType, name="nnz")
    token = token_result("asyncToken")

    syntax = "`{gpu_async} {matrix} {attrs}"


class SetCsrPointers(AsyncOp, name="gpu.set_csr_pointers"):
    """Gives a matrix with compressed sparse rows its buffers."""

    matrix: Value = operand(type=SPARSE)
    positions: Value[MemRefType]
    coordinates: Value[MemRefType]
    values: Value[MemRefType]
    token = token_result()

    syntax = (
        "`{gpu_async} {matrix}, {positions}, {coordinates}, {values}"
        " {attrs} : {positions.type}, {coordinates.type}, {values.type}"
    )


class SpMVBufferSize(_Product, name="gpu.spmv_buffer_size"):
    """The bytes of scratch memory that `gpu.spmv` needs."""

    a: Value = operand(type=SPARSE)
    x: Value = operand(type=DENSE)
    y: Value = operand(type=DENSE)
    size = Result(IndexType, name="bufferSz")
    token = token_result("asyncToken")

    syntax = "`{gpu_async} {a}{?{{{mode_a}}}?}, {x}, {y} {attrs} into {compute_type}"


class SpMV(_Product, name="gpu.spmv"):
    """Multiplies the sparse matrix `a` by the dense vector `x`, into `y`."""

    a: Value = operand(type=SPARSE)
    x: Value = operand(type=DENSE)
    y: Value = operand(type=DENSE)
    buffer: Value[MemRefType]
    token = token_result()

    syntax = (
        "`{gpu_async} {a}{?{{{mode_a}}}?}, {x}, {y}, {buffer} {attrs} : {buffer.type} into {compute_type}"
    )


class SpMMBufferSize(_MatrixProduct, name="gpu.spmm_buffer_size"):
    """The bytes of each scratch buffer that `gpu.spmm` needs."""

    a: Value = operand(type=SPARSE)
    b: Value = operand(type=DENSE)
    c: Value = operand(type=DENSE)
    result_segments: tuple[int, ...] = prop(INT32_ARRAY, key="resultSegmentSizes")
    sizes = Results(IndexType, name="bufferSzs")
    token = token_result("asyncToken")

    syntax = (
        "`{gpu_async} {a}{?{{{mode_a}}}?}, {b}{?{{{mode_b}}}?}, {c}"
        " {attrs(result_segments)} : {sizes.type} into {compute_type}"
    )

    @classmethod
    def finish_reading(cls, draft: Draft) -> None:
        draft["result_segments"] = len(draft.get("sizes", ())), len(draft["token"])


class SpMM(_MatrixProduct, name="gpu.spmm"):
    """Multiplies the sparse matrix `a` by the dense matrix `b`, into `c`."""

    a: Value = operand(type=SPARSE)
    b: Value = operand(type=DENSE)
    c: Value = operand(type=DENSE)
    buffers: Sequence[Value[MemRefType]]
    token = token_result()

    syntax = (
        "`{gpu_async} {a}{?{{{mode_a}}}?}, {b}{?{{{mode_b}}}?}, {c}, {buffers}"
        " {attrs} : {buffers.type} into {compute_type}"
    )


class SDDMMBufferSize(_MatrixProduct, name="gpu.sddmm_buffer_size"):
    """The bytes of scratch memory that `gpu.sddmm` needs."""

    a: Value = operand(type=DENSE)
    b: Value = operand(type=DENSE)
    c: Value = operand(type=SPARSE)
    size = Result(IndexType, name="bufferSz")
    token = token_result("asyncToken")

    syntax = "`{gpu_async} {a}{?{{{mode_a}}}?}, {b}{?{{{mode_b}}}?}, {c} {attrs} into {compute_type}"


class SDDMM(_MatrixProduct, name="gpu.sddmm"):
    """Multiplies two dense matrices, at only the elements that the sparse `c` stores."""

    a: Value = operand(type=DENSE)
    b: Value = operand(type=DENSE)
    c: Value = operand(type=SPARSE)
    buffer: Value[MemRefType]
    token = token_result()

    syntax = (
        "`{gpu_async} {a}{?{{{mode_a}}}?}, {b}{?{{{mode_b}}}?}, {c}, {buffer}"
        " {attrs} : {buffer.type} into {compute_type}"
    )


class SpGEMMCreateDescr(AsyncOp, name="gpu.spgemm_create_descr"):
    """Begins a product of two sparse matrices."""

    state = Result(type=SPGEMM, name="desc")
    token = token_result("asyncToken")

    syntax = "`{gpu_async} {attrs}"


class SpGEMMDestroyDescr(AsyncOp, name="gpu.spgemm_destroy_descr"):
    """Releases the state of a product of two sparse matrices."""

    state: Value = operand(type=SPGEMM)
    token = token_result()

    syntax = "`{gpu_async} {state} {attrs}"


class SpGEMMWorkEstimationOrCompute(_MatrixProduct, name="gpu.spgemm_work_estimation_or_compute"):
    """Runs one phase of a product of sparse matrices, and gives the scratch bytes that it needs."""

    state: Value = operand(type=SPGEMM)
    a: Value = operand(type=SPARSE)
    b: Value = operand(type=SPARSE)
    c: Value = operand(type=SPARSE)
    size: Value[IndexType]
    buffer: Value[MemRefType]
    kind: str = prop(SPGEMM_PHASE)
    new_size = Result(IndexType, name="bufferSzNew")
    token = token_result("asyncToken")

    syntax = (
        "`{gpu_async}{{{kind}}} {a}{?{{{mode_a}}}?}, {b}{?{{{mode_b}}}?}, {c}, {state}, {size}, {buffer}"
        " {attrs} : {compute_type} into {buffer.type}"
    )


class SpGEMMCopy(_MatrixProduct, name="gpu.spgemm_copy"):
    """Copies a finished product of sparse matrices into `c`."""

    state: Value = operand(type=SPGEMM)
    a: Value = operand(type=SPARSE)
    b: Value = operand(type=SPARSE)
    c: Value = operand(type=SPARSE)
    token = token_result()

    syntax = "`{gpu_async} {a}{?{{{mode_a}}}?}, {b}{?{{{mode_b}}}?}, {c}, {state} {attrs} : {compute_type}"
