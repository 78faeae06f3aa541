"""Vector accesses whose lanes all lie along the last axis reach through views."""

from minimlir.dialects import memref
from minimlir.dialects.vector import CompressStore, ExpandLoad, Gather, Mask, Scatter, ScatteredAccess
from minimlir.ir import Op
from minimlir.rewrite import EXTRAS, Rewriter, pattern

from .indices import View, can_resolve, is_same_axis
from .masked_indices import always_resolves, wrapping_indices


@pattern(labels=[EXTRAS])
def row_access_through_view(op: ExpandLoad | CompressStore | Gather | Scatter, rw: Rewriter) -> Op | None:
    """A step along the last axis of the view is a step along the last axis of its source."""
    view = op.base.producer
    if (
        not isinstance(view, View)
        or not op.indices
        or not can_resolve(view, [None])
        or not always_resolves(view)
    ):
        return None
    # An offset of a gather or a scatter must stay within its row, and a collapse joins several rows.
    is_collapse = isinstance(view, memref.CollapseShape)
    if isinstance(op, ScatteredAccess) and is_collapse and not is_same_axis(view, len(op.indices) - 1):
        return None
    if isinstance(op.parent_op, Mask):
        rw.insert_before(op.parent_op)  # It holds one op only.
    op.indices = wrapping_indices(rw, view, op.indices)
    op.base = view.source
    return op
