"""Questions to the buffer of a tensor, which the tensor itself can answer.

mlir-opt tries these before the patterns of the memref dialect itself, hence the benefit.
"""

from typing import Final

from minimlir.analysis import effects_of
from minimlir.dialects.memref import Copy, Dim, Load
from minimlir.dialects.shaped import DestinationStyle
from minimlir.ir import AnyMemRefType, Block, Op, Operation, Use, Value
from minimlir.ir.traits import WRITES
from minimlir.rewrite import Rewriter, pattern

_MAX_USES: Final = 256
"""Every load looks at the other uses of its buffer, which must not take quadratic time."""

_RUN_AT_MOST_ONCE: Final = ("affine.if", "memref.alloca_scope", "scf.if", "scf.index_switch")
"""These run at most one of their regions, each of one block, and do not repeat it."""


def _to_buffer(buffer: Value) -> Operation | None:
    producer = buffer.producer
    return producer if producer is not None and producer.name == "bufferization.to_buffer" else None


@pattern(benefit=2)
def dim_of_to_buffer(op: Dim, rw: Rewriter) -> Op | None:
    """A buffer from `to_buffer` has the sizes of its tensor."""
    producer = _to_buffer(op.source)
    if producer is None:
        return None
    from minimlir.dialects import tensor

    return tensor.Dim(producer.operands[0], op.index)


@pattern(benefit=2)
def load_of_to_buffer(op: Load, rw: Rewriter) -> Op | None:
    """A load from the result of `to_buffer` is an extract from the tensor, if nothing can have written the
    buffer before.
    """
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
            if budget < 0 or (_may_write(use) and not _never_follows(load, use.op, buffer.parent_block)):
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


def _never_follows(load: Operation, write: Operation, block: Block | None) -> bool:
    """Whether, within one run of `block`, the load cannot run after the write."""
    for first, second in zip(_path_from(block, load), _path_from(block, write)):
        if first is not second:
            if first.parent_block is second.parent_block:
                return first.is_before(second)
            return first.parent_region is not second.parent_region
        if first.name not in _RUN_AT_MOST_ONCE:
            break
    return False


def _path_from(block: Block | None, op: Operation | None) -> list[Operation]:
    """The ops that lead from the block down to `op`; none if it lies elsewhere."""
    path = []
    while op is not None:
        path.append(op)
        if op.parent_block is block:
            return path[::-1]
        op = op.parent_op
    return []
