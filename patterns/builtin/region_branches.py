"""The values that flow into, around and out of the regions of any op. These rules go after an op's own."""

from minimlir.analysis import Flow, flows_of, sources_in
from minimlir.ir import Op, Operation, RegionBranchOpInterface, Value
from minimlir.rewrite import DONE, Outcome, Rewriter, pattern

from .regions import is_defined_directly_in, replace_keeping

flow_pattern = pattern(benefit=0, labels=["scf"])


@flow_pattern
def forward_invariant_value(op: RegionBranchOpInterface, rw: Rewriter) -> Outcome:
    """A result or a loop-carried value that can only ever be one value from outside the op is replaced by
    that value.
    """
    if not _carries_values(op) or op.info.is_isolated:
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
    for flow in flows_of(op) if _carries_values(op) else ():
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
    flows = flows_of(op) if _carries_values(op) else []
    unused = [(flow, positions) for flow in flows if (positions := flow.unused()) and _can_shrink(flow)]
    if not unused:
        return None
    dropped = {receiver[at] for flow, positions in unused for receiver in flow.receivers for at in positions}
    edits = [(each, op.successor_operands(each), gone) for flow, gone in unused for each in flow.senders]
    for sender, passed, positions in edits:
        _drop_operands(sender, passed, positions)
        rw.changed(sender)
    for block in [region.entry for region in op.regions if region.arguments]:
        block.erase_arguments([argument.index for argument in block.arguments if argument in dropped])
    kept = [result for result in op.results if result not in dropped]
    if len(kept) == len(op.results):
        return op
    assert isinstance(op, Op)
    replace_keeping(op, op.rebuilt(to=[result.type for result in kept]), kept, rw)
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


def _carries_values(op: RegionBranchOpInterface) -> bool:
    """A loop without results may still carry values, as `scf.while` does."""
    if op.results:
        return op.simplifies_flows
    return op.simplifies_flows and any(region.blocks and op.successor_inputs(region) for region in op.regions)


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
