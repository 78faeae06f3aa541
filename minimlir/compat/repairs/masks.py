"""The mask of a transfer had its axes in the order of the vector. Now they are in that of the base."""

from minimlir.compat.forms import put_before
from minimlir.compat.record import Record
from minimlir.dialects import vector
from minimlir.dialects.vector.transfers import Transfer
from minimlir.ir import I1, Operation, Value, VectorType
from minimlir.syntax.draft import UNRESOLVED

_UNTIL = 15


def permuted_mask(op: Operation) -> Value | None:
    """The mask of a transfer for which the two orders differ."""
    if isinstance(op, Transfer) and _base_axes(op) != sorted(_base_axes(op)):
        return op.mask
    return None


def _base_axes(op: Transfer) -> list[int]:
    return [axis for axis in op.permutation_map.dim_positions if axis is not None]


def reorder_mask(op: Transfer, record: Record) -> None:
    mask, axes = permuted_mask(op), _base_axes(op)
    if mask is None or not isinstance(op.vector.type, VectorType):
        return
    is_older, whole = record.release <= _UNTIL, op.vector.type
    moved = [each for each, axis in zip(whole.axes, op.permutation_map.dim_positions) if axis is not None]
    older_type = whole.with_axes(moved).with_element(I1)
    if mask.type is UNRESOLVED:  # An opaque op defines it.
        mask.type = older_type if is_older else op.mask_type
    if is_older and mask.type is older_type:
        record.note("a mask in the order of its vector", "vector.transpose", _UNTIL, op.origin_offset)
        order = tuple(sorted(range(len(axes)), key=axes.__getitem__))
        op.mask = put_before(op, vector.Transpose(mask, order, to=op.mask_type)).result
