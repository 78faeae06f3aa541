from minimlir import Rewriter, pattern
from minimlir.dialects import vector


@pattern(benefit=10)
def read_of_permuted_write(op: vector.TransferRead, rw: Rewriter):
    """A read gives back what was just written there."""
    write = op.base.producer
    fits = isinstance(write, vector.TransferWrite) and write.value.type is op.result.type
    fits = fits and write.indices == op.indices and op.masking_op is None
    fits = fits and all(op.in_bounds) and all(write.in_bounds) and op.mask is None and write.mask is None
    fits = fits and write.permutation_map is op.permutation_map  # needed
    return write.value if fits else None
