"""Transposes, and views of bytes."""

from minimlir.dialects import memref
from minimlir.dialects.shaped import has_identity_layout
from minimlir.ir import MemRefType, Op, Operation, Value, constant_int
from minimlir.rewrite import Rewriter, fold, pattern

from .sizes import with_constant_sizes


@fold
def identity_memref_transpose(op: memref.Transpose) -> Value | None:
    """A transpose that moves no axis and keeps the type is its source."""
    return op.source if op.permutation.is_identity and op.source.type is op.result.type else None


@fold
def memref_transpose_of_transpose(op: memref.Transpose) -> Op | None:
    """Two permutations compose into one."""
    inner = op.source.producer
    if not isinstance(inner, memref.Transpose):
        return None
    op.source, op.permutation = inner.source, op.permutation.compose(inner.permutation)
    return op


@fold
def whole_view(op: memref.View) -> Value | None:
    """A view of all the bytes, as bytes, is its source."""
    type = op.result.type
    return (
        op.source if op.source.type is type and type.is_static and constant_int(op.byte_shift) == 0 else None
    )


@pattern
def view_constant_sizes(op: memref.View, rw: Rewriter) -> Operation | None:
    """A constant size can stand in the type; a cast gives users the type that they had."""
    found = with_constant_sizes(op.result.type, op.sizes)
    if found is None:
        return None
    sharper, sizes = found
    view = rw.insert(memref.View(op.source, op.byte_shift, sizes, to=sharper))
    return memref.Cast(view.result, to=op.result.type)


@pattern
def view_of_cast(op: memref.View, rw: Rewriter) -> Operation | None:
    """A view needs only the address of its source, which a cast does not change."""
    cast = op.source.producer
    if not isinstance(cast, memref.Cast):
        return None
    buffer: Value = cast.source
    if not isinstance(buffer.type, MemRefType) or not has_identity_layout(buffer.type):
        return None
    return memref.View(buffer, op.byte_shift, op.sizes, to=op.result.type)
