"""Vector transfers reach through views. Their bounds are those of the view, so they must not stick out."""

from minimlir.dialects import memref, vector
from minimlir.dialects.vector.transfers import Transfer
from minimlir.ir import AffineMap, Op
from minimlir.rewrite import Rewriter, pattern

from ..memref.subviews import has_unit_strides
from .indices import View, can_resolve, redirected, source_indices


@pattern
def transfer_through_subview(op: Transfer, rw: Rewriter) -> Op | None:
    """A box within a subview of unit strides is a box of its source, along the axes that are kept."""
    view = op.base.producer
    if not isinstance(view, memref.SubView) or not all(op.in_bounds) or not has_unit_strides(view):
        return None
    kept = AffineMap.selecting(view.source.type.rank, view.kept_axes)
    return _bypass(op, rw, view, op.permutation_map.compose(kept))


@pattern
def transfer_read_through_expand_shape(op: vector.TransferRead, rw: Rewriter) -> Op | None:
    """A box along the last axes of an expansion is one of its source, if it spans one axis of each group."""
    view = op.base.producer
    if not isinstance(view, memref.ExpandShape) or not op.permutation_map.is_minor_identity:
        return None
    rank, source_rank = len(op.in_bounds), view.source.type.rank
    block = [None if scalable else size for size, scalable in op.vector.type.axes[:rank]]
    if rank > source_rank or not can_resolve(view, block):
        return None
    # Only an axis that is not split ends where that of the source does.
    for back in range(1, rank + 1):
        if not op.in_bounds[-back] and tuple(view.groups[-back]) != (view.result.type.rank - back,):
            return None
    return _bypass(op, rw, view, AffineMap.minor_identity(source_rank, rank))


def _bypass(op: Transfer, rw: Rewriter, view: View, permutation_map: AffineMap) -> Op:
    if isinstance(op.parent_op, vector.Mask):
        rw.insert_before(op.parent_op)  # It holds one op only.
    op.indices = source_indices(rw, view, op.indices, in_bounds=False)
    op.base, op.permutation_map = view.source, permutation_map
    return redirected(rw, op)
