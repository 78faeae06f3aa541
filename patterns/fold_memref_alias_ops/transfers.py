"""Vector transfers reach through views."""

from typing import TYPE_CHECKING

from minimlir.analysis.bounds import at_every_index_width
from minimlir.dialects import memref, vector
from minimlir.dialects.vector import Transfer
from minimlir.ir import AffineExpr, AffineMap, Op, all_equal
from minimlir.ir.affine import constant, dim
from minimlir.rewrite import EXTRAS, Rewriter, pattern

from .indices import View, can_resolve, is_same_axis, parallel_axis, redirected, source_indices
from .masked_indices import always_resolves, may_overflow, wrapping_indices

if TYPE_CHECKING:
    from minimlir.analysis.bounds import Facts


@pattern
def transfer_through_subview(op: Transfer, rw: Rewriter) -> Op | None:
    """An in-bounds transfer on a subview with unit strides uses its source, at indices that are moved by the
    offsets.
    """
    view = op.base.producer
    if not isinstance(view, memref.SubView) or not all(op.in_bounds) or not all_equal(view.strides, 1):
        return None
    kept = AffineMap.selecting(view.source.type.rank, view.kept_axes)
    return _bypass(op, rw, view, op.permutation_map.compose(kept), may_overflow(op, view))


@pattern
def transfer_read_through_expand_shape(op: vector.TransferRead, rw: Rewriter) -> Op | None:
    """A read along the last dimensions of an `expand_shape` uses its source, if it spans only one dimension
    of each group.
    """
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
    return _bypass(op, rw, view, AffineMap.minor_identity(source_rank, rank), may_overflow(op, view))


@pattern(labels=[EXTRAS], benefit=0)
def transfer_through_view(op: Transfer, rw: Rewriter) -> Op | None:
    """A transfer can use the source of a view, if each axis of its vector runs along one axis of that source.

    An axis on which the transfer may stick out must be a whole axis of the source.
    """
    view = op.base.producer
    if not isinstance(view, View) or not can_resolve(view, ()):
        return None
    wraps = _may_start_outside(op, view)
    if op.vector.type.element is not op.base.type.element or (wraps and not always_resolves(view)):
        return None
    results: list[AffineExpr] = []
    for lane_axis, axis in enumerate(op.permutation_map.dim_positions):
        along = None if axis is None else _source_axis(op, view, lane_axis, axis)
        if axis is not None and (along is None or dim(along) in results):
            return None
        results.append(constant(0) if along is None else dim(along))
    return _bypass(op, rw, view, AffineMap.of(view.source.type.rank, 0, results), wraps)


def _source_axis(op: Transfer, view: View, lane_axis: int, axis: int) -> int | None:
    """The axis of the source that takes the place of this axis of the view, for one axis of the vector."""
    if is_same_axis(view, axis):
        return parallel_axis(view, axis)
    if not op.in_bounds[lane_axis]:
        return None
    is_unit = op.vector.type.axes[lane_axis] == vector.UNIT_AXIS
    if isinstance(view, memref.SubView):
        return view.kept_axes[axis] if is_unit else parallel_axis(view, axis)
    if isinstance(view, memref.ExpandShape):
        groups = [at for at, group in enumerate(view.groups) if axis in group]
        return groups[0] if is_unit and groups else parallel_axis(view, axis)
    last = view.groups[axis][-1]
    row = view.source.type.shape[last]

    def stays_in_row(facts: "Facts") -> bool | None:
        start = facts.remainder(facts.of(op.indices[axis]), facts.of(row or 1))
        return facts.proves(start + facts.lanes(op.vector.type, lane_axis) <= (row or 1)) or None

    return last if is_unit or at_every_index_width(op, stays_in_row) else None


def _may_start_outside(op: Transfer, view: View) -> bool:
    """Whether an index that the view computes with may be out of bounds in a run that is defined."""
    if op.mask is not None or op.masking_op is not None:
        return True
    unchecked = [axis for axis, is_safe in zip(op.permutation_map.dim_positions, op.in_bounds) if not is_safe]
    groups = view.groups if isinstance(view, memref.CollapseShape) else ()
    return any(len(group) > 1 and axis in unchecked for axis, group in enumerate(groups))


def _bypass(op: Transfer, rw: Rewriter, view: View, permutation_map: AffineMap, wraps: bool) -> Op:
    if isinstance(op.parent_op, vector.Mask):
        rw.insert_before(op.parent_op)  # It holds one op only.
    op.indices = (
        wrapping_indices(rw, view, op.indices) if wraps else source_indices(rw, view, op.indices, False)
    )
    op.base, op.permutation_map = view.source, permutation_map
    return redirected(rw, op)
