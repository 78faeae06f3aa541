"""How values pass into, between and out of the regions of a `RegionBranchOpInterface`."""

from __future__ import annotations

from collections.abc import Sequence

from minimlir.ir import Operation, Region, RegionBranchOpInterface, Value
from minimlir.ir.interfaces import no_constants


class Flow:
    """Lists of equal length: at each position, what any sender passes may arrive in any receiver."""

    def __init__(self, op: RegionBranchOpInterface, targets: Sequence[Region | None]) -> None:
        self.op = op
        self.targets = list(targets)
        # The op itself, and terminators of its regions.
        self.senders: list[Operation] = []

    @property
    def receivers(self) -> list[Sequence[Value]]:
        """Block arguments, and then results."""
        return [self.op.successor_inputs(at) for at in (*self.op.regions, None) if at in self.targets]

    def sent(self) -> list[tuple[Value, ...]]:
        """For each position, what the senders pass there."""
        return list(zip(*[passed_by(self.op, sender) for sender in self.senders]))

    def unused(self) -> set[int]:
        """The positions where no receiver has a use."""
        first, *others = self.receivers
        positions = {at for at, value in enumerate(first) if value.first_use is None}
        return {at for at in positions if not any(other[at].is_used for other in others)}


def passed_by(op: RegionBranchOpInterface, sender: Operation) -> list[Value]:
    positions = op.successor_operands(sender)
    return sender.operands[positions.start : positions.stop]


def carries_values(op: RegionBranchOpInterface) -> bool:
    """Whether it has flows that may be simplified. A loop without results may, as `scf.while` does."""
    if op.results:
        return op.simplifies_flows
    for region in op.regions:
        if region.arguments and op.successor_inputs(region):
            return op.simplifies_flows
    return False


def flows_of(op: RegionBranchOpInterface) -> list[Flow]:
    """Those that carry anything. Two senders that have a target in common belong to one flow."""
    flows: list[Flow] = []
    for source in None, *op.regions:
        senders = [op] if source is None else op.region_exits(source)
        if not senders or not op.successor_operands(senders[0]):
            continue
        flow = Flow(op, op.successor_regions(source, no_constants))
        for other in [other for other in flows if any(at in flow.targets for at in other.targets)]:
            flows.remove(other)
            flow.targets += other.targets
            flow.senders += other.senders
        flow.senders += senders
        flows.append(flow)
    return sorted(flows, key=lambda flow: None in flow.targets) if len(flows) > 1 else flows


def sources_in(op: RegionBranchOpInterface) -> dict[Value, tuple[Value, ...]]:
    """For each result and block argument that values are passed to, these values."""
    sources: dict[Value, tuple[Value, ...]] = {}
    for flow in flows_of(op):
        sent = flow.sent()
        for receiver in flow.receivers:
            sources.update(zip(receiver, sent))
    return sources
