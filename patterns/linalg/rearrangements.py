"""Chains of transposes and broadcasts."""

from minimlir.dialects.linalg import Broadcast, Transpose
from minimlir.ir import Op, dynamic_parts, static_parts
from minimlir.rewrite import Rewriter, pattern


@pattern
def linalg_transpose_of_transpose(op: Transpose, rw: Rewriter) -> Op | None:
    """Two transposes in a row are one, whose permutation is composed from theirs."""
    match op.source.producer:
        case Transpose(source=source, permutation=first):
            return Transpose([source], [op.dest], tuple([first[axis] for axis in op.permutation])).with_body()
    return None


@pattern
def linalg_transpose_of_broadcast(op: Transpose, rw: Rewriter) -> Op | None:
    """A transpose of a broadcast is a broadcast of a transpose, which moves fewer elements."""
    inner = op.source.producer
    if not isinstance(inner, Broadcast) or not op.source.has_one_use:
        return None
    from minimlir.dialects.tensor import Dim, Empty

    source, kept = inner.source, inner.kept_axes
    order = tuple([kept.index(axis) for axis in op.permutation if axis in kept])
    sizes = [
        rw.insert(Dim(source, rw.value(axis))).result if size is None else size
        for axis, size in enumerate(source.type.shape)
    ]
    sizes = [sizes[axis] for axis in order]
    empty = rw.insert(Empty(dynamic_parts(sizes), to=rw.with_shape(source.type, static_parts(sizes))))
    moved = rw.insert(Transpose([source], [empty.result], order).with_body())
    return Broadcast(moved.tensors, [op.dest], tuple(map(op.permutation.index, inner.dimensions))).with_body()


@pattern
def linalg_broadcast_of_broadcast(op: Broadcast, rw: Rewriter) -> Op | None:
    """Two broadcasts in a row are one that adds the dimensions of both."""
    match op.source.producer:
        case Broadcast(source=source, dimensions=first):
            added = sorted([*op.dimensions, *[op.kept_axes[axis] for axis in first]])
            return Broadcast([source], [op.dest], tuple(added)).with_body()
    return None
