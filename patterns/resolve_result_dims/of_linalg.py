"""The sizes of what the ops of the linalg and bufferization dialects give."""

from minimlir.dialects.bufferization import AllocTensor, MaterializeInDestination
from minimlir.dialects.linalg import Relayout, Softmax, Structured, shape_of
from minimlir.dialects.tensor import Dim
from minimlir.ir import Index, TensorType, Value
from minimlir.rewrite import Rewriter, pattern

from ..shaped.dims import asked_axis
from ..shaped.sizes import dim_of, size_of, sizes_of


def _dynamic_axis(op: Dim) -> int | None:
    axis, type = asked_axis(op), op.source.type
    return axis if isinstance(type, TensorType) and axis in type.dynamic_axes else None


@pattern
def resolve_dim_of_structured(op: Dim, rw: Rewriter) -> Index | None:
    """A dimension of a result that is indexed by one loop has the size of that loop. Any other has the size
    of the init.

    The loops do not give the size of a dimension such as `d0 + d1`, which may be longer than needed.
    """
    producer = op.source.producer
    if not isinstance(producer, Structured) or (asked := _dynamic_axis(op)) is None:
        return None
    known = {
        (value, axis): size_of(rw, value, axis)
        for value in producer.operands
        for axis in range(len(shape_of(value)))
    }
    sizes = {
        (number, axis): rw.value(known[deciding_axis(producer, number, axis)])
        for number, init in enumerate(producer.inits)
        for axis in init.type.dynamic_axes
    }
    return sizes[op.source.index, asked]


def deciding_axis(op: Structured, number: int, axis: int) -> tuple[Value, int]:
    """The operand, and its axis, that has the size of this axis of a result."""
    loop = op.indexing_maps[len(op.inputs) + number].dim_positions[axis]
    origin = None if loop is None else op.loop_axes[loop]
    return origin if origin is not None and origin[0] in op.inputs else (op.inits[number], axis)


@pattern
def resolve_dim_of_softmax(op: Dim, rw: Rewriter) -> Index | None:
    """The result has the shape of the input."""
    match op.source.producer, _dynamic_axis(op):
        case Softmax(source=source, dest=dest), int(axis):
            return {each: dim_of(rw, source, each) for each in dest.type.dynamic_axes}[axis]
    return None


@pattern
def resolve_dim_of_overwritten(op: Dim, rw: Rewriter) -> Index | None:
    """The result has the shape of the destination."""
    match op.source.producer, _dynamic_axis(op):
        case Relayout(dest=dest) | MaterializeInDestination(dest=dest), int(axis):
            return sizes_of(rw, dest)[axis]
    return None


@pattern
def resolve_dim_of_alloc_tensor(op: Dim, rw: Rewriter) -> Index | None:
    """Each dynamic size is an operand, or that of the tensor that is copied."""
    match op.source.producer, _dynamic_axis(op):
        case AllocTensor(copy=Value() as copy), int(axis):
            return sizes_of(rw, copy)[axis]
        case AllocTensor(dynamic_sizes=sizes, result=result), int(axis):
            return sizes[result.type.dynamic_axes.index(axis)]
    return None
