"""`memref.extract_strided_metadata` answered from the op that made its source."""

from minimlir.dialects import memref
from minimlir.dialects.shaped import has_identity_layout
from minimlir.ir import Index, Operation
from minimlir.rewrite import Rewriter, pattern

from ..affine.compose import product
from ..memref.sizes import all_sizes
from .layouts import View, take_apart

Parts = list[Index]


@pattern
def metadata_of_view(op: memref.ExtractStridedMetadata, rw: Rewriter) -> Parts | None:
    """The offset, sizes and strides of a subview, a `collapse_shape` or an `expand_shape` are computed from
    those of its source.
    """
    view = op.source.producer
    if not isinstance(view, View):
        return None
    base, (offset, sizes, strides) = take_apart(rw, view)
    return [base, offset, *sizes, *strides]


@pattern
def metadata_of_buffer(op: memref.ExtractStridedMetadata, rw: Rewriter) -> Parts | None:
    """A new or global buffer with the identity layout has the offset 0, and its strides are products of its
    sizes.
    """
    buffer, source = op.source.producer, op.source
    if not isinstance(buffer, (memref.Allocation, memref.GetGlobal)) or not has_identity_layout(source.type):
        return None
    sizes = all_sizes(source.type, buffer.dynamic_sizes if isinstance(buffer, memref.Allocation) else ())
    strides = [product(rw, sizes[axis + 1 :]) for axis in reversed(range(len(sizes)))]
    if source.type.rank:
        source = rw.insert(memref.ReinterpretCast(source, [0], [], [], to=op.base_buffer.type)).result
    return [source, 0, *sizes, *reversed(strides)]


@pattern
def metadata_of_reinterpret_cast(op: memref.ExtractStridedMetadata, rw: Rewriter) -> Parts | None:
    """A `reinterpret_cast` has the base buffer of its source, and states its offset, sizes and strides."""
    match op.source.producer:
        case memref.ReinterpretCast(operands=[source, *_]) as cast if getattr(source.type, "strided", None):
            base = rw.insert(memref.ExtractStridedMetadata(source)).base_buffer
            return [base, *cast.offsets, *cast.sizes, *cast.strides]
    return None


@pattern
def metadata_of_memory_space_cast(op: memref.ExtractStridedMetadata, rw: Rewriter) -> Parts | None:
    """A `memory_space_cast` changes only the base buffer, so it moves onto that."""
    match op.source.producer:
        case memref.MemorySpaceCast(operands=[source]):
            base, *rest = rw.insert(memref.ExtractStridedMetadata(source)).results
            return [rw.insert(memref.MemorySpaceCast(base, to=op.base_buffer.type)).result, *rest]
    return None


@pattern
def metadata_of_assume_alignment(op: memref.ExtractStridedMetadata, rw: Rewriter) -> Operation | None:
    """`assume_alignment` changes neither the base buffer nor the offset, sizes or strides."""
    match op.source.producer:
        case memref.AssumeAlignment(memref=source):
            return memref.ExtractStridedMetadata(source)
    return None


@pattern
def metadata_of_base(op: memref.ExtractStridedMetadata, rw: Rewriter) -> Parts | None:
    """A base buffer is its own base buffer, and has the offset 0."""
    return [op.source, 0] if isinstance(op.source.producer, memref.ExtractStridedMetadata) else None
