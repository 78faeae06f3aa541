"""The sizes of the tensors that the bufferization dialect gives. It is imported only once it is met.

mlir-opt tries these before the patterns of the tensor dialect itself, hence the benefit.
"""

from minimlir.dialects.tensor import Dim
from minimlir.ir import Op, Value
from minimlir.rewrite import Rewriter, pattern

from ..shaped.dims import asked_axis
from ..shaped.sizes import dialect_of


@pattern(benefit=2)
def dim_of_alloc_tensor(op: Dim, rw: Rewriter) -> Op | Value | None:
    """Each dynamic size is an operand, or that of the tensor that is copied."""
    alloc = op.source.producer
    if alloc is None or alloc.name != "bufferization.alloc_tensor":
        return None
    from minimlir.dialects.bufferization import AllocTensor

    assert isinstance(alloc, AllocTensor)
    axis, dynamic = asked_axis(op), alloc.result.type.dynamic_axes
    if axis is None or axis not in dynamic:
        return None
    return alloc.dynamic_sizes[dynamic.index(axis)] if alloc.copy is None else Dim(alloc.copy, rw.value(axis))


@pattern(benefit=2)
def dim_of_to_tensor(op: Dim, rw: Rewriter) -> Op | None:
    """A tensor from `to_tensor` has the sizes of its buffer."""
    producer = op.source.producer
    if producer is None or producer.name != "bufferization.to_tensor":
        return None
    buffer = producer.operands[0]
    size: Op = dialect_of(buffer.type).Dim(buffer, op.index)
    return size
