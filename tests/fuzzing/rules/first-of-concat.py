from minimlir import Rewriter, pattern
from minimlir.dialects import tensor


@pattern(benefit=10)
def first_of_concat(op: tensor.Extract, rw: Rewriter):
    """An element of a concatenation at index 0 comes from the first input."""
    inner = op.tensor.producer
    fits = isinstance(inner, tensor.Concat) and all(str(at.constant) == "0 : index" for at in op.indices)
    fits = fits and inner.inputs[0].type.is_static
    fits = fits and inner.inputs[0].type.element_count > 0  # needed
    return tensor.Extract(inner.inputs[0], op.indices) if fits else None
