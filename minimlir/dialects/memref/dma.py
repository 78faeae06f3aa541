"""Copies that run in the background."""

from collections.abc import Mapping, Sequence
from typing import Any

from minimlir.dialects.memref.checks import require_indices
from minimlir.ir import IndexType, IRError, MemRefType, Op, Type, Value


class DmaStart(Op, name="memref.dma_start"):
    """Starts an asynchronous copy. An element of the tag identifies it to `memref.dma_wait`."""

    src_memref: Value[MemRefType]
    src_indices: Sequence[Value[IndexType]]
    dst_memref: Value[MemRefType]
    dst_indices: Sequence[Value[IndexType]]
    num_elements: Value[IndexType]
    tag_memref: Value[MemRefType]
    tag_indices: Sequence[Value[IndexType]]
    stride: Value[IndexType] | None = None
    num_elements_per_stride: Value[IndexType] | None = None

    syntax = (
        "{src_memref}[{src_indices}], {dst_memref}[{dst_indices}], {num_elements},"
        " {tag_memref}[{tag_indices}]{?, {stride}, {num_elements_per_stride}?} {attrs}"
        " : {src_memref.type}, {dst_memref.type}, {tag_memref.type}"
    )

    @classmethod
    def split_operands(cls, types: Sequence[Type], properties: Mapping[str, Any]) -> Sequence[int]:
        def rank_at(position: int, role: str) -> int:
            type = types[position] if position < len(types) else None
            if not isinstance(type, MemRefType):
                raise IRError(f"expects the {role} memref as operand {position}")
            return type.rank

        source = rank_at(0, "source")
        destination = rank_at(source + 1, "destination")
        tag = rank_at(source + destination + 3, "tag")
        plain = source + destination + tag + 4
        if len(types) not in (plain, plain + 2):
            raise IRError(f"expects {plain} operands, or {plain + 2} with strides, found {len(types)}")
        strided = int(len(types) > plain)
        return 1, source, 1, destination, 1, 1, tag, strided, strided

    def verify(self) -> None:
        require_indices(self.src_memref, self.src_indices)
        require_indices(self.dst_memref, self.dst_indices)
        require_indices(self.tag_memref, self.tag_indices)
        if (self.stride is None) != (self.num_elements_per_stride is None):
            raise IRError("expects both a stride and the number of elements per stride, or neither")


class DmaWait(Op, name="memref.dma_wait"):
    """Waits for the asynchronous copy that an element of the tag identifies."""

    tag_memref: Value[MemRefType]
    tag_indices: Sequence[Value[IndexType]]
    num_elements: Value[IndexType]

    syntax = "{tag_memref}[{tag_indices}], {num_elements} {attrs} : {tag_memref.type}"

    def verify(self) -> None:
        require_indices(self.tag_memref, self.tag_indices)
