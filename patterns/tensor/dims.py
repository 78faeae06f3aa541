"""The size of an axis, asked of the operand that decides it."""

from functools import partial

from minimlir.dialects.shaped import DestinationStyle
from minimlir.dialects.tensor import Cast, Dim, Empty, Extract, Generate, Reshape
from minimlir.ir import INDEX, Index, Op, RegionBranchOpInterface, TensorType, Use, Value, carried_value
from minimlir.rewrite import EXTRAS, Rewriter, fold, pattern

from ..shaped.chains import LONG_CHAIN, Earlier, chain_up_to, links_after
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
    source = op.source
    start = _start_of_chain(rw, source, _updated_tensor)
    if start is source:
        return None
    op.source = start
    return op


def _start_of_chain(rw: Rewriter, tensor: Value, earlier: Earlier, axis: int | None = None) -> Value:
    """If the chain is long, every `dim` of this axis, or of any, along it is made to ask the start."""

    def asks(use: Use) -> bool:
        return isinstance(use.op, Dim) and axis in (None, asked_axis(use.op))

    start, *links = chain_up_to(tensor, earlier)
    if len(links) >= LONG_CHAIN:
        for link in links + links_after(tensor, earlier):
            rw.replace_uses(link, start, asks)
            carried = carried_value(link)
            if carried is not None and earlier(carried.argument) is earlier(link):
                rw.replace_uses(carried.argument, start, asks)
    return start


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
    op.source = _start_of_chain(rw, size, partial(earlier_tensor, axis=axis), axis)
    return op
