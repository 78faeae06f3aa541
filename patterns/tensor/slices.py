"""Slices that do nothing, undo each other, or can know more about their sizes."""

from minimlir.dialects.shaped import Slice, out_of_bounds
from minimlir.dialects.tensor import ExtractSlice, InsertSlice, SliceInsertion
from minimlir.ir import Op, Value, constant_int
from minimlir.rewrite import Rewriter, fold, pattern

from ..shaped.sizes import before_forgetting, cast_to
from ..shaped.slices import sharper_window, tensor_part


@fold
def slice_of_everything(op: ExtractSlice | InsertSlice) -> Value | None:
    """A box that starts at 0, takes each element and has the static type of the whole is the whole."""
    if op.part_type is not op.whole_type or not op.whole_type.is_static:
        return None
    is_whole = all(constant_int(o) == 0 for o in op.offsets) and all(constant_int(s) == 1 for s in op.strides)
    return op.source if is_whole else None


def _is_same_box(first: Slice, second: Slice) -> bool:
    return first.part_type is second.part_type and first.has_same_window(second)


@fold
def extract_slice_of_insert_slice(op: ExtractSlice) -> Value | None:
    """This box has just been put there."""
    insert = op.source.producer
    return insert.source if isinstance(insert, InsertSlice) and _is_same_box(insert, op) else None


@fold
def insert_slice_overwrites(op: InsertSlice) -> Op | None:
    """Nothing is left of an earlier insertion into the same box."""
    earlier = op.dest.producer
    if not isinstance(earlier, InsertSlice) or not _is_same_box(earlier, op):
        return None
    op.dest = earlier.dest
    return op


@fold
def insert_slice_of_extract_slice(op: InsertSlice) -> Value | None:
    """A box goes back to where it came from."""
    extract = op.source.producer
    is_undone = (
        isinstance(extract, ExtractSlice) and extract.source is op.dest and extract.has_same_window(op)
    )
    return op.dest if is_undone else None


@fold
def insert_slice_of_nothing(op: InsertSlice) -> Value | None:
    """A box with a size of 0 has no element."""
    return op.dest if 0 in map(constant_int, op.sizes) else None


def _has_constant_index(op: Slice) -> bool:
    """Such constants are there because they are out of bounds, or are about to become integers."""
    return any(constant_int(value) is not None for value in op.operands)


@pattern
def extract_slice_of_cast(op: ExtractSlice, rw: Rewriter) -> Op | None:
    """A cast that only forgets sizes changes no element of the box."""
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
    """Constants can be integers, once the source is cast to the sizes that they tell."""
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
    """Casts that only forget sizes can come after the insertion, whose sizes are those of its source."""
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
