"""An element is taken from where it came from."""

from minimlir.analysis import effects_of
from minimlir.dialects.tensor import Cast, Extract, FromElements, Generate, Insert
from minimlir.ir import Op, Operation, TensorType, Value, constant_ints, same_index
from minimlir.ir.traits import FREES, READS, WRITES
from minimlir.rewrite import EXTRAS, Rewriter, fold, pattern

from ..shaped.sizes import row_major_position
from .absorb import absorb_casts

_MAX_OPS_PASSED = 64
"""How far a read of memory is followed to see that nothing overwrites it."""


@fold
def extract_of_tensor_from_elements(op: Extract) -> Value | None:
    """An element of `tensor.from_elements` at constant indices is one of its operands."""
    match op.tensor.producer:
        case FromElements(operands=elements) if (indices := constant_ints(op.indices)) is not None:
            position = row_major_position(op.tensor.type.static_shape, indices)
            return None if position is None else elements[position]
    return None


def _just_inserted(op: Extract, at_constants: bool) -> Value | None:
    match op.tensor.producer:
        case Insert(scalar=scalar, indices=indices) if all(map(same_index, indices, op.indices)):
            return scalar if at_constants == (constant_ints(op.indices) is not None) else None
    return None


@fold
def extract_of_tensor_insert(op: Extract) -> Value | None:
    """An extract at the constant indices of the insert before it gives the inserted scalar."""
    return _just_inserted(op, at_constants=True)


@fold(labels=[EXTRAS])
def extract_of_dynamic_tensor_insert(op: Extract) -> Value | None:
    """An extract at the same index values as the insert before it gives the inserted scalar."""
    return _just_inserted(op, at_constants=False)


def _gives_the_same_at(generate: Generate, place: Operation) -> bool:
    effects = effects_of(generate)
    if effects != READS:
        return effects == 0
    op = generate.next_op
    for _ in range(_MAX_OPS_PASSED):
        if op is None or op is place or effects_of(op) & (WRITES | FREES):
            break
        op = op.next_op
    return op is place


@pattern
def extract_of_generate(op: Extract, rw: Rewriter) -> Value | None:
    """An element of `tensor.generate` is computed by a copy of its body, if that body writes no memory and
    what it reads has not changed.
    """
    generate = op.tensor.producer
    if not isinstance(generate, Generate) or not _gives_the_same_at(generate, op):
        return None
    *body, last = generate.body.entry.ops
    copies = dict(zip(generate.body.arguments, op.indices))
    for step in body:
        rw.insert(step.clone(copies))
    return copies.get(last.operands[0], last.operands[0])


@pattern
def extract_of_index_cast(op: Extract, rw: Rewriter) -> Op | None:
    """An extract from an `index_cast` of a tensor casts only the extracted element."""
    cast = op.tensor.producer
    if cast is None or cast.name != "arith.index_cast":
        return None
    from minimlir.dialects.arith import IndexCast

    return IndexCast(rw.insert(Extract(cast.operands[0], op.indices)).result, to=op.result.type)


@pattern
def extract_of_tensor_cast(op: Extract, rw: Rewriter) -> Op | None:
    """A `tensor.cast` changes no element, so an extract can read its source."""
    match op.tensor.producer:
        case Cast(operands=[source]) if isinstance(source.type, TensorType):
            return Extract(source, op.indices)
    return None


@pattern
def insert_into_tensor_cast(op: Insert, rw: Rewriter) -> list[Value] | None:
    """A `tensor.cast` that only makes static sizes dynamic moves from the destination to the result."""
    return absorb_casts(op, rw)
