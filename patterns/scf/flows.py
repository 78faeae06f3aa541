"""The values that flow into, around and out of regions. These rules go after an op's own."""

from collections.abc import Sequence

from minimlir.dialects.scf import ExecuteRegion, For, If, IndexSwitch, While
from minimlir.ir import Operation, Value
from minimlir.rewrite import DONE, Outcome, Rewriter, pattern

from .regions import insert_around_old_regions, is_defined_directly_in

Sequential = ExecuteRegion | For | If | IndexSwitch | While


class Flow:
    """Lists of equal length: at each position, what any sender passes may arrive in any receiver."""

    def __init__(self, senders: list[Operation], receivers: list[Sequence[Value]]) -> None:
        # Each passes its last operands.
        self.senders = senders
        # Block arguments or results.
        self.receivers = receivers
        self.width = len(receivers[0])

    def sent(self) -> list[tuple[Value, ...]]:
        """For each position, what the senders pass there."""
        return list(zip(*[sender.operands[-self.width :] for sender in self.senders]))

    def unused(self) -> set[int]:
        """The positions where no receiver has a use."""
        first, *others = self.receivers
        positions = {at for at, value in enumerate(first) if value.first_use is None}
        return {at for at in positions if not any(other[at].is_used for other in others)}


def flows_of(op: Sequential) -> list[Flow]:
    """Those that carry anything."""
    if isinstance(op, While):
        entering = Flow([op, op.after.entry.terminator], [op.before.arguments])
        leaving = Flow([op.test], [op.after.arguments, op.results])
        return [flow for flow in (entering, leaving) if flow.width]
    if not op.results:
        return []
    if isinstance(op, For):
        return [Flow([op, op.body.entry.terminator], [op.carried, op.results])]
    if isinstance(op, ExecuteRegion):
        return [Flow(list(yields), [op.results])] if (yields := op.yields) else []
    return [Flow([region.entry.terminator for region in op.regions], [op.results])]


def sources_in(op: Sequential) -> dict[Value, tuple[Value, ...]]:
    """For each result and carried block argument, the values that are passed to it."""
    sources: dict[Value, tuple[Value, ...]] = {}
    for flow in flows_of(op):
        sent = flow.sent()
        for receiver in flow.receivers:
            sources.update(zip(receiver, sent))
    return sources


@pattern(benefit=0)
def forward_invariant_value(op: Sequential, rw: Rewriter) -> Outcome:
    """A result or loop-carried value that can only ever hold one value from outside is that value."""
    sources, outcome = sources_in(op), None
    for value in sources:
        origin = _sole_origin(value, sources) if value.is_used else None
        if origin is not None and not is_defined_directly_in(op, origin):
            rw.replace_uses(value, origin)
            outcome = DONE
    return outcome


@pattern(benefit=0)
def merge_equal_carried_values(op: Sequential, rw: Rewriter) -> Outcome:
    """Two results or loop-carried values that are passed the same value on every path are equal."""
    outcome = None
    for flow in flows_of(op):
        first_with: dict[tuple[Value, ...], int] = {}
        for position, values in enumerate(flow.sent()):
            first = first_with.setdefault(values, position)
            for receiver in flow.receivers if first != position else ():
                if receiver[position].is_used:
                    rw.replace_uses(receiver[position], receiver[first])
                    outcome = DONE
    return outcome


@pattern(benefit=0)
def drop_unused_carried_values(op: Sequential, rw: Rewriter) -> Outcome:
    """What no result or block argument passes on to a user need not be passed."""
    unused = [(flow, flow.unused()) for flow in flows_of(op)]
    if not any(positions for _, positions in unused):
        return None
    dropped: set[Value] = set()
    for flow, positions in unused:
        dropped.update([receiver[position] for receiver in flow.receivers for position in positions])
        for sender in flow.senders if positions else ():
            _drop_operands(sender, flow.width, positions)
            rw.changed(sender)
    for block in [region.entry for region in op.regions if region.arguments]:
        block.erase_arguments([argument.index for argument in block.arguments if argument in dropped])
    kept = [result for result in op.results if result not in dropped]
    if len(kept) == len(op.results):
        return op
    replace_keeping(op, op.rebuilt(to=[result.type for result in kept]), kept, rw)
    return DONE


def replace_keeping(op: Operation, twin: Operation, kept: Sequence[Value], rw: Rewriter) -> None:
    """Puts `twin`, which has taken the regions of `op`, in its place. It has the results in `kept`."""
    insert_around_old_regions(twin, rw)
    for old, new in zip(kept, twin.results):
        rw.replace_uses(old, new)
    rw.erase(op)


def _sole_origin(value: Value, sources: dict[Value, tuple[Value, ...]]) -> Value | None:
    origin, seen, pending = None, {value}, [value]
    while pending:
        for source in sources[pending.pop()]:
            if source not in sources:
                if origin is not None and source is not origin:
                    return None
                origin = source
            elif source not in seen:
                seen.add(source)
                pending.append(source)
    return origin


def _drop_operands(sender: Operation, width: int, positions: set[int]) -> None:
    start = len(sender.operands) - width
    kept = [value for position, value in enumerate(sender.operands[start:]) if position not in positions]
    sender.splice_operands(start, width, kept)
    sender.segments = (*sender.segments[:-1], len(kept))
