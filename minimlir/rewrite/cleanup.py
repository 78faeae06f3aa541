"""The driver's own rewrites. It picks the ops for them, but they are named and switched like any other."""

from __future__ import annotations

from collections.abc import Container
from typing import Final

from minimlir.analysis.dominance import reachable
from minimlir.analysis.liveness import liveness
from minimlir.ir.graph import Block, Operation, Region, Value
from minimlir.ir.interfaces import BranchOpInterface
from minimlir.ir.locations import UNKNOWN_LOCATION
from minimlir.rewrite.rewriter import Rewriter
from minimlir.rewrite.rule import DONE, Done, pattern

_WIDE: Final = 128
"""A branch with more successors than this is changed once, and not once for each of them."""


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
        if len(order := reachable(region)) == len(region.blocks):
            continue
        live = set(order)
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
    dead = {
        block: positions
        for block in region.blocks[1:]
        if block.arguments
        and (positions := {each.index for each in block.arguments if each not in live_values})
    }
    drop_arguments(dead, rw)
    changed = bool(dead)
    for block in region.blocks:
        for op in block.ops[::-1]:
            if op not in live_ops:
                rw.erase(op)
                changed = True
    return changed


def drop_arguments(dead: dict[Block, set[int]], rw: Rewriter) -> None:
    """`dead` has the positions for each block."""
    wide: dict[BranchOpInterface, None] = {}
    for block, positions in dead.items():
        for branch in [each for each in block.branches if each.info.forwards_operands]:
            if len(branch.successors) > _WIDE and isinstance(branch, BranchOpInterface):
                wide[branch] = None
                continue
            for edge in [edge for edge, target in enumerate(branch.successors) if target is block]:
                branch.info.op_class.forward(branch, edge, _passed_without(branch, edge, positions))
            rw.changed(branch)
        block.erase_arguments(positions)
    for branch in wide:
        edges = enumerate(branch.successors)
        branch.forward_all([_passed_without(branch, edge, dead.get(target, ())) for edge, target in edges])
        rw.changed(branch)


def _passed_without(branch: Operation, edge: int, positions: Container[int]) -> list[Value]:
    return [value for at, value in enumerate(passed_along(branch, edge)) if at not in positions]


def passed_along(branch: Operation, edge: int) -> list[Value]:
    return [branch.operands[at] for at in branch.info.op_class.forwarded(branch, edge)]


def edges_into(block: Block) -> list[tuple[Operation, int]]:
    return [
        (op, edge) for op in block.branches for edge, target in enumerate(op.successors) if target is block
    ]


CLEANUP_RULES = (dead_op, gather_constants, unreachable_blocks, dead_values)
