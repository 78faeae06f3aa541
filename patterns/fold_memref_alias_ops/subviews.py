"""Two subviews become one."""

from minimlir.dialects import memref
from minimlir.ir import Value, all_equal, constant_int
from minimlir.rewrite import EXTRAS, Rewriter, pattern

from ..shaped.sizes import cast_to
from ..shaped.windows import composed_window


@pattern
def subview_of_subview(op: memref.SubView, rw: Rewriter) -> Value | None:
    """With unit strides, the offsets add up. The new subview drops the axes that either of the two did."""
    match op.source.producer:
        case memref.SubView() as inner if all_equal([*inner.strides, *op.strides], 1):
            return _merged(rw, inner, op)
    return None


@pattern(labels=[EXTRAS])
def strided_subview_of_subview(op: memref.SubView, rw: Rewriter) -> Value | None:
    """The strides multiply, and the offsets of the second subview count in strides of the first."""
    match op.source.producer:
        case memref.SubView() as inner if not all_equal([*inner.strides, *op.strides], 1):
            # No memref type has a stride of 0.
            return None if 0 in map(constant_int, [*inner.strides, *op.strides]) else _merged(rw, inner, op)
    return None


def _merged(rw: Rewriter, inner: memref.SubView, op: memref.SubView) -> Value:
    window = composed_window(rw, inner, op)
    dropped = inner.dropped_axes | {inner.kept_axes[axis] for axis in op.dropped_axes}
    type = memref.subview_type(inner.source.type, *window, dropped)
    if type.strided is op.result.type.strided:
        type = op.result.type
    return cast_to(rw, rw.insert(memref.SubView(inner.source, *window, to=type)).result, op.result.type)
