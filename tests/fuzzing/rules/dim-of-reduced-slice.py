from minimlir import Rewriter, pattern
from minimlir.dialects import tensor
from minimlir.ir import constant_int


@pattern(benefit=10)
def dim_of_reduced_slice(op: tensor.Dim, rw: Rewriter):
    """The size of a slice is in its list of sizes."""
    slice, axis = op.source.producer, constant_int(op.index)
    fits = isinstance(slice, tensor.ExtractSlice) and axis is not None and 0 <= axis < op.source.type.rank
    fits = fits and not slice.dropped_axes  # needed
    return slice.sizes[axis] if fits else None
