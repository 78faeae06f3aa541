"""Clones that their source can stand in for."""

from minimlir.dialects import memref
from minimlir.dialects.bufferization import Clone, Dealloc
from minimlir.ir import Op, Operation, Value
from minimlir.rewrite import Rewriter, fold, pattern

from ..memref.casts import absorb_casts
from ..shaped.sizes import cast_to
from .aliases import viewed_buffer
from .layouts import is_sure_cast

_Release = memref.Dealloc | memref.Realloc | Dealloc


@fold
def clone_of_cast(op: Clone) -> Op | None:
    """A clone of a `memref.cast` copies the same elements as a clone of its source."""
    return absorb_casts(op)


@pattern
def clone_that_is_freed(op: Clone, rw: Rewriter) -> Value | None:
    """If a clone or its source is deallocated before any other buffer is, the source can serve as both, and
    the clone and that deallocation go.
    """
    source, type = op.source, op.result.type
    if not is_sure_cast(source.type, type):
        return None
    of_clone, of_source = _releases(op.result), _releases(viewed_buffer(source))
    nearby = [each for each in of_clone + of_source if each.parent_block is op.parent_block]
    if len(of_clone) > 1 or len(of_source) > 1 or len(nearby) != 1:
        return None
    if not isinstance(nearby[0], memref.Dealloc) or _next_release(op) is not nearby[0]:
        return None
    rw.erase(nearby[0])
    return cast_to(rw, source, type)


def _releases(buffer: Value) -> list[Operation]:
    return [user for user in buffer.users if isinstance(user, _Release)]


def _next_release(start: Operation) -> Operation | None:
    """The first op after `start` that is known to free something, itself or inside."""
    op = start.next_op
    while op is not None and not isinstance(op, _Release):
        if op.regions and any(isinstance(inner, _Release) for inner in op.walk()):
            break
        op = op.next_op
    return op
