"""The regions around an op that tell something because they run."""

from __future__ import annotations

from minimlir.analysis.bounds.registry import branch_bounds
from minimlir.ir import LoopLikeOpInterface, Operation, Region, Value

MAX_LEVELS = 16
"""Only this many regions around an op are looked at."""


def enclosing_regions(op: Operation, answers: dict[object, bool]) -> list[Region]:
    """Those that tell something even if no counter of theirs is used, outermost first.

    `answers` learns that of each op around.
    """
    found = []
    for _ in range(MAX_LEVELS):
        region = None if op.parent_block is None else op.parent_block.parent_region
        parent = None if region is None else region.parent_op
        if region is None or parent is None or parent.info.is_isolated:
            break
        if parent not in answers:
            answers[parent] = _has_varying_bounds(parent) or branch_bounds.find(parent) is not None
        if answers[parent]:
            found.append(region)
        op = parent
    return found[::-1]


def _has_varying_bounds(loop: Operation) -> bool:
    if not isinstance(loop, LoopLikeOpInterface) or not loop.operands:
        return False
    for counter in loop.loop_counters():
        for bound in counter.lower, counter.upper, counter.step:
            for value in bound[1] if isinstance(bound, tuple) else (bound,):
                if isinstance(value, Value) and value.constant is None:
                    return True
    return False
