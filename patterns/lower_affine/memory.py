"""Affine accesses: the results of the map become plain indices."""

from minimlir.dialects import affine, memref
from minimlir.ir import Op
from minimlir.rewrite import Rewriter, pattern

from .expressions import expand_map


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
def lower_affine_vector_access(op: affine.VectorLoad | affine.VectorStore, rw: Rewriter) -> Op:
    """It accesses the block that starts at the results of its map."""
    from minimlir.dialects import vector

    indices = expand_map(rw, op.map, op.inputs)
    if isinstance(op, affine.VectorLoad):
        return vector.Load(base=op.memref, indices=indices, to=op.result.type)
    return vector.Store(value=op.value, base=op.memref, indices=indices)


@pattern
def lower_affine_dma(op: affine.DmaStart | affine.DmaWait, rw: Rewriter) -> Op:
    """Its source, its destination and its tag lie at the results of their maps."""
    *ends, tag = [(buffer, expand_map(rw, map, inputs)) for buffer, map, inputs in op.places]
    count, *striding = op.counts
    if isinstance(op, affine.DmaWait):
        return memref.DmaWait(*tag, count)
    return memref.DmaStart(*ends[0], *ends[1], count, *tag, *striding)
