"""The sizes of what the ops of the linalg and bufferization dialects give."""

from minimlir.dialects.bufferization import AllocTensor, MaterializeInDestination
from minimlir.dialects.linalg import Relayout, Softmax, Structured, shape_of
from minimlir.dialects.tensor import Dim
from minimlir.ir import Index, Value
from minimlir.rewrite import Rewriter, pattern

from ..shaped.dims import asked_axis
from ..shaped.sizes import dim_of, size_of, sizes_of


@pattern
def resolve_dim_of_structured(op: Dim, rw: Rewriter) -> Index | None:
    """An axis that one loop indexes alone is as long as that loop; any other, as the axis of the init.

    The sizes of the loops do not tell the size of an axis such as `d0 + d1`, which may be longer than needed.
    """
    producer = op.source.producer
    if not isinstance(producer, Structured) or (asked := asked_axis(op)) is None:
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
            is_of_input = loop is not None and loops[loop][0] in producer.inputs
            sizes[number, axis] = rw.value(
                known[loops[loop] if loop is not None and is_of_input else (init, axis)]
            )
    return sizes.get((op.source.index, asked))


@pattern
def resolve_dim_of_softmax(op: Dim, rw: Rewriter) -> Index | None:
    """The result has the shape of the input."""
    softmax = op.source.producer
    if not isinstance(softmax, Softmax) or (axis := asked_axis(op)) is None:
        return None
    return {each: dim_of(rw, softmax.source, each) for each in softmax.dest.type.dynamic_axes}.get(axis)


@pattern
def resolve_dim_of_overwritten(op: Dim, rw: Rewriter) -> Index | None:
    """The result has the shape of the destination."""
    producer = op.source.producer
    if not isinstance(producer, Relayout | MaterializeInDestination) or (axis := asked_axis(op)) is None:
        return None
    return sizes_of(rw, producer.dest)[axis]


@pattern
def resolve_dim_of_alloc_tensor(op: Dim, rw: Rewriter) -> Index | None:
    """Each dynamic size is an operand, or that of the tensor that is copied."""
    alloc = op.source.producer
    if not isinstance(alloc, AllocTensor) or (axis := asked_axis(op)) is None:
        return None
    if alloc.copy is not None:
        return sizes_of(rw, alloc.copy)[axis]
    return dict(zip(alloc.result.type.dynamic_axes, alloc.dynamic_sizes)).get(axis)
