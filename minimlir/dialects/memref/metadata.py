"""Questions about a memref that read none of its elements."""

from minimlir.dialects import shaped
from minimlir.dialects.memref.checks import STRIDED
from minimlir.ir import (
    INDEX,
    AnyMemRefType,
    IndexType,
    IRError,
    MemRefType,
    Op,
    Result,
    Results,
    Type,
    Value,
    operand,
)
from minimlir.ir.traits import Pure
from minimlir.syntax import Draft, Writer


class Dim(shaped.Dim, name="memref.dim"):
    """The size of one dimension."""

    source: Value[AnyMemRefType]


class Rank(shaped.Rank, name="memref.rank"):
    """The number of dimensions."""

    source: Value[AnyMemRefType]


class ExtractAlignedPointerAsIndex(Op, name="memref.extract_aligned_pointer_as_index", traits=[Pure]):
    """The aligned pointer of a memref, from which its offset counts, as an index."""

    source: Value[AnyMemRefType]
    result = Result(IndexType, name="intptr")

    syntax = "{source} : {source.type} -> {result.type} {attrs}"


def _base_type(op: "ExtractStridedMetadata") -> MemRefType:
    return op.source.type.replace(shape=(), layout=None)


def _index_per_axis(op: "ExtractStridedMetadata") -> list[Type]:
    return [INDEX] * op.source.type.rank


class ExtractStridedMetadata(Op, name="memref.extract_strided_metadata", traits=[Pure]):
    """The base of a memref, and the offset, sizes and strides that lead from there to its elements."""

    source: Value[MemRefType] = operand(STRIDED)
    base_buffer = Result(MemRefType, type=_base_type, name="base_buffer")
    offset = Result(IndexType, name="offset")
    sizes = Results(IndexType, type=_index_per_axis, name="sizes")
    strides = Results(IndexType, type=_index_per_axis, name="strides")

    syntax = "{source} : {source.type} -> {metadata_types} {attrs}"

    @classmethod
    def read_metadata_types(cls, draft: Draft, types: list[Type]) -> None:
        if len(types) % 2:
            raise IRError(
                f"expects a base, an offset, and as many sizes as strides, found {len(types)} results"
            )
        middle = len(types) // 2 + 1
        draft["base_buffer"], draft["offset"] = types[:2]
        draft["sizes"], draft["strides"] = types[2:middle], types[middle:]

    def write_metadata_types(self, out: Writer) -> str:
        return out.types(self.results)
