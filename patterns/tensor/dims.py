"""The size of an axis, asked of the operand that decides it."""

from minimlir.dialects.shaped import DestinationStyle
from minimlir.dialects.tensor import Cast, Dim, Empty, Extract, Generate, Reshape
from minimlir.ir import Index, Op, TensorType, Value
from minimlir.rewrite import Rewriter, fold, pattern

from ..shaped.dims import asked_axis
from ..shaped.sizes import as_index


@fold
def dim_of_generate(op: Dim) -> Index | None:
    """Each dynamic size of a generated tensor is an operand."""
    generate = op.source.producer
    if not isinstance(generate, Generate) or (axis := asked_axis(op)) is None:
        return None
    return generate.sizes[axis]


@pattern
def dim_of_empty(op: Dim, rw: Rewriter) -> Index | None:
    """Each dynamic size of an empty tensor is an operand."""
    empty = op.source.producer
    if not isinstance(empty, Empty) or (axis := asked_axis(op)) is None:
        return None
    return empty.sizes[axis]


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
    """A result has the shape of the tensor that it is an updated copy of."""
    # A whole chain is one rewrite, or the dims of all its links would take a quadratic number of them.
    tensor: Value = op.source
    passed = set()
    while isinstance(producer := tensor.producer, DestinationStyle):
        if producer in passed:
            return None  # A graph region may hold a cycle.
        passed.add(producer)
        tensor = producer.tied_init(tensor)
    if not passed:
        return None
    op.source = tensor
    return op


@pattern
def dim_of_tensor_reshape(op: Dim, rw: Rewriter) -> Value | None:
    """The shape operand lists the sizes."""
    reshape = op.source.producer
    if not isinstance(reshape, Reshape):
        return None
    return as_index(rw, rw.insert(Extract(reshape.shape, [op.index])).result)
