"""Affine accesses: the results of the map become plain indices."""

from collections.abc import Callable, Sequence
from functools import partial

from minimlir.dialects import affine, memref
from minimlir.ir import INDEX, AffineMap, IRError, Op, Value
from minimlir.rewrite import Rewriter, pattern

from .expressions import expand_map

Indices = Callable[[AffineMap, Sequence[Value]], list[Value]]


@pattern
def lower_affine_load(op: affine.Load, rw: Rewriter) -> Op:
    """It reads the element that the results of its map name."""
    return memref.Load(op.memref, expand_map(rw, op.map, op.inputs))


@pattern
def lower_affine_store(op: affine.Store, rw: Rewriter) -> Op:
    """It writes the element that the results of its map name."""
    return memref.Store(op.value, op.memref, expand_map(rw, op.map, op.inputs))


@pattern
def lower_affine_prefetch(op: affine.Prefetch, rw: Rewriter) -> Op:
    """It hints at the element that the results of its map name."""
    return memref.Prefetch(op.memref, expand_map(rw, op.map, op.inputs), op.is_write, op.locality, op.is_data)


@pattern
def lower_affine_vector_access(op: affine.VectorLoad | affine.VectorStore, rw: Rewriter) -> Op | None:
    """It accesses the block that starts at the results of its map."""
    from minimlir.dialects import vector

    def lowered(indices: Indices) -> Op:
        if isinstance(op, affine.VectorLoad):
            return vector.Load(base=op.memref, indices=indices(op.map, op.inputs), to=op.result.type)
        return vector.Store(value=op.value, base=op.memref, indices=indices(op.map, op.inputs))

    return _if_valid(rw, lowered)


@pattern
def lower_affine_dma(op: affine.DmaStart | affine.DmaWait, rw: Rewriter) -> Op | None:
    """Its source, its destination and its tag lie at the results of their maps."""

    def lowered(indices: Indices) -> Op:
        *ends, tag = [(buffer, indices(map, inputs)) for buffer, map, inputs in op.places]
        count, *striding = op.counts
        if isinstance(op, affine.DmaWait):
            return memref.DmaWait(*tag, count)
        return memref.DmaStart(*ends[0], *ends[1], count, *tag, *striding)

    return _if_valid(rw, lowered)


def _if_valid(rw: Rewriter, lowered: Callable[[Indices], Op]) -> Op | None:
    """These affine ops take ranks and strides that their counterparts refuse."""
    trial = lowered(lambda map, inputs: [Value(INDEX) for _ in map.results])
    try:
        trial.verify()
    except IRError:
        return None
    finally:
        trial.erase()
    return lowered(partial(expand_map, rw))
