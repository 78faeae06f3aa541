"""Transfers that need fewer checks than they have: of their bounds, of a mask, of the sizes behind a cast."""

from minimlir.dialects.vector import TransferRead, TransferWrite
from minimlir.ir import Op, TensorType, constant_int
from minimlir.rewrite import fold

from .masking import uniform_mask


@fold
def transfer_in_bounds(op: TransferRead | TransferWrite) -> Op | None:
    """A fixed-length dimension is `in_bounds` if it starts at a constant and ends within a static size.

    A negative index is undefined behaviour with and without the flag.
    """
    old = op.in_bounds
    if all(old):
        return None
    dims, shape, indices = op.permutation_map.dim_positions, op.base.type.shape, op.indices
    flags = list(old)
    for axis, (dim, (size, is_scalable)) in enumerate(zip(dims, op.vector.type.axes)):
        if dim is not None and not is_scalable:
            start, limit = constant_int(indices[dim]), shape[dim]
            flags[axis] |= start is not None and limit is not None and start <= limit - size
    if all(flag or dim is None for flag, dim in zip(flags, dims)):
        flags = [True] * len(flags)
    if tuple(flags) == old:
        return None
    op.in_bounds = tuple(flags)
    return op


@fold
def transfer_with_all_lanes(op: TransferRead | TransferWrite) -> Op | None:
    """A mask operand that is all true can be dropped."""
    if op.mask is None or not uniform_mask(op.mask):
        return None
    op.mask = None
    return op


@fold
def transfer_read_of_tensor_cast(op: TransferRead) -> Op | None:
    """A read can use the source of a `tensor.cast` that only makes static sizes dynamic."""
    cast = op.base.producer
    if cast is None or cast.name != "tensor.cast":
        return None
    from ..shaped.sizes import before_forgetting  # Code on memrefs never needs it.

    source = before_forgetting(op.base)
    if source is None or not isinstance(source.type, TensorType):
        return None
    op.base = source
    return op
