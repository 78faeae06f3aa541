from minimlir import Rewriter, pattern
from minimlir.dialects import vector


@pattern(benefit=10)
def reduction_of_one(op: vector.Reduction, rw: Rewriter):
    """The reduction of one element is that element."""
    type = op.source.type
    fits = type.shape == (1,) and op.acc is None and op.masking_op is None and op.kind in ("maxsi", "xor")
    fits = fits and not type.is_scalable  # needed
    return vector.Extract(op.source, [0]) if fits else None
