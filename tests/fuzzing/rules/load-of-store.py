from minimlir import Rewriter, pattern
from minimlir.dialects import memref


@pattern(benefit=10)
def load_of_store(op: memref.Load, rw: Rewriter):
    """A load gives what was stored there, if nothing was written since."""
    earlier = op.previous_op
    while earlier is not None:
        if isinstance(earlier, memref.Store) and earlier.memref is op.memref:
            return earlier.value if earlier.indices == op.indices else None
        fits = isinstance(earlier, memref.Store | memref.Load) or earlier.name.startswith("arith.")
        fits = fits and not isinstance(earlier, memref.Store)  # needed
        earlier = earlier.previous_op if fits else None
    return None
