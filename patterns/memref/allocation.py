"""Buffers whose sizes are constant, or that nothing reads."""

from collections.abc import Sequence

from minimlir.analysis import is_pure, own_effects
from minimlir.dialects import memref
from minimlir.dialects.access import StoreLike
from minimlir.dialects.shaped import DestinationStyle
from minimlir.ir import AnyMemRefType, Operation, Value
from minimlir.ir.traits import READS, WRITES
from minimlir.rewrite import DONE, EXTRAS, Outcome, Rewriter, pattern

from .sizes import with_constant_sizes


@pattern
def alloc_constant_sizes(op: memref.Allocation, rw: Rewriter) -> Operation | None:
    """A dynamic size that is a constant becomes a static size. A cast restores the old type."""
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


_View = (
    memref.Cast
    | memref.SubView
    | memref.CollapseShape
    | memref.ExpandShape
    | memref.ReinterpretCast
    | memref.View
    | memref.Transpose
    | memref.AssumeAlignment
    | memref.MemorySpaceCast
)


@pattern(labels=[EXTRAS], benefit=0)
def write_only_alloc(op: memref.Allocation, rw: Rewriter) -> Outcome:
    """A buffer cannot be observed if it and its views are only written and freed, whichever ops do that."""
    aliases: list[Value] = [op.result]
    writers: dict[Operation, Sequence[Value]] = {}
    for alias in aliases:
        use = alias.first_use
        while use is not None:
            user = use.op
            if isinstance(user, memref.Dealloc):
                writers[user] = ()
            elif not user.regions and isinstance(user, _View):
                aliases += user.results
            elif alias in (written := _written_buffers(user)):
                writers[user] = written
            else:
                return None
            use = use.next
    if not all(map(set(aliases).issuperset, writers.values())) or not all(map(_only_writes, writers)):
        return None
    for dead in [*writers, *[alias.producer for alias in reversed(aliases)]]:
        assert dead is not None
        rw.erase(dead)
    return DONE


def _written_buffers(op: Operation) -> Sequence[Value]:
    """The memrefs that an op is known to change."""
    if isinstance(op, DestinationStyle):
        return op.inits
    if isinstance(op, memref.Copy):
        return [op.target]
    if op.info.has(StoreLike):
        return [value for value in op.operands if isinstance(value.type, AnyMemRefType)]
    return ()


def _only_writes(op: Operation) -> bool:
    """Whether nothing but those memrefs shows that the op has run."""
    if op.is_used or (isinstance(op, DestinationStyle) and own_effects(op) & ~(READS | WRITES)):
        return False
    return all(inner.info.is_terminator or is_pure(inner) for inner in op.walk()[1:])
