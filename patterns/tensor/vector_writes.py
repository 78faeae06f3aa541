"""Slices of a tensor that a `vector.transfer_write` has filled."""

from minimlir.dialects.tensor import ExtractSlice, InsertSlice
from minimlir.ir import constant_int, same_index
from minimlir.rewrite import Rewriter, pattern


@pattern
def insert_slice_of_transfer_write(op: InsertSlice, rw: Rewriter) -> InsertSlice | None:
    """If a vector is written over a whole tensor, and a leading slice of that is inserted elsewhere, the
    vector is written straight into that slice of the destination.
    """
    corner = op.source.producer
    if not isinstance(corner, ExtractSlice) or not corner.result.has_one_use:
        return None
    write = corner.source.producer
    if write is None or write.name != "vector.transfer_write" or not corner.source.has_one_use:
        return None
    from minimlir.dialects.vector import TransferWrite  # Already loaded, as one of its ops is here.

    assert isinstance(write, TransferWrite)
    filled, dims = corner.source.type, write.permutation_map.dim_positions
    if write.mask is not None or not filled.rank == len(dims) == op.source.type.rank == op.dest.type.rank:
        return None
    if write.value.type.shape != tuple([filled.shape[dim] for dim in dims if dim is not None]):
        return None
    if any(constant_int(start) != 0 for start in (*write.indices, *corner.offsets)):
        return None
    if any(constant_int(stride) != 1 for stride in (*op.strides, *corner.strides)):
        return None
    if not all(map(same_index, op.sizes, corner.sizes)):
        return None
    place = rw.insert(ExtractSlice(op.dest, op.offsets, op.sizes, op.strides, to=op.source.type))
    moved = TransferWrite(
        write.value, place.result, write.indices, write.permutation_map, (False,) * len(dims)
    )
    op.source = rw.insert(moved).results[0]
    return op
