"""Questions to the buffer of a tensor, which the tensor itself can answer.

mlir-opt tries these before the patterns of the memref dialect itself, hence the benefit.
"""

from typing import Final

from minimlir.analysis.effects import effects_of
from minimlir.dialects.memref import Dim, Load
from minimlir.ir import AnyMemRefType, Op, Operation, Value
from minimlir.ir.traits import WRITES
from minimlir.rewrite import Rewriter, pattern

_MAX_USES: Final = 256
"""Every load looks at the other uses of its buffer, which must not take quadratic time."""


def _to_buffer(buffer: Value) -> Operation | None:
    producer = buffer.producer
    return producer if producer is not None and producer.name == "bufferization.to_buffer" else None


@pattern(benefit=2)
def dim_of_to_buffer(op: Dim, rw: Rewriter) -> Op | None:
    """A buffer has the shape of its tensor."""
    producer = _to_buffer(op.source)
    if producer is None:
        return None
    from minimlir.dialects import tensor

    return tensor.Dim(producer.operands[0], op.index)


@pattern(benefit=2)
def load_of_to_buffer(op: Load, rw: Rewriter) -> Op | None:
    """A buffer holds the elements of its tensor until it is written."""
    producer = _to_buffer(op.memref)
    if producer is None:
        return None
    from minimlir.dialects import bufferization, tensor

    assert isinstance(producer, bufferization.ToBuffer)
    if not producer.read_only and _may_be_written(producer.result):
        return None
    return tensor.Extract(producer.tensor, op.indices)


def _may_be_written(buffer: Value) -> bool:
    """Through itself or a view, or after it has left our sight."""
    aliases, budget = [buffer], _MAX_USES
    for alias in aliases:
        use = alias.first_use
        while use is not None:
            user, use, budget = use.op, use.next, budget - 1
            escapes = user.regions or (user.info.is_terminator and user.name != "func.return")
            if budget < 0 or effects_of(user) & WRITES or escapes:
                return True
            aliases += [result for result in user.results if isinstance(result.type, AnyMemRefType)]
    return False
