"""A dialect plug-in. Its ops are of the family `IndexedAccess`, so `--fold-memref-alias-ops` knows them.

minimlir-opt examples/nvgpu.mlir --load-plugin examples/nvgpu.py --fold-memref-alias-ops
"""

from collections.abc import Sequence

from minimlir.dialects.access import IndexedAccess
from minimlir.ir import DialectType, IndexType, IRError, MemRefType, Result, Size, Value, VectorType, prop
from minimlir.ir.codecs import BOOL, INDEX_INT, INT32, Keyword
from minimlir.ir.traits import Reads, Writes

TOKEN = DialectType("nvgpu.device.async.token")


def require_indices(memref: Value[MemRefType], indices: Sequence[Value]) -> None:
    if len(indices) != memref.type.rank:
        raise IRError(f"expects {memref.type.rank} indices into '{memref.type}', found {len(indices)}")


class DeviceAsyncCopy(IndexedAccess, name="nvgpu.device_async_copy", traits=[Reads, Writes]):
    """Starts to copy neighbouring elements from global to shared memory."""

    dst: Value[MemRefType]
    dst_indices: Sequence[Value[IndexType]]
    src: Value[MemRefType]
    src_indices: Sequence[Value[IndexType]]
    dst_elements: int = prop(INDEX_INT, key="dstElements")
    src_elements: Value[IndexType] | None = None
    bypass_l1: bool = prop(Keyword("bypassL1"), key="bypassL1", default=False)
    token = Result(type=TOKEN)

    syntax = (
        "{src}[{src_indices}], {dst}[{dst_indices}], {dst_elements}{?, {src_elements}?} {attrs}"
        " : {src.type} to {dst.type}"
    )
    accesses = {"src": "src_indices", "dst": "dst_indices"}

    def accessed_shape(self, memref: str) -> Sequence[Size]:
        return (self.dst_elements,)

    def verify(self) -> None:
        for memref, indices in (self.src, self.src_indices), (self.dst, self.dst_indices):
            require_indices(memref, indices)
            layout = memref.type.strided
            if layout is None or layout.strides[-1:] != (1,):
                raise IRError(f"expects a last axis of stride 1, found '{memref.type}'")
        if self.src.type.element is not self.dst.type.element:
            raise IRError("expects its source and destination to have one element type")


class LdMatrix(IndexedAccess, name="nvgpu.ldmatrix", traits=[Reads]):
    """Loads tiles of 8 by 8 elements for a warp. Each thread names the start of one row."""

    memref: Value[MemRefType]
    indices: Sequence[Value[IndexType]]
    transpose: bool = prop(BOOL)
    num_tiles: int = prop(INT32, key="numTiles")
    result = Result(VectorType)

    syntax = "{memref}[{indices}] {attrs} : {memref.type} -> {result.type}"

    def accessed_shape(self, memref: str) -> Sequence[Size]:
        return (8,)

    def verify(self) -> None:
        require_indices(self.memref, self.indices)
        if self.result.type.shape[:1] != (self.num_tiles,):
            raise IRError(f"expects one row for each of {self.num_tiles} tiles, found '{self.result.type}'")
