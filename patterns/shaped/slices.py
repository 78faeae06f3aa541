"""Constant offsets, sizes and strides move from operands into a slice or subview itself."""

from minimlir.dialects.shaped import Extraction, Slice, out_of_bounds
from minimlir.ir import (
    DYNAMIC,
    Index,
    MemRefType,
    Mixed,
    TensorType,
    Value,
    constant_int,
    has_constant_operand,
    static_parts,
)
from minimlir.rewrite import Rewriter, pattern

from .sizes import cast_to


def with_constants(items: Mixed, least: int = DYNAMIC + 1) -> tuple[Index, ...]:
    """The list with an integer for each constant that is at least `least`."""
    found = list(items)
    for position, number in enumerate(map(constant_int, items)):
        if number is not None and number >= least:
            found[position] = number
    return tuple(found)


def _sharper_strides(op: Slice) -> tuple[Index, ...]:
    """As in mlir-opt, a stride of 0 stays an operand of an insertion."""
    found = with_constants(op.strides)
    if isinstance(op, Extraction):
        return found
    return tuple([old if new == 0 else new for old, new in zip(op.strides, found)])


def sharper_window(op: Slice) -> tuple[Mixed, Mixed, Mixed] | None:
    """The offsets, sizes and strides, with integers in the first of these lists that holds constants.

    Constants that the verifier would refuse as integers stay operands: the op may never run.
    """
    if not has_constant_operand(op):
        return None
    offsets, sizes, strides = op.offsets, op.sizes, op.strides
    if (found := with_constants(offsets, 0)) != offsets:
        offsets = found
    elif (found := with_constants(sizes, 0)) != sizes:
        sizes = found
    elif (found := _sharper_strides(op)) != strides:
        strides = found
    else:
        return None
    return None if out_of_bounds(op.whole_type.shape, offsets, sizes, strides) else (offsets, sizes, strides)


def tensor_part(rw: Rewriter, op: Slice, sizes: Mixed) -> TensorType:
    """The type of the slice with these sizes. At full rank, mlir-opt gives it the encoding of the whole."""
    part, shape = op.part_type, static_parts([sizes[axis] for axis in op.kept_axes])
    whole = op.whole_type
    assert isinstance(part, TensorType) and isinstance(whole, TensorType)
    if not rw.keeps_metadata and len(shape) == whole.rank:
        return whole.with_shape(shape)
    return rw.with_shape(part, shape)


@pattern(benefit=2)
def slice_constant_arguments(op: Extraction, rw: Rewriter) -> Value | None:
    """An offset, a size or a stride that is a constant becomes static.

    The slice drops the same dimensions as before, and a cast restores the old type.
    """
    window = sharper_window(op)
    if window is None or (0 in window[2] and isinstance(op.whole_type, MemRefType)):
        return None
    is_buffer = isinstance(op.whole_type, MemRefType)
    part = op.part_type_for(*window) if is_buffer else tensor_part(rw, op, window[1])
    sharper = rw.insert(type(op)(op.source, *window, to=part))
    return cast_to(rw, sharper.result, op.result.type)
