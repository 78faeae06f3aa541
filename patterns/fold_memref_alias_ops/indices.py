"""Where the elements of a view lie in its source."""

from collections.abc import Sequence

from minimlir.dialects import affine, memref
from minimlir.ir import NO_ATTRIBUTES, Op, Size, Value, constant_int, constant_ints
from minimlir.rewrite import Rewriter

from ..memref.metadata import known_metadata
from ..shaped.windows import shifted

View = memref.SubView | memref.ExpandShape | memref.CollapseShape


def source_indices(rw: Rewriter, view: View, indices: Sequence[Value], in_bounds: bool) -> list[Value]:
    """The indices into the source that name the same element. `in_bounds`: none lies outside its axis."""
    if isinstance(view, memref.SubView):
        return [rw.value(index) for index in shifted(rw, view, indices)]
    if isinstance(view, memref.ExpandShape):
        return _merged(rw, view, indices, in_bounds)
    return _split(rw, view, indices)


def redirected(rw: Rewriter, op: Op) -> Op:
    """An access that now bypasses its view. mlir-opt drops its alignment and its discardable attributes."""
    if rw.keeps_metadata:
        return op
    op.attributes = NO_ATTRIBUTES
    if (alignment := op.schema().fields.get("alignment")) is not None:
        alignment.set(op, None)
    return op


def _merged(rw: Rewriter, view: memref.ExpandShape, indices: Sequence[Value], in_bounds: bool) -> list[Value]:
    sizes, found = view.output_shape, []
    for group in view.groups:
        digits, basis = [indices[axis] for axis in group], [sizes[axis] for axis in group]
        if len(group) > 1:
            digits = [rw.insert(affine.LinearizeIndex(digits, basis, disjoint=in_bounds)).result]
        found += digits
    return found


def _split(rw: Rewriter, view: memref.CollapseShape, indices: Sequence[Value]) -> list[Value]:
    if not view.groups:
        return [rw.value(0) for _ in view.source.type.shape]
    _, sizes, _ = known_metadata(rw.insert(memref.ExtractStridedMetadata(view.source)))
    found: list[Value] = []
    for index, group in zip(indices, view.groups):
        if len(group) == 1:
            found.append(index)
        else:
            basis = [sizes[axis] for axis in group]
            found += rw.insert(affine.DelinearizeIndex(index, basis, to=[index.type] * len(group))).results
    return found


def can_resolve(view: View, block: Sequence[Size]) -> bool:
    """Whether a block of these sizes along the view's last axes lies along those of its source too."""
    if not isinstance(view, memref.SubView) and 0 in view.expanded_type.shape:
        return False  # No basis has a 0.
    rank, source_rank = view.result.type.rank, view.source.type.rank
    return all(
        size == 1 or parallel_axis(view, rank - back) == source_rank - back
        for back, size in zip(range(1, rank + 1), reversed(block))
    )


def parallel_axis(view: View, axis: int) -> int | None:
    """The axis of the source along which a step is a step along this axis of the view."""
    if isinstance(view, memref.SubView):
        kept = view.kept_axes[axis]
        return kept if constant_int(view.strides[kept]) == 1 else None
    source, result = view.source.type, view.result.type
    if isinstance(view, memref.ExpandShape):
        for position, group in enumerate(view.groups):
            if axis in group and all(result.shape[later] == 1 for later in group if later > axis):
                return position
        return None
    group = view.groups[axis]
    stride = memref.layout_of(result).strides[axis]
    same_stride = stride is not None and stride == memref.layout_of(source).strides[group[-1]]
    return group[-1] if same_stride or len(group) == 1 or source.layout is None else None


def is_same_axis(view: View, axis: int) -> bool:
    """Whether this axis of the view is all of the parallel axis of the source."""
    along = parallel_axis(view, axis)
    if along is None:
        return False
    if isinstance(view, memref.SubView):
        return constant_ints([view.offsets[along], view.sizes[along]]) == [0, view.source.type.shape[along]]
    group = view.groups[along if isinstance(view, memref.ExpandShape) else axis]
    own = axis if isinstance(view, memref.ExpandShape) else along
    return all(view.expanded_type.shape[other] == 1 for other in group if other != own)
