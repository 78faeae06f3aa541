from minimlir import Rewriter, pattern
from minimlir.dialects import vector


@pattern(benefit=10)
def extract_past_insert(op: vector.Extract, rw: Rewriter):
    """An insertion elsewhere does not matter to an extraction."""
    inner = op.source.producer
    fits = isinstance(inner, vector.Insert) and inner.position != op.position
    fits = fits and all(isinstance(at, int) and at >= 0 for at in (*inner.position, *op.position))
    fits = fits and len(inner.position) == len(op.position)  # needed
    return vector.Extract(inner.dest, op.position) if fits else None
