from minimlir import Rewriter, pattern
from minimlir.dialects import tensor


@pattern(benefit=10)
def expansion_of_collapse(op: tensor.ExpandShape, rw: Rewriter):
    """An expansion undoes a collapse if no group has two unknown sizes."""
    inner = op.source.producer
    fits = isinstance(inner, tensor.CollapseShape) and inner.source.type is op.result.type
    fits = fits and op.result.type.is_static  # needed
    return inner.source if fits else None
