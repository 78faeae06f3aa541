"""The size of an axis, asked of the operand that decides it."""

from functools import partial

from minimlir.dialects.shaped import DestinationStyle
from minimlir.dialects.tensor import Cast, Dim, Empty, Extract, Generate, Reshape
from minimlir.ir import INDEX, Index, Op, RegionBranchOpInterface, TensorType, Value, carried_value
from minimlir.rewrite import EXTRAS, Rewriter, fold, pattern

from ..shaped.chains import LONG_CHAIN, chain_up_to, links_after
from ..shaped.dims import asked_axis
from ..shaped.sizes import as_index


@fold
def dim_of_generate(op: Dim) -> Index | None:
    """Each dynamic size of a generated tensor is an operand."""
    match op.source.producer:
        case Generate(sizes=sizes) if (axis := asked_axis(op)) is not None:
            return sizes[axis]
    return None


@pattern
def dim_of_empty(op: Dim, rw: Rewriter) -> Index | None:
    """Each dynamic size of an empty tensor is an operand."""
    match op.source.producer:
        case Empty(sizes=sizes) if (axis := asked_axis(op)) is not None:
            return sizes[axis]
    return None


@pattern
def any_dim_of_tensor_cast(op: Dim, rw: Rewriter) -> Op | None:
    """A cast changes no size, even where the axis or the rank is unknown."""
    cast = op.source.producer
    if not isinstance(cast, Cast):
        return None
    type = cast.source.type
    return None if isinstance(type, TensorType) and type.rank == 0 else Dim(cast.source, op.index)


@pattern
def dim_of_destination_style(op: Dim, rw: Rewriter) -> Op | None:
    """The result of a destination-style op has the sizes of its init."""
    start, *links = chain_up_to(op.source, _updated_tensor)
    if not links:
        return None
    if len(links) >= LONG_CHAIN:
        for link in links + links_after(op.source, _updated_tensor):
            rw.replace_uses(link, start, lambda use: isinstance(use.op, Dim))
    op.source = start
    return op


def _updated_tensor(tensor: Value) -> Value | None:
    producer = tensor.producer
    return producer.tied_init(tensor) if isinstance(producer, DestinationStyle) else None


@pattern
def dim_of_tensor_reshape(op: Dim, rw: Rewriter) -> Value | None:
    """A size of a `tensor.reshape` is an element of its shape operand."""
    match op.source.producer:
        case Reshape(shape=shape):
            return as_index(rw, rw.insert(Extract(shape, [op.index])).result)
    return None


@pattern(labels=[EXTRAS], benefit=0)
def dim_of_loop_carried_tensor(op: Dim, rw: Rewriter) -> Op | Index | None:
    """A tensor that a loop carries keeps its first size, if no iteration changes that size."""
    return size_before_loop(op, rw)


def size_before_loop(op: Dim, rw: Rewriter) -> Op | Index | None:
    source = op.operands[0]
    holder = source.producer if source.owner is None else source.owner.parent_op
    if not isinstance(holder, RegionBranchOpInterface) or (axis := asked_axis(op)) is None:
        return None
    from minimlir.analysis.bounds import earlier_tensor, traced_size  # Most programs never need them.

    size = traced_size(source, axis)
    if isinstance(size, int) or size.type is INDEX:
        return size
    if size is source:
        return None
    earlier = partial(earlier_tensor, axis=axis)
    start, *links = chain_up_to(size, earlier)
    if len(links) >= LONG_CHAIN:
        for link in links + links_after(size, earlier):
            carried = carried_value(link)
            for tensor in [link] if carried is None else [link, carried.argument]:
                rw.replace_uses(
                    tensor, start, lambda use: isinstance(use.op, Dim) and asked_axis(use.op) == axis
                )
    op.source = start
    return op
