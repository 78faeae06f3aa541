"""Tensor ops on the results of structured ops. The linalg dialect is imported only once one of them is met.

mlir-opt tries these before the patterns of the tensor dialect itself, hence the benefit.
"""

from typing import TYPE_CHECKING, cast

from minimlir.dialects.shaped import keeps_static_sizes
from minimlir.dialects.tensor import (
    Cast,
    CollapseShape,
    Concat,
    Dim,
    Empty,
    ExpandShape,
    Extract,
    ExtractSlice,
    InsertSlice,
    Pad,
)
from minimlir.ir import (
    NO_ATTRIBUTES,
    Index,
    LoopLikeOpInterface,
    Op,
    Value,
    constant_int,
    dynamic_parts,
    static_parts,
)
from minimlir.ir.affine import dim, symbol
from minimlir.rewrite import EXTRAS, Rewriter, pattern

from ..shaped.sizes import cast_to, dim_of
from ..shaped.windows import are_apart, kept_sizes

if TYPE_CHECKING:
    from minimlir.dialects.linalg import Fill

_MAX_INSERTIONS = 256
"""Each insertion of a chain looks back along it, which must not take quadratic time."""


def _fill_of(tensor: Value) -> "Fill | None":
    producer = tensor.producer
    return cast("Fill", producer) if producer is not None and producer.name == "linalg.fill" else None


@pattern(benefit=2)
def cast_of_structured(op: Cast, rw: Rewriter) -> Value | None:
    """A cast of a linalg op's result to more static sizes moves onto the op's init.

    The cast must be in the same block, or it might not run.
    """
    producer, type = op.source.producer, op.result.type
    if producer is None or producer.info.dialect != "linalg" or producer.parent_block is not op.parent_block:
        return None
    from minimlir.dialects.linalg import Structured

    from ..linalg.retyping import nearest_valid, retyped, under_old_types

    if not isinstance(producer, Structured) or not keeps_static_sizes(op.source.type, type):
        return None
    position, number = producer.init_positions[op.source.index], op.source.index
    operands = list(producer.operands)
    types = nearest_valid(
        producer, [type if at == position else each.type for at, each in enumerate(operands)]
    )
    if types is None:
        return None
    rw.insert_before(producer)
    operands[position] = cast_to(rw, operands[position], type)
    twin = retyped(producer, rw, operands, types)
    rw.replace(producer, under_old_types(rw, twin, producer))
    rw.insert_before(op)
    return cast_to(rw, twin.results[number], type)


@pattern(benefit=2)
def extract_of_fill(op: Extract, rw: Rewriter) -> Value | None:
    """Every element of a `linalg.fill` is the value that was filled in."""
    fill = _fill_of(op.operands[0])
    return None if fill is None else fill.value


@pattern(benefit=2)
def regroup_of_fill(op: CollapseShape | ExpandShape, rw: Rewriter) -> Op | None:
    """A reshape of a filled tensor is a fill of the reshaped destination."""
    fill = _fill_of(op.source)
    if fill is None:
        return None
    dest = op.rebuilt(source=fill.dest)
    dest.attributes = NO_ATTRIBUTES  # As in mlir-opt.
    return fill.of(fill.value, rw.insert(dest).result)


@pattern(benefit=2)
def concat_of_fills(op: Concat, rw: Rewriter) -> Op | None:
    """A concatenation of tensors that are filled with the same value is a fill of the concatenated
    destinations.
    """
    fills = [fill for part in op.inputs if (fill := _fill_of(part)) is not None]
    if len(fills) < len(op.operands) or len({fill.value.constant or fill.value for fill in fills}) > 1:
        return None
    dest = rw.insert(Concat(op.dim, [fill.dest for fill in fills], to=op.result.type))
    return fills[0].of(fills[0].value, dest.result)


@pattern(benefit=2)
def pad_of_fill(op: Pad, rw: Rewriter) -> Value | None:
    """Padding a filled tensor with the same value gives a larger filled tensor."""
    fill, type = _fill_of(op.source), op.result.type
    if fill is None or fill.value is not op.padding_value:
        return None
    from ..affine.compose import apply

    sizes: list[Index] = [
        apply(rw, dim(0) + dim(1) + dim(2), [dim_of(rw, op.source, axis), op.low[axis], op.high[axis]])
        if size is None
        else size
        for axis, size in enumerate(type.shape)
    ]
    empty = rw.insert(Empty(dynamic_parts(sizes), to=rw.with_shape(type, static_parts(sizes))))
    return cast_to(rw, rw.insert(fill.of(fill.value, empty.result)).results[0], type)


@pattern(benefit=2)
def insert_of_pad_into_fill(op: InsertSlice, rw: Rewriter) -> Op | None:
    """If a padded tensor is inserted where the destination is already filled with the padding value, only the
    source of the pad needs to be inserted.
    """
    pad = op.source.producer
    if not isinstance(pad, Pad) or op.dropped_axes:
        return None
    fill = _fill_of(_last_writer(op))
    if fill is None or fill.value is not pad.padding_value:
        return None
    if any((constant_int(amount) or 0) < 0 for amount in (*pad.low, *pad.high)):
        return None
    from ..affine.compose import apply

    offsets = [
        apply(rw, symbol(0) * symbol(1) + symbol(2), parts) for parts in zip(pad.low, op.strides, op.offsets)
    ]
    sizes: list[Index] = [
        rw.insert(Dim(pad.source, rw.value(axis))).result if size is None else size
        for axis, size in enumerate(pad.source.type.shape)
    ]
    return InsertSlice(pad.source, op.dest, offsets, sizes, op.strides)


def _last_writer(op: InsertSlice) -> Value:
    """The destination, less the insertions that lie elsewhere."""
    dest = op.dest
    for _ in range(_MAX_INSERTIONS):
        earlier = dest.producer
        if not isinstance(earlier, InsertSlice) or earlier.dropped_axes or not are_apart(earlier, op):
            break
        dest = earlier.dest
    return dest


@pattern(labels=[EXTRAS], benefit=0)
def slice_of_fill(op: ExtractSlice, rw: Rewriter) -> Op | None:
    """If a slice is all that is used of a filled tensor, only the slice is filled.

    The fill does not move into a loop, where it might run more often.
    """
    fill = _fill_of(op.source)
    if fill is None or not op.source.has_one_use:
        return None
    around = op.parent_op
    while around is not None and around is not fill.parent_op:
        if isinstance(around, LoopLikeOpInterface):
            return None
        around = around.parent_op
    if isinstance(fill.dest.producer, Empty):
        dest: Op = Empty(dynamic_parts(kept_sizes(op)), to=op.result.type)
    else:
        dest = op.rebuilt(source=fill.dest)
    return fill.of(fill.value, rw.insert(dest).results[0])
