"""A slice is taken from where its elements came from."""

from itertools import product
from typing import Final

from minimlir.dialects.shaped import dropped_axes, out_of_bounds
from minimlir.dialects.tensor import Extract, ExtractSlice, InsertSlice, SliceInsertion, Splat
from minimlir.ir import (
    DenseAttr,
    FloatAttr,
    Index,
    IntegerAttr,
    Operation,
    Value,
    constant_int,
    constant_ints,
    dynamic_parts,
    same_index,
    splat_scalar,
    static_parts,
)
from minimlir.rewrite import EXTRAS, Rewriter, fold, pattern

from ..shaped.sizes import row_major_position
from ..shaped.windows import are_apart, composed_window, kept_sizes

MAX_SKIPPED_INSERTS: Final = 128
"""How many insertions elsewhere a slice looks past in one step."""

MAX_COPIED_ELEMENTS: Final = 256
"""A larger slice of a constant stays a slice, as it would be stored twice."""

# These wait until the constants among the offsets, sizes and strides have become integers.
later_pattern = pattern(labels=[EXTRAS], benefit=0)


@fold(labels=[EXTRAS])
def extract_of_tensor_splat(op: Extract) -> Value | None:
    """Every element of a splat is its input."""
    match op.tensor.producer:
        case Splat(input=element):
            return element
    return None


@later_pattern
def slice_of_splat(op: ExtractSlice, rw: Rewriter) -> Operation | None:
    """A slice of a splat is a smaller splat."""
    element = splat_element(rw, op.source)
    return None if element is None else Splat(element, dynamic_parts(kept_sizes(op)), to=op.result.type)


def splat_element(rw: Rewriter, tensor: Value) -> Value | None:
    """The value of all elements of a `tensor.splat` or a splat constant. For the latter it is a new op."""
    if isinstance(tensor.producer, Splat):
        return tensor.producer.input
    scalar = splat_scalar(tensor)
    is_number = isinstance(scalar, (IntegerAttr, FloatAttr)) and not getattr(scalar.type, "sign", "")
    return rw.constant(scalar) if scalar is not None and is_number else None


@later_pattern
def slice_of_constant_tensor(op: ExtractSlice, rw: Rewriter) -> DenseAttr | None:
    """A small slice of a constant is a constant."""
    whole, type = op.source.constant, op.result.type
    if not isinstance(whole, DenseAttr) or len(op.operands) > 1 or type.element_count > MAX_COPIED_ELEMENTS:
        return None
    offsets, sizes, strides = [constant_ints(each) or [] for each in (op.offsets, op.sizes, op.strides)]
    axes = [[start + at * step for at in range(size)] for start, size, step in zip(offsets, sizes, strides)]
    positions = [row_major_position(whole.type.static_shape, indices) for indices in product(*axes)]
    elements = [whole.element(position) for position in positions if position is not None]
    return DenseAttr.of_attributes(type, elements) if 0 < len(elements) == len(positions) else None


@later_pattern
def slice_of_slice(op: ExtractSlice, rw: Rewriter) -> Operation | None:
    """A slice of a slice that nothing else uses is one slice of the first source."""
    inner = op.source.producer
    if not isinstance(inner, ExtractSlice) or inner.parent_block is not op.parent_block:
        return None
    if not op.source.has_one_use:
        return None
    return ExtractSlice(inner.source, *composed_window(rw, inner, op), to=op.result.type)


@later_pattern
def slice_beside_insert_slice(op: ExtractSlice, rw: Rewriter) -> Operation | None:
    """A slice that an insertion does not touch comes from the destination of that insertion."""
    source = op.source
    for _ in range(MAX_SKIPPED_INSERTS):
        insert = source.producer
        # A slice that is updated and put back stays paired with its insertion, for bufferization's sake.
        if not isinstance(insert, InsertSlice) or _is_updated(source) or not are_apart(insert, op):
            break
        source = insert.dest
    if source is op.source:
        return None
    op.source = source
    return op


def _is_updated(tensor: Value) -> bool:
    """Whether the newest uses of the tensor include one as a destination."""
    use = tensor.first_use
    for _ in range(4):
        if use is None:
            break
        if isinstance(use.op, SliceInsertion) and use.op.dest is tensor:
            return True
        use = use.next
    return False


@later_pattern
def slice_within_insert_slice(op: ExtractSlice, rw: Rewriter) -> Operation | None:
    """A slice that lies within an inserted slice is a slice of the inserted tensor."""
    insert = op.source.producer
    if not isinstance(insert, InsertSlice):
        return None
    places = [_place_within(insert, op, axis) for axis in range(op.whole_type.rank)]
    kept = [(place, op.sizes[axis]) for axis in insert.kept_axes if (place := places[axis]) is not None]
    if None in places or any(op.sizes[axis] != 1 for axis in insert.dropped_axes):
        return None
    offsets, strides = [place[0] for place, _ in kept], [place[1] for place, _ in kept]
    sizes, source = [size for _, size in kept], insert.source
    # The result may keep a unit axis that the inserted tensor does not have.
    if dropped_axes(static_parts(sizes), op.result.type.shape) is None:
        return None
    if out_of_bounds(source.type.shape, offsets, sizes, strides):
        return None
    return ExtractSlice(source, offsets, sizes, strides, to=op.result.type)


def _place_within(insert: InsertSlice, op: ExtractSlice, axis: int) -> tuple[Index, Index] | None:
    """The offset and the stride of the slice in the inserted tensor, if it lies within that on this axis."""
    start, length, step = insert.offsets[axis], insert.sizes[axis], insert.strides[axis]
    offset, size, stride = op.offsets[axis], op.sizes[axis], op.strides[axis]
    if constant_int(start) == 0 and constant_int(step) == 1 and length == insert.whole_type.shape[axis]:
        return offset, stride
    if same_index(start, offset) and same_index(length, size) and (size == 1 or same_index(step, stride)):
        return 0, 1
    numbers = constant_ints([*([0, 0] if start is offset else [start, offset]), length, step, size, stride])
    return None if numbers is None else _constant_place(*numbers)


def _constant_place(
    start: int, offset: int, length: int, step: int, size: int, stride: int
) -> tuple[int, int] | None:
    first, stride = offset - start, stride if size > 1 else step
    if min(step, size, stride) < 1 or first % step or stride % step:
        return None
    return (first // step, stride // step) if 0 <= first < length * step - (size - 1) * stride else None
