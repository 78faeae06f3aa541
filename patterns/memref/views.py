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
    """Two transposes in a row are one, whose permutation is composed from theirs."""
    match op.source.producer:
        case memref.Transpose(source=source, permutation=first):
            op.source, op.permutation = source, op.permutation.compose(first)
            return op
    return None


@fold
def whole_view(op: memref.View) -> Value | None:
    """A `memref.view` with the static type of its source and a byte shift of 0 is that source."""
    type = op.result.type
    return (
        op.source if op.source.type is type and type.is_static and constant_int(op.byte_shift) == 0 else None
    )


@pattern
def view_constant_sizes(op: memref.View, rw: Rewriter) -> Operation | None:
    """A dynamic size that is a constant becomes a static size. A cast restores the old type."""
    found = with_constant_sizes(op.result.type, op.sizes)
    if found is None:
        return None
    sharper, sizes = found
    view = rw.insert(memref.View(op.source, op.byte_shift, sizes, to=sharper))
    return memref.Cast(view.result, to=op.result.type)


@pattern
def view_of_cast(op: memref.View, rw: Rewriter) -> Operation | None:
    """A view needs only the address of its source, which a cast does not change."""
    match op.source.producer:
        case memref.Cast(operands=[buffer]) if isinstance(buffer.type, MemRefType) and has_identity_layout(
            buffer.type
        ):
            return memref.View(buffer, op.byte_shift, op.sizes, to=op.result.type)
    return None
