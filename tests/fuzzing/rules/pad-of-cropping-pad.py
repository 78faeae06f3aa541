from minimlir import Rewriter, pattern
from minimlir.dialects import tensor


@pattern(benefit=10)
def pad_of_cropping_pad(op: tensor.Pad, rw: Rewriter):
    """Two paddings with one value are one."""
    inner = op.source.producer
    fits = isinstance(inner, tensor.Pad) and op.padding_value is not None
    fits = fits and op.padding_value is inner.padding_value and inner.body.entry.first_op.next_op is None
    amounts = fits and (*inner.low, *inner.high, *op.low, *op.high)
    fits = fits and all(isinstance(n, int) for n in amounts) and inner.source.type.is_static
    fits = fits and all(n >= 0 for n in amounts)  # needed
    if not fits:
        return None
    low, high = ([a + b for a, b in zip(*pair)] for pair in [(op.low, inner.low), (op.high, inner.high)])
    return op.rebuilt(source=inner.source, low=low, high=high)
