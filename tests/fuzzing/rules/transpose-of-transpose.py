from minimlir import Rewriter, pattern
from minimlir.dialects import vector


@pattern(benefit=10)
def transpose_of_transpose(op: vector.Transpose, rw: Rewriter):
    """Two transpositions cancel if one is the inverse of the other."""
    inner = op.source.producer
    fits = isinstance(inner, vector.Transpose) and inner.source.type is op.result.type
    fits = fits and inner.permutation == op.permutation and inner.is_exact and op.is_exact
    fits = fits and all(op.permutation[to] == at for at, to in enumerate(op.permutation))  # needed
    return inner.source if fits else None
