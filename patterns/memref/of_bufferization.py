"""Questions to the buffer of a tensor, which the tensor itself can answer.

mlir-opt tries these before the patterns of the memref dialect itself, hence the benefit.
"""

from typing import Final

from minimlir.analysis.effects import effects_of
from minimlir.dialects.memref import Copy, Dim, Load
from minimlir.dialects.shaped import DestinationStyle
from minimlir.ir import AnyMemRefType, Block, Op, Operation, Use, Value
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
    if not producer.read_only and _may_be_written_before(producer.result, op):
        return None
    return tensor.Extract(producer.operands[0], op.indices)


def _may_be_written_before(buffer: Value, load: Load) -> bool:
    """Through itself or a view, or after it has left our sight."""
    aliases, budget = [buffer], _MAX_USES
    for alias in aliases:
        use = alias.first_use
        while use is not None:
            budget -= 1
            if budget < 0 or (_may_write(use) and not _runs_first(load, use.op, buffer.parent_block)):
                return True
            aliases += [result for result in use.op.results if isinstance(result.type, AnyMemRefType)]
            use = use.next
    return False


def _may_write(use: Use) -> bool:
    user = use.op
    if isinstance(user, Copy):
        return use.index == 1
    if isinstance(user, DestinationStyle):
        return use.index in user.init_positions
    escapes = user.regions or (user.info.is_terminator and user.name != "func.return")
    return bool(
        escapes or effects_of(user) & WRITES or user.name == "memref.extract_aligned_pointer_as_index"
    )


def _runs_first(first: Operation | None, second: Operation | None, block: Block | None) -> bool:
    """Whether, in each run of `block`, `first` is done before `second` starts."""
    while first is not None and first.parent_block is not block:
        first = first.parent_op
    while second is not None and second.parent_block is not block:
        second = second.parent_op
    return first is not None and second is not None and first.is_before(second)
