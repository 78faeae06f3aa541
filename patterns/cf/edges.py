"""What the rewrites of all branches ask about the edges between blocks."""

from typing import Final

from minimlir.dialects.cf import Br, Branch, Edge
from minimlir.ir import Block, Operation
from minimlir.rewrite import Rewriter

_REACH: Final = 32
"""How many jumps one rewrite looks ahead."""


def only_branch_into(block: Block | None) -> Operation | None:
    """The terminator that `block` is entered from, if exactly one edge leads there."""
    if block is None or len(block.branches) != 1:
        return None
    ((branch, edges),) = block.branches.items()
    return branch if edges == 1 else None


def skip_empty_blocks(op: Branch, rw: Rewriter) -> list[Edge] | None:
    """Where its edges lead past the blocks that only jump on; `None` if no edge meets such a block."""
    if not any(map(_lone_jump, op.successors)):
        return None
    edges = op.edges
    skipped = [_skip(edge, rw) for edge in edges]
    return [new or old for new, old in zip(skipped, edges)] if any(skipped) else None


def _skip(edge: Edge, rw: Rewriter) -> Edge | None:
    jumps: list[Br] = []
    block = edge[0]
    if _lone_jump(block) is None or _spins(block):
        return None
    while len(jumps) < _REACH and (jump := _lone_jump(block)) is not None:
        jumps.append(jump)
        block = jump.dest
    onward = jumps[-1].edges[0]
    for jump in reversed(jumps[:-1]):
        onward = _joined(jump.edges[0], onward)
        # A long chain is shortened for all who follow, or each of them would walk all of it.
        if len(jumps) == _REACH:
            jump.dest, jump.values = onward
            rw.changed(jump)
    return _joined(edge, onward)


def _lone_jump(block: Block) -> Br | None:
    """The only op of a block, if it is a jump and nothing else needs the block's arguments."""
    jump = block.first_op
    if not isinstance(jump, Br):
        return None
    return jump if all(user is jump for argument in block.arguments for user in argument.users) else None


def _spins(block: Block) -> bool:
    """Whether the jumps from here soon come round, so that skipping them would never end."""
    seen = {block}
    while len(seen) <= _REACH and isinstance(block.last_op, Br):
        block = block.last_op.dest
        if block in seen:
            return True
        seen.add(block)
    return False


def _joined(first: Edge, second: Edge) -> Edge:
    """One edge for two, of which the second leaves the block that the first enters."""
    middle, passed = first
    return second[0], tuple([passed[value.index] if value.owner is middle else value for value in second[1]])
