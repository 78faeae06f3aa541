"""Two subviews become one."""

from minimlir.dialects import memref
from minimlir.dialects.shaped import out_of_bounds
from minimlir.ir import Value
from minimlir.rewrite import Rewriter, pattern

from ..memref.subviews import has_unit_strides
from ..shaped.sizes import cast_to
from .indices import shifted


@pattern
def subview_of_subview(op: memref.SubView, rw: Rewriter) -> Value | None:
    """With unit strides the offsets add up. The one subview drops the axes that either of the two did."""
    inner = op.source.producer
    if not isinstance(inner, memref.SubView) or not has_unit_strides(op) or not has_unit_strides(inner):
        return None
    source, kept, strides = inner.source.type, inner.kept_axes, inner.strides
    asked = dict(zip(kept, op.sizes))
    sizes = [asked.get(axis, 1) for axis in range(source.rank)]
    offsets = list(shifted(rw, inner, op.offsets))
    if any(isinstance(offset, int) and offset < 0 for offset in offsets) or out_of_bounds(
        source.shape, offsets, sizes, strides
    ):
        # The op may never run, and the verifier refuses such offsets only as integers.
        offsets = [rw.value(offset) for offset in offsets]
    dropped = inner.dropped_axes | {kept[axis] for axis in op.dropped_axes}
    type = memref.subview_type(source, offsets, sizes, strides, dropped)
    if type.strided is op.result.type.strided:
        type = op.result.type
    return cast_to(
        rw, rw.insert(memref.SubView(inner.source, offsets, sizes, strides, to=type)).result, op.result.type
    )
