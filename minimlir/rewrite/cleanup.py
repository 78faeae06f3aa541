"""The driver's own rewrites. It picks the ops for them, but they are named and switched like any other."""

from __future__ import annotations

from minimlir.analysis.dominance import reachable
from minimlir.analysis.liveness import liveness
from minimlir.ir.graph import Block, Operation, Region, Value
from minimlir.ir.locations import UNKNOWN_LOCATION
from minimlir.rewrite.rewriter import Rewriter
from minimlir.rewrite.rule import DONE, Done, pattern


@pattern
def dead_op(op: Operation, rw: Rewriter) -> Done:
    """An op that at most reads or allocates, and whose results are unused, cannot be observed."""
    rw.erase(op)
    return DONE


@pattern
def gather_constants(op: Operation, rw: Rewriter) -> Operation | Done | None:
    """A constant depends on nothing, so one op at the start of the function serves all uses of it."""
    pool = rw.constants
    kept = pool.adopt(op)
    if kept is op and pool.is_in_place(op):
        return None
    kept.location = UNKNOWN_LOCATION
    if kept is not op:
        return kept
    home = pool.home(op)
    home.insert(op, home.first_op)
    return DONE


@pattern
def unreachable_blocks(op: Operation, rw: Rewriter) -> Done | None:
    """A block that no path from the entry leads to is never run."""
    found = False
    for region in op.regions:
        live = set(reachable(region))
        dead = [block for block in region.blocks if block not in live]
        for block in dead:
            rw.clear(block)
            block.parent_region, found = None, True
        region.blocks = [block for block in region.blocks if block in live]
    return DONE if found else None


@pattern
def dead_values(op: Operation, rw: Rewriter) -> Done | None:
    """Values that only feed each other, around a loop of blocks or in a graph, cannot be observed."""
    changes = [_erase_dead_values(region, rw) for region in op.regions]
    return DONE if any(changes) else None


def _erase_dead_values(region: Region, rw: Rewriter) -> bool:
    live_ops, live_values = liveness(region)
    changed = False
    for block in region.blocks[1:]:
        dead = {argument.index for argument in block.arguments if argument not in live_values}
        if dead:
            drop_arguments(block, dead, rw)
            changed = True
    for block in region.blocks:
        for op in block.ops[::-1]:
            if op not in live_ops:
                rw.erase(op)
                changed = True
    return changed


def drop_arguments(block: Block, positions: set[int], rw: Rewriter) -> None:
    for branch, edge in edges_into(block):
        if not branch.info.forwards_operands:
            continue
        kept = [value for at, value in enumerate(passed_along(branch, edge)) if at not in positions]
        branch.info.op_class.forward(branch, edge, kept)
        rw.changed(branch)
    block.erase_arguments(positions)


def passed_along(branch: Operation, edge: int) -> list[Value]:
    return [branch.operands[at] for at in branch.info.op_class.forwarded(branch, edge)]


def edges_into(block: Block) -> list[tuple[Operation, int]]:
    return [
        (op, edge) for op in block.branches for edge, target in enumerate(op.successors) if target is block
    ]


CLEANUP_RULES = (dead_op, gather_constants, unreachable_blocks, dead_values)
