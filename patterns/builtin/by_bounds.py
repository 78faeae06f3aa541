"""Indices that a branch leaves only one value, such as the size of the one short tile of a loop."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Final

from minimlir.ir import (
    I1,
    INDEX,
    LoopLikeOpInterface,
    Operation,
    Region,
    RegionBranchOpInterface,
    Use,
    Value,
    loop_counter,
)
from minimlir.rewrite import DONE, EXTRAS, Outcome, Rewriter, pattern

if TYPE_CHECKING:
    from minimlir.analysis.bounds import Facts

MAX_VALUES: Final = 16
"""How many values are looked through to find the loop counters that an index or a condition depends on."""

MAX_OPS: Final = 64
"""How many ops of a branch are searched for the indices that it uses."""

MAX_QUESTIONS: Final = 4
"""How many indices are asked about in one branch."""


@pattern(labels=[EXTRAS, "bounds"], benefit=0)
def constant_in_branch_by_bounds(op: RegionBranchOpInterface, rw: Rewriter) -> Outcome:
    """If a condition on a loop counter leaves an index only one value, the branch uses that constant."""
    if isinstance(op, LoopLikeOpInterface) or not (counters := _counters_behind(op.operands)):
        return None
    from minimlir.analysis.bounds import at_every_index_width

    for region in op.regions:
        used = [value for inner in islice(_ops_in(region), MAX_OPS) for value in inner.operands]
        outer = [value for value in dict.fromkeys(used) if value.type is INDEX and not op.defines(value)]
        linked = [value for value in outer if counters & _counters_behind([value])]
        for value in linked[:MAX_QUESTIONS]:
            # Each gets facts of its own, as following a value takes on promises that poison need not keep.
            number = at_every_index_width(region.entry.terminator, partial(_only_value, value), rw.because)
            if number is not None:
                rw.replace_uses(value, rw.value(number), partial(_is_within, region))
                return DONE
    return None


def _only_value(value: Value, facts: Facts) -> int | None:
    return facts.fixed_quotient(facts.of(value), facts.of(1))


def _counters_behind(values: Iterable[Value]) -> set[Value]:
    pending, counters = list(values), set()
    for value in islice(pending, MAX_VALUES):
        if value.type is not INDEX and value.type is not I1:
            continue
        if value.producer is not None:
            pending += value.producer.operands
        elif loop_counter(value) is not None:
            counters.add(value)
    return counters


def _ops_in(region: Region) -> Iterator[Operation]:
    """Unlike `walk`, it looks only as far as it is read."""
    for block in region.blocks:
        op = block.first_op
        while op is not None:
            yield op
            for inner in op.regions:
                yield from _ops_in(inner)
            op = op.next_op


def _is_within(region: Region, use: Use) -> bool:
    op: Operation | None = use.op
    while op is not None and op.parent_region is not region:
        op = op.parent_op
    return op is not None
