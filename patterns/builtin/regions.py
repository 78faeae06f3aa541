"""Moving the regions of any op to another, at a cost that ignores how much they hold."""

from collections.abc import Sequence
from typing import TypeVar

from minimlir.ir import Operation, Value
from minimlir.rewrite import Rewriter

OperationT = TypeVar("OperationT", bound=Operation)


def insert_around_old_regions(op: OperationT, rw: Rewriter) -> OperationT:
    """Inserts a new op whose regions come from an old one, without queueing all that they hold again."""
    contents = [region.take() for region in op.regions]
    rw.insert(op)
    for region, content in zip(op.regions, contents):
        for block in content.blocks:
            region.append(block)
    return op


def replace_keeping(op: Operation, twin: Operation, kept: Sequence[Value], rw: Rewriter) -> None:
    """Puts `twin`, which has taken the regions of `op`, in its place. It has the results in `kept`."""
    insert_around_old_regions(twin, rw)
    for old, new in zip(kept, twin.results):
        rw.replace_uses(old, new)
    rw.erase(op)


def is_defined_directly_in(op: Operation, value: Value) -> bool:
    """For a value that a terminator of `op` can see, this tells whether it comes from inside `op`."""
    block = value.parent_block
    return block is not None and block.parent_op is op
