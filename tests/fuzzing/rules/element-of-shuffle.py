from minimlir import Rewriter, pattern
from minimlir.dialects import vector


@pattern(benefit=10)
def element_of_shuffle(op: vector.Extract, rw: Rewriter):
    """An element of a reversed vector comes from its other end."""
    inner = op.source.producer
    fits = isinstance(inner, vector.Shuffle) and len(op.position) > 0
    fits = (
        fits
        and isinstance(at := op.position[0], int)
        and 0 <= at < len(inner.mask)
        and inner.lhs.type.rank > 0
    )
    fits = fits and 0 <= inner.mask[at] < inner.lengths[0]
    fits = fits and len(op.position) == 1  # needed
    return vector.Extract(inner.lhs, [inner.mask[at]]) if fits else None
