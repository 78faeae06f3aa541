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
    loops, maps = producer.loop_axes, producer.indexing_maps[len(producer.inputs) :]
    sizes: dict[tuple[int, int], Value] = {}
    for number, (init, map) in enumerate(zip(producer.inits, maps)):
        for axis in init.type.dynamic_axes:
            loop = map.dim_positions[axis]
            origin = (init, axis) if loop is None or loops[loop][0] not in producer.inputs else loops[loop]
            sizes[number, axis] = rw.value(known[origin])
    return sizes[op.source.index, asked]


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
