"""Removing `memref.alloca_scope` where no stack buffer would live longer for it."""

from collections.abc import Callable, Iterator

from minimlir.analysis.bounds import facts_at
from minimlir.dialects import memref
from minimlir.ir import LoopLikeOpInterface, Operation, RegionBranchOpInterface, Value
from minimlir.ir.traits import ANY_EFFECT, AllocationScope
from minimlir.rewrite import DONE, Outcome, Rewriter, pattern


@pattern
def inline_alloca_scope(op: memref.AllocaScope, rw: Rewriter) -> list[Value] | None:
    """An `alloca_scope` is inlined if it allocates nothing on the stack, or if the scope around it ends right
    after it.
    """
    ends_with_parent = _is_scope(op.parent_op) and _is_last(op)
    own_ops = _ops_within(op, lambda inner: not _is_scope(inner))
    if not ends_with_parent and any(map(_may_grow_stack, own_ops)):
        return None
    return rw.inline_region(op.body_region)


@pattern
def hoist_alloca(op: memref.AllocaScope, rw: Rewriter) -> Outcome:
    """If nothing runs between the end of an `alloca_scope` and the end of the scope around it, its `alloca`
    ops can move out into that scope.
    """
    outermost: Operation = op
    while not _is_scope(outermost.parent_op):
        parent = outermost.parent_op
        if parent is None or parent.info.is_isolated or not _is_last(outermost):
            return None
        outermost = parent
    if outermost is op or not _is_last(outermost):
        return None
    buffers = [
        inner
        for inner in _ops_within(op, _runs_in_sequence)
        if isinstance(inner, memref.Alloca) and _can_be_made_before(inner, outermost)
    ]
    rw.insert_before(outermost)
    for buffer in buffers:
        rw.replace(buffer, rw.insert(buffer.clone()).results)
    return DONE if buffers else None


def _can_be_made_before(buffer: memref.Alloca, outermost: Operation) -> bool:
    """A condition or a loop may be all that keeps a negative size from the stack."""
    if any(map(outermost.defines, buffer.operands)):
        return False
    around = buffer.parent_op
    while around is not None and outermost.contains(around):
        if isinstance(around, RegionBranchOpInterface) and not isinstance(around, memref.AllocaScope):
            facts = facts_at(outermost)
            return all(facts.proves(facts.of(size) >= 0) for size in buffer.dynamic_sizes)
        around = around.parent_op
    return True


def _is_scope(op: Operation | None) -> bool:
    return op is not None and op.info.has(AllocationScope)


def _runs_in_sequence(op: Operation) -> bool:
    """In a parallel loop, or a scope of unknown kind, an `alloca` may be live several times at once."""
    if op.info.is_isolated or (isinstance(op, LoopLikeOpInterface) and op.is_parallel):
        return False
    return isinstance(op, RegionBranchOpInterface) or not _is_scope(op)


def _is_last(op: Operation) -> bool:
    """Whether only a terminator follows the op in its region."""
    region, following = op.parent_region, op.next_op
    if region is None or len(region.blocks) != 1 or following is None or following.next_op is not None:
        return False
    return following.info.is_terminator or not following.info.is_registered


def _may_grow_stack(op: Operation) -> bool:
    return isinstance(op, memref.Alloca) or (op.info.effects == ANY_EFFECT and not op.info.computes_effects)


def _ops_within(op: Operation, enter: Callable[[Operation], bool]) -> Iterator[Operation]:
    for region in op.regions:
        for block in region.blocks:
            for inner in block.ops:
                yield inner
                if inner.regions and enter(inner):
                    yield from _ops_within(inner, enter)
