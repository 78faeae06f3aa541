"""Loop-invariant code motion, for every op that is a `LoopLikeOpInterface`."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from typing import Any

from minimlir.analysis.execution import always_returns, post_order, surely_iterates
from minimlir.ir import LoopLikeOpInterface, Operation, Region, is_safe_to_speculate
from minimlir.ir.interfaces import is_pure_in_mlir
from minimlir.passes.base import Setting
from minimlir.passes.direct import apply_in_order
from minimlir.rewrite import DONE, Done, Rewriter, Rule, pattern
from minimlir.rewrite.report import Report


@pattern(labels=["loop-invariant-code-motion"])
def hoist_loop_invariant(op: Operation, rw: Rewriter) -> Done:
    """An op without effects gives the same in each iteration if its operands come from outside the loop.

    It can run once before the loop if it is safe to speculate, or if the first iteration is sure to reach it.
    """
    loop = op.parent_op
    assert loop is not None
    rw.move(op, loop)
    return DONE


def _is_invariant(op: Operation, loop: Operation) -> bool:
    operands = [value for inner in op.walk() for value in inner.operands]
    return all(not loop.defines(value) or (op.regions and op.defines(value)) for value in operands)


def _certain_ops(loop: LoopLikeOpInterface, region: Region) -> set[Operation]:
    """The ops of `region` that run at least once whenever the loop does."""
    certain: set[Operation] = set()
    if surely_iterates(loop, region):
        for op in region.entry.ops:
            certain.add(op)
            if not always_returns(op):
                break
    return certain


def _invariant_ops(loop: LoopLikeOpInterface, region: Region) -> Iterator[Operation]:
    """Each must have left the loop before the next is asked for."""
    certain: set[Operation] | None = None
    waiting = deque([op for block in region.blocks for op in block.ops])
    while waiting:
        op = waiting.popleft()
        if op.parent_region is not region or op.info.is_terminator:
            continue
        if not is_pure_in_mlir(op) or not _is_invariant(op, loop):
            continue
        if not is_safe_to_speculate(op):
            certain = _certain_ops(loop, region) if certain is None else certain
            if op not in certain:
                continue
        yield op
        waiting.extend([user for result in op.results for user in result.users])


def _steps(root: Operation) -> Iterator[tuple[Rule[Any], Operation]]:
    for loop in post_order(root)[:-1]:
        if isinstance(loop, LoopLikeOpInterface) and not loop.info.is_isolated:
            for region in loop.loop_regions():
                for op in _invariant_ops(loop, region):
                    yield hoist_loop_invariant, op


def run(root: Operation, setting: Setting) -> Report:
    return apply_in_order(root, setting, _steps(root))
