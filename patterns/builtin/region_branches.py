"""The values that flow into, around and out of the regions of any op. These rules go after an op's own."""

from minimlir.analysis import Flow, carries_values, flows_of, is_removable, sources_in
from minimlir.ir import LoopLikeOpInterface, Op, Operation, RegionBranchOpInterface, Use, Value
from minimlir.rewrite import DONE, EXTRAS, Outcome, Rewriter, pattern

from .regions import is_defined_directly_in, replace_keeping

Dropped = list[tuple[Flow, set[int]]]

MAX_DEPENDENTS = 256
"""How many ops and passed values may depend on a value that only feeds itself."""

flow_pattern = pattern(benefit=0, labels=["scf"])


@flow_pattern
def forward_invariant_value(op: RegionBranchOpInterface, rw: Rewriter) -> Outcome:
    """A result or a loop-carried value that can only ever be one value from outside the op is replaced by
    that value.
    """
    if not carries_values(op) or op.info.is_isolated:
        return None
    sources, outcome = sources_in(op), None
    for value in sources:
        origin = _sole_origin(value, sources) if value.is_used else None
        if origin is not None and not is_defined_directly_in(op, origin):
            rw.replace_uses(value, origin)
            outcome = DONE
    return outcome


@flow_pattern
def merge_equal_carried_values(op: RegionBranchOpInterface, rw: Rewriter) -> Outcome:
    """Two results or loop-carried values that are passed the same value on every path are equal."""
    outcome = None
    for flow in flows_of(op) if carries_values(op) else ():
        first_with: dict[tuple[Value, ...], int] = {}
        for position, values in enumerate(flow.sent()):
            first = first_with.setdefault(values, position)
            for receiver in flow.receivers if first != position else ():
                if receiver[position].is_used:
                    rw.replace_uses(receiver[position], receiver[first])
                    outcome = DONE
    return outcome


@flow_pattern
def drop_unused_carried_values(op: RegionBranchOpInterface, rw: Rewriter) -> Outcome:
    """A value that is passed into or out of a region is dropped if no result or block argument that receives
    it is used.
    """
    flows = flows_of(op) if carries_values(op) else []
    unused = [(flow, positions) for flow in flows if (positions := flow.unused()) and _can_shrink(flow)]
    if not unused:
        return None
    _stop_passing(unused, rw)
    return _drop_receivers(op, unused, rw)


@pattern(benefit=0, labels=[EXTRAS, "scf"])
def drop_self_feeding_values(op: RegionBranchOpInterface, rw: Rewriter) -> Outcome:
    """Values that are passed around regions only to compute one another cannot be observed."""
    # Only a loop of several regions carries values that are none of its results.
    is_open = len(op.regions) > 1 and isinstance(op, LoopLikeOpInterface)
    if not is_open and (not op.results or all(result.is_used for result in op.results)):
        return None
    search = _DeadCycles(op)
    for flow in search.flows(op):
        for position in range(len(flow.receivers[0])):
            search.try_from(flow, position)
    if not search.positions:
        return None
    dropped = list(search.positions.items())
    _stop_passing(dropped, rw)
    for inner in reversed(op.walk()):
        if inner in search.ops:
            rw.erase(inner)
    for owner in dict.fromkeys([flow.op for flow, _ in dropped]):
        rw.insert_before(owner)
        if _drop_receivers(owner, [each for each in dropped if each[0].op is owner], rw) is owner:
            rw.changed(owner)
    return DONE


class _DeadCycles:
    """The positions of flows inside `root`, and the ops, that nothing observable depends on."""

    def __init__(self, root: RegionBranchOpInterface) -> None:
        self.root = root
        self.known_flows: dict[Operation, list[Flow]] = {}
        self.positions: dict[Flow, set[int]] = {}
        self.ops: set[Operation] = set()

    def flows(self, op: RegionBranchOpInterface) -> list[Flow]:
        if op not in self.known_flows:
            self.known_flows[op] = [flow for flow in flows_of(op) if _can_shrink(flow)]
        return self.known_flows[op]

    def try_from(self, flow: Flow, position: int) -> None:
        """Adds all that depends on this position, if none of it can be observed."""
        pending: list[Operation | tuple[Flow, int]] = [(flow, position)]
        found: dict[Operation | tuple[Flow, int], None] = {}
        while pending:
            item = pending.pop()
            if item in found or item in self.ops:
                continue
            found[item] = None
            values = (
                [each[item[1]] for each in item[0].receivers] if isinstance(item, tuple) else item.results
            )
            for value in values:
                if value.is_used and (value.producer is self.root or len(found) > MAX_DEPENDENTS):
                    return
                for use in value.uses:
                    if (dependent := self._dependent(use)) is None:
                        return
                    pending.append(dependent)
        for item in found:
            if isinstance(item, tuple):
                self.positions.setdefault(item[0], set()).add(item[1])
            else:
                self.ops.add(item)

    def _dependent(self, use: Use) -> Operation | tuple[Flow, int] | None:
        """Where a value goes by this use; `None` if that may be observed."""
        user = use.op
        owner = user.parent_op if user.info.is_terminator else user
        if not isinstance(owner, RegionBranchOpInterface):
            return user if is_removable(user) else None
        for flow in self.flows(owner):
            if user in flow.senders and use.index in (passed := owner.successor_operands(user)):
                return flow, use.index - passed.start
        return None


def _stop_passing(dropped: Dropped, rw: Rewriter) -> None:
    edits = [
        (each, flow.op.successor_operands(each), gone) for flow, gone in dropped for each in flow.senders
    ]
    for sender, passed, positions in edits:
        _drop_operands(sender, passed, positions)
        rw.changed(sender)


def _drop_receivers(op: RegionBranchOpInterface, dropped: Dropped, rw: Rewriter) -> Outcome:
    gone = {receiver[at] for flow, positions in dropped for receiver in flow.receivers for at in positions}
    for block in [region.entry for region in op.regions if region.arguments]:
        block.erase_arguments([argument.index for argument in block.arguments if argument in gone])
    kept = [result for result in op.results if result not in gone]
    if len(kept) == len(op.results):
        return op
    assert isinstance(op, Op)
    twin = op.rebuilt(to=[result.type for result in kept])
    twin.origin, twin.origin_offset = op.origin, op.origin_offset
    replace_keeping(op, twin, kept, rw)
    return DONE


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


def _variadic_field(sender: Operation, positions: range) -> int | None:
    """The operand field that holds exactly these operands, if it may hold fewer."""
    start = 0
    for at, size in enumerate(sender.segments if isinstance(sender, Op) else ()):
        if range(start, start + size) == positions:
            return at if isinstance(sender, Op) and sender.schema().operands[at].is_variadic else None
        start += size
    return None


def _can_shrink(flow: Flow) -> bool:
    op = flow.op
    if not isinstance(op, Op) or (
        None in flow.targets and [r.is_variadic for r in op.schema().results] != [True]
    ):
        return False
    return all(_variadic_field(sender, op.successor_operands(sender)) is not None for sender in flow.senders)


def _drop_operands(sender: Operation, passed: range, positions: set[int]) -> None:
    field = _variadic_field(sender, passed)
    kept = [sender.operands[at] for position, at in enumerate(passed) if position not in positions]
    sender.splice_operands(passed.start, len(passed), kept)
    sender.segments = tuple([len(kept) if at == field else size for at, size in enumerate(sender.segments)])
