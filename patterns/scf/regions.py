"""Looking into regions, at a cost that ignores how much they hold."""

from collections.abc import Iterator, Sequence

from minimlir.dialects.scf import Yield
from minimlir.ir import Block, Operation, Region, Use, Value
from minimlir.rewrite import Rewriter


def yielded(region: Region) -> list[Value]:
    """What a region of one block ends with; nothing for an empty region."""
    return list(region.entry.terminator.operands) if region.blocks else []


def set_yielded(block: Block, values: Sequence[Value], rw: Rewriter) -> None:
    terminator = block.terminator
    assert isinstance(terminator, Yield)
    terminator.values = values
    rw.changed(terminator)


def only_yields(region: Region) -> bool:
    """Whether a region of at most one block holds nothing but its terminator."""
    return not region.blocks or region.entry.first_op is region.entry.last_op


def sole_op(region: Region) -> Operation | None:
    """The op before the terminator of a region of one block, if there is no other."""
    first = region.entry.first_op
    return first if first is not None and first.next_op is region.entry.last_op else None


def nested_ops(region: Region) -> Iterator[Operation]:
    """All ops inside a region, each after its contents."""
    stack: list[tuple[Operation | None, Iterator[Operation]]] = [(None, _direct_ops([region]))]
    while stack:
        op = next(stack[-1][1], None)
        if op is None:
            owner = stack.pop()[0]
            if owner is not None:
                yield owner
        elif op.regions:
            stack.append((op, _direct_ops(op.regions)))
        else:
            yield op


def redirect(use: Use, value: Value, rw: Rewriter) -> None:
    use.set(value)
    rw.changed(use.op)


def _direct_ops(regions: Sequence[Region]) -> Iterator[Operation]:
    for region in regions:
        for block in region.blocks:
            op = block.first_op
            while op is not None:
                yield op
                op = op.next_op
