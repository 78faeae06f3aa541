"""Buffers whose sizes are constant, or that nothing reads."""

from minimlir.dialects import memref
from minimlir.ir import Operation
from minimlir.rewrite import DONE, Outcome, Rewriter, pattern

from .sizes import with_constant_sizes


@pattern
def alloc_constant_sizes(op: memref.Allocation, rw: Rewriter) -> Operation | None:
    """A constant size can stand in the type; a cast gives users the type that they had."""
    found = with_constant_sizes(op.result.type, op.dynamic_sizes)
    if found is None:
        return None
    sharper, sizes = found
    buffer = rw.insert(type(op)(sizes, op.symbol_operands, op.alignment, to=sharper))
    return memref.Cast(buffer.result, to=op.result.type)


@pattern
def unread_alloc(op: memref.Allocation | memref.Realloc, rw: Rewriter) -> Outcome:
    """Nothing can observe a buffer that is only stored to and freed."""
    users = op.result.users
    for user in users:
        if not (
            user.value is not op.result
            if isinstance(user, memref.Store)
            else isinstance(user, memref.Dealloc)
        ):
            return None
    for user in users:
        rw.erase(user)
    rw.erase(op)
    return DONE
