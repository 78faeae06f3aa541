"""What is sure to run."""

from __future__ import annotations

from typing import TYPE_CHECKING

from minimlir.analysis.bounds import at_every_index_width
from minimlir.analysis.effects import own_effects
from minimlir.ir import LoopCounter, LoopLikeOpInterface, Operation, Region
from minimlir.ir.interfaces import no_constants
from minimlir.ir.traits import ANY_EFFECT, MayAbort

if TYPE_CHECKING:
    from minimlir.analysis.bounds.facts import Facts


def post_order(root: Operation) -> list[Operation]:
    """An op and all inside it, each after its contents."""
    found, pending = [], [root]
    while pending:
        found.append(op := pending.pop())
        pending += [inner for region in op.regions for block in region.blocks for inner in block.ops]
    return found[::-1]


def surely_iterates(loop: LoopLikeOpInterface, region: Region) -> bool:
    """Whether `region` is entered whenever the loop runs."""
    if list(loop.successor_regions(None, no_constants)) == [region]:
        return True
    counters = loop.loop_counters()
    if not counters or len(loop.loop_regions()) > 1:
        return False
    return bool(
        at_every_index_width(loop, lambda facts: all(_starts(each, facts) for each in counters) or None)
    )


def _starts(counter: LoopCounter, facts: Facts) -> bool:
    lowers, uppers = facts.of_bound(counter.lower), facts.of_bound(counter.upper)
    if lowers is None or uppers is None:
        return False
    signs = [lower >= 0 for lower in lowers] if counter.is_unsigned else []
    return facts.proves(*signs, *[lower < upper for lower in lowers for upper in uppers])


def always_returns(op: Operation) -> bool:
    """Whether the op after it runs next, unless the behaviour is undefined."""
    for inner in op.walk():
        if own_effects(inner) == ANY_EFFECT or inner.info.has(MayAbort) or inner.successors:
            return False
        if isinstance(inner, LoopLikeOpInterface) and not inner.loop_counters():
            return False
    return True
