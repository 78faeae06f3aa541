"""The size of an axis and the number of axes, answered from types and producers."""

from minimlir.dialects.shaped import Cast, CollapseShape, Dim, ExpandShape, Extraction, Rank
from minimlir.ir import Index, MemRefType, ShapedType, constant_int
from minimlir.rewrite import EXTRAS, Rewriter, fold, pattern

from .sizes import size_of


def asked_axis(op: Dim) -> int | None:
    """The axis, if it is a constant that the source is known to have. Any other may sit in dead code."""
    type, axis = op.source.type, constant_int(op.index)
    return axis if axis is not None and isinstance(type, ShapedType) and 0 <= axis < type.rank else None


@fold
def rank_of_ranked(op: Rank) -> int | None:
    """The rank of a ranked tensor or memref is a constant."""
    type = op.source.type
    return type.rank if isinstance(type, ShapedType) else None


@fold
def dim_of_static_axis(op: Dim) -> int | None:
    """The size of a static dimension is a constant."""
    axis = asked_axis(op)
    size: int | None = None if axis is None else op.source.type.shape[axis]
    return size


def _size_operand(op: Dim, slice: Extraction) -> Index | None:
    axis = asked_axis(op)
    return None if axis is None else slice.sizes[slice.kept_axes[axis]]


def _is_plain_to_see(op: Dim, slice: Extraction) -> bool:
    """Whether mlir-opt finds the axis too. Of two unit axes with one stride, it drops the first."""
    whole, axis = slice.whole_type, asked_axis(op)
    if axis is None or whole.rank == slice.part_type.rank:
        return True
    if not isinstance(whole, MemRefType) or whole.strided is None:
        return False
    strides = whole.strided.strides
    kept = {strides[at] for at in slice.kept_axes[:axis] if slice.sizes[at] == 1}
    return not any(at > slice.kept_axes[axis] and strides[at] in kept for at in slice.dropped_axes)


@fold
def dim_of_slice(op: Dim) -> Index | None:
    """A dimension of a subview, or of a slice that drops no dimension, has the size that the op lists."""
    slice = op.source.producer
    return _size_operand(op, slice) if isinstance(slice, Extraction) and _is_plain_to_see(op, slice) else None


@fold(labels=[EXTRAS])
def dim_of_rank_reducing_slice(op: Dim) -> Index | None:
    """A dimension that a rank-reducing slice keeps has the size that the op lists for it."""
    slice = op.source.producer
    if not isinstance(slice, Extraction) or _is_plain_to_see(op, slice):
        return None
    return _size_operand(op, slice)


@fold
def dim_of_cast(op: Dim) -> Dim | None:
    """A cast changes no size."""
    match op.source.producer:
        case Cast(source=source) if (
            isinstance(source.type, ShapedType) and (axis := asked_axis(op)) is not None
        ):
            if op.source.type.shape[axis] is None:
                op.source = source
                return op
    return None


@pattern(labels=[EXTRAS])
def dim_of_collapse_shape(op: Dim, rw: Rewriter) -> Index | None:
    """A collapsed dimension has the product of the sizes that were merged into it."""
    collapse = op.source.producer
    if not isinstance(collapse, CollapseShape) or (axis := asked_axis(op)) is None:
        return None
    from ..affine.compose import product

    return product(rw, [size_of(rw, collapse.source, part) for part in collapse.groups[axis]])


@pattern(labels=[EXTRAS])
def dim_of_expand_shape(op: Dim, rw: Rewriter) -> Index | None:
    """The sizes of an `expand_shape` are listed in its `output_shape`."""
    match op.source.producer:
        case ExpandShape(output_shape=sizes) if (axis := asked_axis(op)) is not None:
            return sizes[axis]
    return None
