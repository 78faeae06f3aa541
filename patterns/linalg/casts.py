"""Static sizes that casts hide from an op, or that one operand tells about another."""

from minimlir.analysis import is_valid_with
from minimlir.dialects.linalg import Pack, Primitive, Relayout, Softmax, Structured, Winograd
from minimlir.dialects.shaped import Cast
from minimlir.ir import IRError, MemRefType, Op, TensorType, Value
from minimlir.rewrite import Rewriter, fold, pattern

from ..shaped.sizes import before_forgetting
from .retyping import nearest_valid, retyped, shared_sizes, under_old_types


@fold
def linalg_of_memref_cast(op: Structured | Softmax) -> Op | None:
    """An operand that is a `memref.cast` has the same elements as the source of the cast."""
    for value in op.operands:
        if isinstance(value.producer, Cast) and isinstance(value.type, MemRefType):
            from ..memref.casts import absorb_casts

            return None if isinstance(op, Primitive) else absorb_casts(op)
    return None


def _uncast(op: Op) -> list[Value]:
    """The operands, less the tensor casts that only forget sizes."""
    return [
        (before_forgetting(value) or value) if isinstance(value.type, TensorType) else value
        for value in op.operands
    ]


@pattern
def structured_of_tensor_cast(op: Structured, rw: Rewriter) -> list[Value] | None:
    """A `tensor.cast` that only makes static sizes dynamic moves from an operand to the results."""
    if not op.is_on_tensors or (operands := _uncast(op)) == op.operands:
        return None
    types = nearest_valid(op, [value.type for value in operands])
    return None if types is None else under_old_types(rw, retyped(op, rw, operands, types), op)


@pattern
def share_static_sizes(op: Structured, rw: Rewriter) -> list[Value] | None:
    """All dimensions that one loop indexes have the same size, so a static size of one operand holds for the
    others.
    """
    if not op.is_on_tensors:
        return None
    types = [value.type for value in op.operands]
    if not any(isinstance(type, TensorType) and not type.is_static for type in types):
        return None
    shared = shared_sizes(op, types)
    if shared == types or not is_valid_with(op, shared):
        return None
    return under_old_types(rw, retyped(op, rw, op.operands, shared), op)


@pattern
def aggregate_of_tensor_cast(op: Softmax | Winograd, rw: Rewriter) -> list[Value] | None:
    """A `tensor.cast` that only makes static sizes dynamic moves from an operand to the result."""
    source, dest = operands = _uncast(op)
    if operands == op.operands or not is_valid_with(op, [source.type, dest.type]):
        return None
    return under_old_types(rw, rw.insert(op.rebuilt(source=source, dest=dest)), op)


@pattern
def relayout_of_tensor_cast(op: Relayout, rw: Rewriter) -> list[Value] | None:
    """A `tensor.cast` that only makes static sizes dynamic moves from an operand to the result.

    A static inner dimension also gives the size of its tile.
    """
    source, dest, *_ = _uncast(op)
    if not op.results or (source is op.source and dest is op.dest):
        return None
    inner = (dest if isinstance(op, Pack) else source).type.shape[op.plain_type.rank :]
    tiles = [tile if size is None else size for size, tile in zip(inner, op.inner_tiles)]
    twin = op.rebuilt(source=source, dest=dest, inner_tiles=tiles)
    try:
        twin.verify()
        twin.verify_in_context()
    except IRError:
        twin.erase()
        return None
    return under_old_types(rw, rw.insert(twin), op)
