"""Putting the body of a callee in the place of one call."""

from __future__ import annotations

from typing import Any

from minimlir.analysis.effects import own_effects
from minimlir.ir import Block, CallableOpInterface, CallOpInterface, IRError, Op, Operation, Region, Value
from minimlir.ir.interfaces import takes_many_blocks
from minimlir.ir.locations import UNKNOWN_LOCATION, CallSiteLocation
from minimlir.ir.traits import AffineScope
from minimlir.rewrite import DONE, Done, Rewriter, pattern


def can_inline(call: CallOpInterface, callee: CallableOpInterface) -> bool:
    body, region, parent = callee.callable_region(), call.parent_region, call.parent_op
    if body is None or region is None or parent is None or call.info.is_terminator or callee.contains(call):
        return False
    if not (call.allows_inlining() and callee.allows_inlining() and parent.info.is_registered):
        return False
    returns, ops = callee.return_ops(), body.walk()
    if not _is_straight(body, callee) and not takes_many_blocks(region):
        return False
    types = [value.type for value in call.call_arguments()], call.result_types
    if any(types != (body.entry.argument_types, [value.type for value in each.operands]) for each in returns):
        return False
    # The meaning of an unknown op may depend on the function that it is in.
    return all(op.info.is_registered and _affine_allows(op, parent) for op in ops if op not in returns)


def _is_straight(body: Region, callee: CallableOpInterface) -> bool:
    return len(body.blocks) == 1 and bool(callee.return_ops())


def _affine_allows(op: Operation, parent: Operation) -> bool:
    """As in mlir-opt, affine code stays apart from other loops, and from effects that it cannot analyse."""
    if parent.info.dialect != "affine":
        return op.info.dialect != "affine" or parent.info.has(AffineScope)
    if op.info.dialect == "affine" and not op.regions:
        return True
    return not op.info.has_recursive_effects and own_effects(op) == 0


@pattern(labels=["inline"])
def inline_call(op: CallOpInterface, rw: Rewriter) -> Done | None:
    """A call runs the body of its callee on its arguments, and gives what that returns."""
    callee = op.resolve_callable()
    body = None if callee is None else callee.callable_region()
    assert callee is not None and body is not None
    copies: dict[Any, Any] = dict(zip(body.arguments, op.call_arguments()))
    copy = body.clone(copies)
    exits = [copies[each.parent_block].terminator for each in callee.return_ops()]
    if not _stays_valid(copy, exits, op):
        for inner in reversed(copy.walk()):
            inner.erase()
        return None
    if (place := op.location) is not UNKNOWN_LOCATION:
        for inner in copy.walk():
            inner.location = CallSiteLocation(inner.location, place)
    is_straight = _is_straight(body, callee)
    rw.replace(op, rw.inline_region(copy) if is_straight else _splice_blocks(copy, exits, op, rw))
    return DONE


def _stays_valid(copy: Region, exits: list[Operation], call: Operation) -> bool:
    """An op may ask for a certain parent, or for operands that are affine symbols, which arguments are."""
    parent = call.parent_op
    assert parent is not None
    if parent.info.has(AffineScope) and isinstance(parent, CallableOpInterface):
        ops = [op for block in copy.blocks for op in block.ops]
    else:
        ops = copy.walk()
    copy.parent_op = parent
    try:
        for op in ops:
            if isinstance(op, Op) and op not in exits:
                if op.parents and (op.parent_op is None or op.parent_op.name not in op.parents):
                    return False
                op.verify_in_context()
    except IRError:
        return False
    finally:
        copy.parent_op = None
    return True


def _splice_blocks(copy: Region, exits: list[Operation], call: Operation, rw: Rewriter) -> list[Value]:
    """Each return becomes a jump to a new block, which holds what follows the call."""
    from minimlir.dialects.cf import Br

    block, region, rest = call.parent_block, call.parent_region, Block(call.result_types)
    assert block is not None and region is not None
    while call.next_op is not None:
        rest.append(call.next_op)
    blocks, position = [*copy.blocks, rest], region.blocks.index(block) + 1
    region.blocks[position:position] = blocks
    for each in blocks:
        each.parent_region = region
    for terminator in exits:
        rw.insert_before(terminator)
        rw.insert(Br(rest, terminator.operands)).location = terminator.location
        rw.erase(terminator)
    for each in blocks[1:]:
        for op in each.ops:
            rw.changed(op)
    rw.inline(blocks[0], into=block)
    return list(rest.arguments)
