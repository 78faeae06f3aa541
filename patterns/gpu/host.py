"""Waits and copies that do nothing."""

from minimlir.dialects.gpu import Memcpy, Memset, Wait
from minimlir.ir import Op, Operation, Value
from minimlir.ir.traits import ALLOCATES, FREES
from minimlir.rewrite import DONE, Outcome, Rewriter, fold, pattern

from ..memref.casts import absorb_casts


def _is_complete(token: Value) -> bool:
    return isinstance(token.producer, Wait) and not token.producer.operands


@pattern
def wait_for_complete_token(op: Wait, rw: Rewriter) -> Operation | None:
    """A token that waits for nothing is complete from the start."""
    pending = [token for token in op.dependencies if not _is_complete(token)]
    if len(pending) == len(op.dependencies):
        return None
    op.dependencies = pending
    return op


@pattern
def needless_wait(op: Wait, rw: Rewriter) -> Outcome:
    """A wait for nothing does nothing, nor does a join whose token is unused. A join of one is that one."""
    if op.token is not None and len(op.dependencies) == 1:
        return [op.dependencies[0]]
    if op.dependencies if op.token is None else op.token.is_used:
        return None
    rw.erase(op)
    return DONE


@fold
def device_access_of_cast(op: Memcpy | Memset) -> Op | None:
    """A copy or a fill reaches the same elements through the source of a `memref.cast`."""
    return absorb_casts(op, keep=op.value if isinstance(op, Memset) else None)


@pattern
def memcpy_to_unread_buffer(op: Memcpy, rw: Rewriter) -> list[Value] | None:
    """Nothing can see a copy into a new buffer that is only freed. Its token is that which it waited for."""
    producer = op.target.producer
    if not isinstance(producer, Op) or producer.effects() != ALLOCATES or producer.regions:
        return None
    others = [use.op for use in op.target.uses if use.op is not op]
    if not all(isinstance(user, Op) and user.effects() == FREES for user in others):
        return None
    return list(op.dependencies) if len(op.dependencies) == len(op.results) else None
