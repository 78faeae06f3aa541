from minimlir import Rewriter, pattern
from minimlir.dialects import memref


@pattern(benefit=10)
def load_of_subview(op: memref.Load, rw: Rewriter):
    """A load from a subview at the origin is a load from its source."""
    view = op.memref.producer
    fits = isinstance(view, memref.SubView) and set(view.offsets) <= {0} and set(view.strides) <= {1}
    fits = fits and not view.dropped_axes  # needed
    return memref.Load(view.source, op.indices) if fits else None
