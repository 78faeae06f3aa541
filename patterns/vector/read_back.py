"""A read of the elements that were just written to a tensor, where the two transfers are not alike."""

from minimlir.dialects import arith
from minimlir.dialects.vector import (
    UNIT_AXIS,
    Broadcast,
    ConstantMask,
    CreateMask,
    Mask,
    ShapeCast,
    Transfer,
    TransferRead,
    TransferWrite,
    Transpose,
)
from minimlir.ir import I1, Value, VectorType, same_index
from minimlir.rewrite import DONE, EXTRAS, Outcome, Rewriter, pattern

from .forwarding import extents


@pattern(labels=[EXTRAS], benefit=0)
def read_back_written_vector(op: TransferRead, rw: Rewriter) -> Outcome:
    """A read of the elements that were just written gives the written vector.

    The two may differ in their unit axes, and in the order of the others. If the write has a mask, the read
    must have the same one. The lanes that the read masks off hold its padding.
    """
    write = op.base.producer
    if isinstance(write, Mask):
        write = write.masked_op
    if not isinstance(write, TransferWrite) or not _reach_same_elements(op, write):
        return None
    masks, outer, type = _masks(op), op.masking_op, op.result.type
    if len(masks) > 1 or (masks and not _long_dims(op)):
        return None
    if not all(masks and _is_same_mask(masks[0], mask) for mask in _masks(write)):
        return None
    if outer is not None:
        rw.insert_before(outer)
    value = _arranged(rw, write.value, _long_dims(write), op, type)
    if masks:
        lanes = _arranged(rw, masks[0], sorted(_long_dims(op)), op, type.with_element(I1))
        rest = None if outer is None else outer.passthru
        value = rw.folded(arith.Select(lanes, value, rest or rw.folded(Broadcast(op.padding, to=type))))
    rw.replace(outer or op, [value])
    return DONE


def _reach_same_elements(read: TransferRead, write: TransferWrite) -> bool:
    """Whether both cover one box, and at least one of them promises that it is in bounds."""
    element = read.base.type.element
    if read.result.type.element is not element or write.value.type.element is not element:
        return False
    if not all(map(same_index, read.indices, write.indices)) or extents(read) != extents(write):
        return False
    return _stays_inside(read) or _stays_inside(write)


def _stays_inside(op: Transfer) -> bool:
    return all(is_safe or dim is None for dim, is_safe in zip(op.permutation_map.dim_positions, op.in_bounds))


def _masks(op: Transfer) -> list[Value]:
    outer = op.masking_op
    return [mask for mask in (op.mask, None if outer is None else outer.mask) if mask is not None]


def _is_same_mask(first: Value, second: Value) -> bool:
    """The vectorizer makes a mask anew for each op, and only `--cse` merges them."""
    match first.producer, second.producer:
        case ((CreateMask() | ConstantMask() as one), (CreateMask() | ConstantMask() as other)):
            is_alike = one.info is other.info and first.type is second.type
            return is_alike and all(map(same_index, one.bounds, other.bounds))
    return first is second


def _long_dims(op: Transfer) -> list[int]:
    """The axes of the base along which the vector has more than one element, in the vector's order."""
    pairs = zip(op.permutation_map.dim_positions, op.vector.type.axes)
    return [dim for dim, axis in pairs if dim is not None and axis != UNIT_AXIS]


def _arranged(rw: Rewriter, vector: Value, dims: list[int], read: TransferRead, type: VectorType) -> Value:
    """`vector`, whose long axes run along these axes of the base, laid out as the result of `read` is."""
    read_dims = read.permutation_map.dim_positions
    order = [axis for axis, dim in enumerate(read_dims) if dim not in dims] + list(map(read_dims.index, dims))
    if read_dims.count(None) == 0 and dims == _long_dims(read):
        return rw.folded(ShapeCast(vector, to=type))
    axes = [type.axes[axis] for axis in order]
    squeezed = rw.folded(ShapeCast(vector, to=type.with_axes(axes[len(axes) - len(dims) :])))
    repeated = rw.folded(Broadcast(squeezed, to=type.with_axes(axes)))
    return rw.folded(Transpose(repeated, tuple(map(order.index, range(type.rank)))))
