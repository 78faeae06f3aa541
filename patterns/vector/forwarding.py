"""Transfers on tensors that meet each other: a read of what was written, or a write of what is there.

The file sorts before `in_bounds` and `memory`, whose folds must come after these.
"""

from collections.abc import Iterator
from typing import Final

from minimlir.dialects.vector import (
    UNIT_AXIS,
    Axis,
    Broadcast,
    Transfer,
    TransferRead,
    TransferWrite,
    Transpose,
)
from minimlir.ir import TensorType, Value, VectorType, constant_int, element_type, same_index, splat_scalar
from minimlir.rewrite import DONE, Outcome, Rewriter, fold, pattern

_LOOK_BACK: Final = 128
"""How many writes to other places a transfer looks past, which keeps a long chain of them linear."""


@fold
def transfer_read_of_write(op: TransferRead) -> Value | None:
    """A read of exactly the elements that a write put into a tensor gives the written vector."""
    if not isinstance(op.base.producer, TransferWrite):
        return None
    outer = op.masking_op
    # Only a passthru, in the order of the vector's axes, can still fill the lanes that are masked off.
    if outer is not None and (outer.passthru is None or not op.permutation_map.is_minor_identity):
        return None
    for write in _earlier_writes(op):
        if all(write.in_bounds) and _same_lanes(op, write) and _masks_hide_nothing(op, write):
            return write.value
    return None


@fold
def transfer_of_whole_tensor(op: TransferWrite) -> Value | None:
    """Writing a read of all of one tensor over all of another gives the first tensor."""
    read = op.value.producer
    if not isinstance(read, TransferRead) or read.base.type is not op.base.type:
        return None
    if not _spans_tensor(read) or not _spans_tensor(op):
        return None
    # Where the two tensors are one, a lane that the write skips is right already.
    if read.base is op.base and read.mask in (None, op.mask):
        return read.base
    return read.base if _is_unconditional(read) and _is_unconditional(op) else None


@fold
def transfer_write_of_read(op: TransferWrite) -> Value | None:
    """Writing elements back to where they were read leaves a tensor as it is."""
    match op.value.producer:
        case TransferRead(base=base, mask=None) as read if base is op.base and op.results and op.mask is None:
            return base if _same_lanes(read, op) else None
    return None


@pattern
def transfer_read_of_permuted_write(op: TransferRead, rw: Rewriter) -> Transpose | None:
    """A read of the elements that were just written, under another permutation map, is a broadcast and a
    transpose of the written vector.
    """
    write = op.base.producer
    if not isinstance(write, TransferWrite) or not _is_unconditional(op) or not _is_unconditional(write):
        return None
    written, wanted = write.value.type, op.result.type
    if written.element is not wanted.element or isinstance(op.base.type.element, VectorType):
        return None
    if not all(map(same_index, op.indices, write.indices)) or extents(op) != extents(write):
        return None
    read_dims, written_dims = op.permutation_map.dim_positions, write.permutation_map.dim_positions
    if not set(written_dims) <= set(read_dims):
        return None
    order = [axis for axis, dim in enumerate(read_dims) if dim not in written_dims]
    order += [read_dims.index(dim) for dim in written_dims]
    repeated = rw.insert(Broadcast(write.value, to=wanted.with_axes([wanted.axes[axis] for axis in order])))
    return Transpose(repeated.result, tuple([order.index(axis) for axis in range(wanted.rank)]))


@pattern
def transfer_write_to_tensor_cast(op: TransferWrite, rw: Rewriter) -> Outcome:
    """A `tensor.cast` that only makes static sizes dynamic moves from the destination of a write to its
    result.
    """
    cast = op.base.producer
    # The region of a mask has no room for the cast.
    if cast is None or cast.name != "tensor.cast" or op.masking_op is not None:
        return None
    from ..tensor.absorb import absorb_casts  # Code on memrefs never needs it.

    return absorb_casts(op, rw)


@pattern
def overwritten_transfer_write(op: TransferWrite, rw: Rewriter) -> Outcome:
    """A write to a tensor can skip an earlier one whose elements it all replaces."""
    if not isinstance(op.base.producer, TransferWrite) or op.masking_op is not None:
        return None
    later = op
    for write in _earlier_writes(op):
        if write.mask is op.mask and _same_lanes(op, write):
            later.base = write.base
            rw.changed(later)
            return DONE
        # Another user of the tensor in between would miss what is skipped.
        if not write.results[0].has_one_use:
            break
        later = write
    return None


def _earlier_writes(op: Transfer) -> Iterator[TransferWrite]:
    """The writes that made the tensor, latest first, up to one that may touch the elements of `op`."""
    if _reinterprets(op):
        return
    type, spans = op.vector.type, _known_spans(op)
    write = op.base.producer
    for _ in range(_LOOK_BACK):
        if not isinstance(write, TransferWrite):
            return
        yield write
        if write.operands[0].type is not type or not _misses(write, spans):
            return
        write = write.operands[1].producer


def _reinterprets(op: Transfer) -> bool:
    """Whether the vector has other elements than the base, so that its shape does not tell its reach."""
    return op.vector.type.element is not element_type(op.base.type.element)


def extents(op: Transfer) -> list[Axis]:
    """How far a transfer reaches along each axis of its base."""
    along = dict(zip(op.permutation_map.dim_positions, op.vector.type.axes))
    return [along.get(axis, UNIT_AXIS) for axis in range(op.base.type.rank)]


def _known_spans(op: Transfer) -> dict[int, tuple[int, int | None]]:
    """For each axis with a constant index, where a transfer starts and, unless it is scalable, ends."""
    return {
        axis: (start, None if is_scalable else start + size)
        for axis, (start, (size, is_scalable)) in enumerate(zip(map(constant_int, op.indices), extents(op)))
        if start is not None
    }


def _misses(write: TransferWrite, spans: dict[int, tuple[int, int | None]]) -> bool:
    for axis, (start, end) in _known_spans(write).items():
        if axis in spans:
            other_start, other_end = spans[axis]
            if (end is not None and end <= other_start) or (other_end is not None and other_end <= start):
                return True
    return False


def _same_lanes(first: Transfer, second: Transfer) -> bool:
    """Whether each lane of the two stands for the same position."""
    return (
        all(map(same_index, first.indices, second.indices))
        and first.permutation_map is second.permutation_map
        and first.vector.type is second.vector.type
    )


def _masks_hide_nothing(read: TransferRead, write: TransferWrite) -> bool:
    if read.mask is None:
        return write.mask is None
    # A lane that is masked off holds the padding, which may be just what every lane of the write holds.
    padding = read.padding.constant
    return write.mask in (None, read.mask) and padding is not None and padding is splat_scalar(write.value)


def _is_unconditional(op: Transfer) -> bool:
    return op.mask is None and op.masking_op is None and all(op.in_bounds)


def _spans_tensor(op: Transfer) -> bool:
    base, vector = op.base.type, op.vector.type
    return (
        isinstance(base, TensorType)
        and base.rank > 0
        and base.shape == vector.shape
        and base.element is vector.element
        and op.permutation_map.is_identity
        and all(op.in_bounds)
        and all(constant_int(index) == 0 for index in op.indices)
    )
