"""Slices that do nothing, undo each other, or can know more about their sizes."""

from minimlir.dialects.shaped import Slice, out_of_bounds
from minimlir.dialects.tensor import ExtractSlice, InsertSlice, SliceInsertion
from minimlir.ir import Op, Value, all_equal, constant_int
from minimlir.rewrite import Rewriter, fold, pattern

from ..shaped.sizes import before_forgetting, cast_to
from ..shaped.slices import sharper_window, tensor_part


@fold
def slice_of_everything(op: ExtractSlice | InsertSlice) -> Value | None:
    """A slice with offsets of 0, strides of 1 and the static type of the whole tensor is that tensor."""
    if op.part_type is not op.whole_type or not op.whole_type.is_static:
        return None
    return op.source if all_equal(op.offsets, 0) and all_equal(op.strides, 1) else None


def _is_same_box(first: Slice, second: Slice) -> bool:
    return first.part_type is second.part_type and first.has_same_window(second)


@fold
def extract_slice_of_insert_slice(op: ExtractSlice) -> Value | None:
    """Extracting the slice that has just been inserted gives the inserted tensor."""
    insert = op.source.producer
    return insert.source if isinstance(insert, InsertSlice) and _is_same_box(insert, op) else None


@fold
def insert_slice_overwrites(op: InsertSlice) -> Op | None:
    """An insertion overwrites all of an earlier one with the same offsets, sizes and strides."""
    match op.dest.producer:
        case InsertSlice(dest=dest) as earlier if _is_same_box(earlier, op):
            op.dest = dest
            return op
    return None


@fold
def insert_slice_of_extract_slice(op: InsertSlice) -> Value | None:
    """Inserting a slice back where it was extracted changes nothing."""
    match op.source.producer:
        case ExtractSlice(source=whole) as extract if whole is op.dest and extract.has_same_window(op):
            return whole
    return None


@fold
def insert_slice_of_nothing(op: InsertSlice) -> Value | None:
    """Inserting a slice with a size of 0 changes nothing."""
    return op.dest if 0 in map(constant_int, op.sizes) else None


def _has_constant_index(op: Slice) -> bool:
    """Such constants are there because they are out of bounds, or are about to become integers."""
    return any(constant_int(value) is not None for value in op.operands)


@pattern
def extract_slice_of_cast(op: ExtractSlice, rw: Rewriter) -> Op | None:
    """A slice can read the source of a `tensor.cast` that only makes static sizes dynamic."""
    source = before_forgetting(op.source)
    if (
        source is None
        or _has_constant_index(op)
        or out_of_bounds(source.type.shape, op.offsets, op.sizes, op.strides)
    ):
        return None
    return ExtractSlice(source, op.offsets, op.sizes, op.strides, to=op.result.type)


@pattern
def insert_slice_constant_arguments(op: SliceInsertion, rw: Rewriter) -> Op | None:
    """An offset, a size or a stride that is a constant becomes static, and the source is cast to the new
    sizes.
    """
    window = sharper_window(op)
    if window is None:
        return None
    parent = op.parent_op
    if parent is not None and not isinstance(op, InsertSlice):
        rw.insert_before(parent)  # It may hold nothing but insertions.
    source = cast_to(rw, op.source, tensor_part(rw, op, window[1]))
    rw.insert_before(op)
    return type(op)(source, op.dest, *window)


@pattern
def insert_slice_of_cast(op: SliceInsertion, rw: Rewriter) -> Op | Value | None:
    """An insertion can use the sources of casts that only make static sizes dynamic.

    It takes its sizes from the inserted tensor, and a cast restores the old type.
    """
    source, dest = before_forgetting(op.source) or op.source, before_forgetting(op.dest) or op.dest
    if (source is op.source and dest is op.dest) or _has_constant_index(op):
        return None
    # As in mlir-opt, only the sizes ahead of the first dynamic one may be new.
    shape = source.type.shape
    leading = shape.index(None) if None in shape else len(shape)
    if shape[leading:] != op.part_type.shape[leading:]:
        return None
    sizes = list(op.sizes)
    for axis, size in zip(op.kept_axes[:leading], shape):
        assert size is not None
        sizes[axis] = size
    if out_of_bounds(dest.type.shape, op.offsets, sizes, op.strides):
        return None
    sharper = rw.insert(type(op)(source, dest, op.offsets, sizes, op.strides))
    return cast_to(rw, sharper.results[0], op.dest.type) if sharper.results else sharper
