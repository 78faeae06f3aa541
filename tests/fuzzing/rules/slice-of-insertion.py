from minimlir import Rewriter, pattern
from minimlir.dialects import tensor


@pattern(benefit=10)
def slice_of_insertion(op: tensor.ExtractSlice, rw: Rewriter):
    """The slice that was just inserted is the inserted tensor."""
    inner = op.source.producer
    fits = isinstance(inner, tensor.InsertSlice) and inner.source.type is op.result.type
    fits = fits and inner.offsets == op.offsets and inner.strides == op.strides
    fits = fits and inner.sizes == op.sizes  # needed
    return inner.source if fits else None
