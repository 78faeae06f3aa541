"""`memref.extract_strided_metadata` answered from the op that made its source."""

from minimlir.dialects import memref
from minimlir.dialects.shaped import has_identity_layout
from minimlir.ir import Index, MemRefType, Operation
from minimlir.rewrite import Rewriter, pattern

from ..affine.compose import product
from ..memref.sizes import all_sizes
from .layouts import View, take_apart

Parts = list[Index]


@pattern
def metadata_of_view(op: memref.ExtractStridedMetadata, rw: Rewriter) -> Parts | None:
    """The parts of a subview, a collapse or an expansion follow from those of its source."""
    view = op.source.producer
    if not isinstance(view, View):
        return None
    base, (offset, sizes, strides) = take_apart(rw, view)
    return [base, offset, *sizes, *strides]


@pattern
def metadata_of_buffer(op: memref.ExtractStridedMetadata, rw: Rewriter) -> Parts | None:
    """A buffer with the identity layout starts at its base, and its strides are products of its sizes."""
    buffer, source = op.source.producer, op.source
    if not isinstance(buffer, memref.Allocation | memref.GetGlobal) or not has_identity_layout(source.type):
        return None
    sizes = all_sizes(source.type, buffer.dynamic_sizes if isinstance(buffer, memref.Allocation) else ())
    strides = [product(rw, sizes[axis + 1 :]) for axis in reversed(range(len(sizes)))]
    if source.type.rank:
        source = rw.insert(memref.ReinterpretCast(source, [0], [], [], to=op.base_buffer.type)).result
    return [source, 0, *sizes, *reversed(strides)]


@pattern
def metadata_of_reinterpret_cast(op: memref.ExtractStridedMetadata, rw: Rewriter) -> Parts | None:
    """A `reinterpret_cast` keeps the base of its source, and lists the other parts."""
    cast = op.source.producer
    if not isinstance(cast, memref.ReinterpretCast):
        return None
    source = cast.operands[0]
    if not isinstance(source.type, MemRefType) or source.type.strided is None:
        return None
    base = rw.insert(memref.ExtractStridedMetadata(source)).base_buffer
    return [base, *cast.offsets, *cast.sizes, *cast.strides]


@pattern
def metadata_of_memory_space_cast(op: memref.ExtractStridedMetadata, rw: Rewriter) -> Parts | None:
    """Only the base has a memory space."""
    cast = op.source.producer
    if not isinstance(cast, memref.MemorySpaceCast):
        return None
    base, *rest = rw.insert(memref.ExtractStridedMetadata(cast.operands[0])).results
    return [rw.insert(memref.MemorySpaceCast(base, to=op.base_buffer.type)).result, *rest]


@pattern
def metadata_of_assume_alignment(op: memref.ExtractStridedMetadata, rw: Rewriter) -> Operation | None:
    """A promise changes no part of a memref."""
    promise = op.source.producer
    return (
        memref.ExtractStridedMetadata(promise.memref) if isinstance(promise, memref.AssumeAlignment) else None
    )


@pattern
def metadata_of_base(op: memref.ExtractStridedMetadata, rw: Rewriter) -> Parts | None:
    """A base is its own base, at the offset 0."""
    return [op.source, 0] if isinstance(op.source.producer, memref.ExtractStridedMetadata) else None
