"""Shortening the lists of a `bufferization.dealloc`."""

from collections.abc import Collection

from minimlir.dialects.bufferization import Dealloc
from minimlir.ir import FALSE, Op, Value, constant_int
from minimlir.ir.traits import ALLOCATES, Allocates
from minimlir.rewrite import Rewriter, pattern


def _keep(op: Dealloc, pairs: Collection[tuple[Value, Value]]) -> Op | None:
    """Makes these the memrefs and their conditions; the op, if that changes it."""
    if list(pairs) == list(zip(op.memrefs, op.conditions)):
        return None
    op.memrefs, op.conditions = [memref for memref, _ in pairs], [condition for _, condition in pairs]
    return op


@pattern
def dealloc_repeated_memref(op: Dealloc, rw: Rewriter) -> Op | None:
    """A memref that is listed twice is freed once, if either of its conditions holds."""
    from minimlir.dialects.arith import OrI

    merged: dict[Value, Value] = {}
    for memref, condition in zip(op.memrefs, op.conditions):
        earlier = merged.setdefault(memref, condition)
        if earlier is not condition:
            merged[memref] = rw.insert(OrI(earlier, condition)).result
    return _keep(op, merged.items())


@pattern
def dealloc_repeated_retained(op: Dealloc, rw: Rewriter) -> list[Value] | None:
    """A memref that is retained twice has the same result both times, so it is listed once."""
    distinct = list(dict.fromkeys(op.retained))
    if len(distinct) == len(op.results):
        return None
    answers = dict(zip(distinct, rw.insert(Dealloc(op.memrefs, op.conditions, distinct)).results))
    return [answers[memref] for memref in op.retained]


@pattern
def dealloc_of_nothing(op: Dealloc, rw: Rewriter) -> list[Value] | None:
    """A `bufferization.dealloc` without memrefs frees nothing, and all its results are false."""
    return None if op.memrefs else [rw.constant(FALSE)] * len(op.results)


@pattern
def dealloc_never(op: Dealloc, rw: Rewriter) -> Op | None:
    """A memref whose condition is false is not freed and passes on no ownership, so it need not be listed."""
    return _keep(op, [pair for pair in zip(op.memrefs, op.conditions) if constant_int(pair[1]) != 0])


@pattern
def dealloc_of_base_buffer(op: Dealloc, rw: Rewriter) -> Op | None:
    """The base buffer of a new allocation is that allocation itself."""
    return _keep(op, list(zip(map(_allocation_or_itself, op.memrefs), op.conditions)))


def _allocation_or_itself(memref: Value) -> Value:
    metadata = memref.producer
    if metadata is None or metadata.name != "memref.extract_strided_metadata":
        return memref
    whole = metadata.operands[0]
    return whole if whole.producer is not None and whole.producer.info.has(Allocates) else memref


@pattern
def dealloc_of_unused_alloc(op: Dealloc, rw: Rewriter) -> Op | None:
    """A buffer whose only use is this deallocation need not be allocated."""
    unused = [
        memref.producer
        for memref in op.memrefs
        if memref.producer is not None and memref.producer.info.effects == ALLOCATES and memref.has_one_use
    ]
    outcome = _keep(op, [pair for pair in zip(op.memrefs, op.conditions) if pair[0].producer not in unused])
    for allocation in unused:
        rw.erase(allocation)
    return outcome
