from minimlir import Rewriter, pattern
from minimlir.dialects import tensor


@pattern(benefit=10)
def slice_of_same_type(op: tensor.ExtractSlice, rw: Rewriter):
    """A slice from the start with the type of its source is the source."""
    fits = op.source.type is op.result.type and set(op.offsets) <= {0} and set(op.strides) <= {1}
    fits = fits and op.source.type.is_static  # needed
    return op.source if fits else None
