"""Structured ops that change nothing, or only hand on an operand."""

from minimlir.dialects.linalg import Broadcast, Copy, Generic, LoopIndex, Structured, Transpose
from minimlir.ir import DialectAttr, MemRefType, TensorType, Type, Value, compatible_shapes
from minimlir.rewrite import Rewriter, fold, pattern

from ..shaped.sizes import cast_to


@fold
def index_of_unit_loop(op: LoopIndex) -> int | None:
    """The `linalg.index` of a loop with one iteration is 0."""
    parent = op.parent_op
    return 0 if isinstance(parent, Structured) and parent.loop_sizes[op.loop] == 1 else None


@pattern
def structured_on_empty_memref(op: Structured, rw: Rewriter) -> tuple[()] | None:
    """An op on a memref without elements has no iterations, so it does nothing."""
    for value in op.operands:
        if isinstance(value.type, MemRefType) and 0 in value.type.shape:
            return ()
    return None


@pattern
def linalg_self_copy(op: Copy, rw: Rewriter) -> list[Value] | None:
    """A copy of a tensor or a memref onto itself changes nothing."""
    source, dest = op.operands
    return [source] * len(op.results) if source is dest else None


@fold
def identity_linalg_transpose(op: Transpose) -> Value | None:
    """A transpose with the identity permutation gives its input."""
    is_identity = op.result_types == [op.source.type] and op.indexing_maps[0].is_identity
    return op.source if is_identity else None


@pattern
def identity_structured(op: Generic | Broadcast, rw: Rewriter) -> list[Value] | None:
    """An op whose body only yields its arguments, and whose indexing maps are all the same, gives its inputs.

    On tensors, the map must be a permutation: `(d0) -> (d0, d0)` copies only a diagonal.
    """
    block = op.body.entry
    if block.first_op is not block.last_op or any(value.owner is not block for value in op.yielded):
        return None
    maps, sources = op.indexing_maps, [op.operands[value.index] for value in op.yielded]
    if len(set(maps)) > 1:
        return None
    if not op.is_on_tensors:
        return [] if op.segments == (1, 1) and op.operands[0] is op.operands[1] else None
    if not maps[0].is_permutation and sources != list(op.inits):
        return None
    if not all(map(_is_castable, [value.type for value in sources], op.result_types)):
        return None
    return [cast_to(rw, source, type) for source, type in zip(sources, op.result_types)]


def _is_castable(source: Type, result: Type) -> bool:
    if not isinstance(source, TensorType) or not isinstance(result, TensorType):
        return False
    return source is result or (
        compatible_shapes(source.shape, result.shape) and not (_is_sparse(source) or _is_sparse(result))
    )


def _is_sparse(type: TensorType) -> bool:
    """A copy to or from such a tensor converts its storage, which no cast does."""
    return isinstance(type.encoding, DialectAttr) and type.encoding.name == "sparse_tensor.encoding"
