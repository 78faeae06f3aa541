"""Transfers and insertions that go through a slice of a tensor."""

from minimlir.dialects import arith, tensor, vector
from minimlir.dialects.shaped import Slice
from minimlir.ir import AffineMap, Index, Op, Value, all_equal, constant_int
from minimlir.rewrite import Rewriter, pattern

from ..fold_memref_alias_ops.indices import redirected
from ..fold_memref_alias_ops.masked_indices import may_overflow
from ..shaped.windows import kept_sizes, shifted


@pattern
def transfer_read_of_extract_slice(op: vector.TransferRead, rw: Rewriter) -> Op | None:
    """An in-bounds read of a slice with unit strides reads its source, at indices moved by the offsets."""
    part = op.base.producer
    if not isinstance(part, tensor.ExtractSlice) or not _stays_inside(op, part):
        return None
    if isinstance(op.parent_op, vector.Mask):
        rw.insert_before(op.parent_op)  # It holds one op only.
    op.indices, op.permutation_map = _in_whole(rw, op, part)
    op.base = part.source
    return redirected(rw, op)


@pattern
def insert_slice_of_whole_write(op: tensor.InsertSlice, rw: Rewriter) -> Op | None:
    """A write that fills all of an inserted tensor can go straight into the destination."""
    write = op.source.producer
    if not isinstance(write, vector.TransferWrite) or not _stays_inside(write, op):
        return None
    if write.value.type.shape != op.source.type.shape or not _fills_base(write):
        return None
    indices, map = _in_whole(rw, write, op)
    return vector.TransferWrite(
        value=write.value, base=op.dest, indices=indices, permutation_map=map, in_bounds=write.in_bounds
    )


@pattern
def insert_slice_of_insert_slice(op: tensor.SliceInsertion, rw: Rewriter) -> Op | None:
    """If an insertion replaces all of a tensor that is then inserted, its source can go in instead."""
    inner = op.source.producer
    if not isinstance(inner, tensor.InsertSlice) or not all_equal([*op.strides, *inner.strides], 1):
        return None
    if kept_sizes(op) != list(inner.sizes):
        return None
    if not op.results and op.parent_op is not None:
        rw.insert_before(op.parent_op)  # A parallel insertion stands among others of its kind only.
    offsets: list[Index] = [_as_index(rw.value(offset)) for offset in shifted(rw, op, inner.offsets)]
    op.source, op.offsets = inner.source, offsets
    return redirected(rw, op)


def _as_index(value: Value) -> Index:
    number = constant_int(value)
    return value if number is None else number


def _stays_inside(transfer: vector.Transfer, part: Slice) -> bool:
    return all(transfer.in_bounds) and transfer.mask is None and all_equal(part.strides, 1)


def _fills_base(write: vector.TransferWrite) -> bool:
    """Whether each axis of the base is as long as the axis of the vector that runs along it."""
    lengths = dict(zip(write.permutation_map.dim_positions, write.value.type.shape))
    return all(lengths.get(axis) == size for axis, size in enumerate(write.base.type.shape))


def _in_whole(rw: Rewriter, transfer: vector.Transfer, part: Slice) -> tuple[list[Value], AffineMap]:
    """The indices and the map of a transfer on the part, for one on the whole."""
    map = transfer.permutation_map.compose(AffineMap.selecting(part.whole_type.rank, part.kept_axes))
    if not may_overflow(transfer, part):
        return [rw.value(index) for index in shifted(rw, part, transfer.indices)], map
    by_axis: dict[int, Index] = dict(zip(part.kept_axes, transfer.indices))
    pairs = [(by_axis.get(axis, 0), offset) for axis, offset in enumerate(part.offsets)]
    return [rw.folded(arith.AddI(rw.value(index), rw.value(offset))) for index, offset in pairs], map
