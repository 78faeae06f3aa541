"""Inlining `scf.execute_region`."""

from minimlir.dialects.cf import Br
from minimlir.dialects.scf import ExecuteRegion
from minimlir.ir import Block, Operation, takes_many_blocks
from minimlir.rewrite import Outcome, Rewriter, pattern


@pattern
def inline_execute_region(op: ExecuteRegion, rw: Rewriter) -> Outcome:
    """The only block of an `scf.execute_region` runs exactly once, so it is inlined."""
    if op.no_inline or len(op.body.blocks) != 1 or not op.yields:
        return None
    return rw.inline_region(op.body)


@pattern
def inline_execute_region_blocks(op: ExecuteRegion, rw: Rewriter) -> Outcome:
    """An `scf.execute_region` of several blocks is inlined with branches, if the region around it may have
    several blocks.
    """
    rest, region = op.parent_block, op.parent_region
    if op.no_inline or rest is None or region is None or not takes_many_blocks(region):
        return None
    start = _split_off_start(rest, op)
    rw.insert_at_end(start)
    rw.insert(Br(op.body.entry))
    for terminator in op.yields:
        rw.insert_before(terminator)
        rw.insert(Br(rest, terminator.values)).location = terminator.location
        rw.erase(terminator)
    blocks, position = [start, *op.body.take().blocks], region.blocks.index(rest)
    region.blocks[position:position] = blocks
    for block in blocks:
        block.parent_region = region
    return [rest.add_argument(type) for type in op.result_types]


def _split_off_start(block: Block, before: Operation) -> Block:
    """A new block with the arguments, the incoming edges and the first ops of `block`.

    Moving the start and not the end keeps a block with many regions linear when it is taken from the top.
    """
    start = Block()
    for argument in block.arguments:
        start.adopt_argument(argument)
    block.arguments = []
    for branch in list(block.branches):
        branch.set_successors([start if dest is block else dest for dest in branch.successors])
    while block.first_op is not None and block.first_op is not before:
        start.append(block.first_op)
    return start
