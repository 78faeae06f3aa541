"""Reductions that have only one element to reduce."""

from minimlir.dialects import arith
from minimlir.dialects.vector import UNIT_AXIS, Extract, MultiReduction, Reduction, ShapeCast
from minimlir.ir import FloatType, IndexType, IntegerType, Op, Type, Value, VectorType, element_type
from minimlir.rewrite import DONE, Outcome, Rewriter, pattern

_INTEGER_OPS: dict[str, type[arith.IntegerBinary]] = {
    "add": arith.AddI,
    "mul": arith.MulI,
    "minui": arith.MinUI,
    "minsi": arith.MinSI,
    "maxui": arith.MaxUI,
    "maxsi": arith.MaxSI,
    "and": arith.AndI,
    "or": arith.OrI,
    "xor": arith.XOrI,
}
_FLOAT_OPS: dict[str, type[arith.FloatBinary]] = {
    "add": arith.AddF,
    "mul": arith.MulF,
    "minnumf": arith.MinNumF,
    "maxnumf": arith.MaxNumF,
    "minimumf": arith.MinimumF,
    "maximumf": arith.MaximumF,
}


@pattern
def reduction_of_one_element(op: Reduction, rw: Rewriter) -> Outcome:
    """Reducing one element gives that element, combined with the accumulator if there is one."""
    if op.source.type.axes not in ((), (UNIT_AXIS,)):
        return None
    if op.acc is None:
        # A lane that is masked off would have to give the neutral element.
        return None if op.masking_op is not None else _sole_part(op.source, op.result.type, rw)
    combine = _combiner(op.kind, op.result.type)
    if combine is None:
        return None
    lanes = _leave_mask(op, rw)
    combined = combine(_sole_part(op.source, op.result.type, rw), op.acc)
    if isinstance(combined, arith.FloatBinary):
        combined.fastmath = op.fastmath
    return _replace(op, rw.folded(combined), op.acc, lanes, rw)


@pattern
def multi_reduction_of_unit_axes(op: MultiReduction, rw: Rewriter) -> Outcome:
    """Reducing only unit axes combines each element of the accumulator with one element of the source."""
    if any(axis != UNIT_AXIS for at, axis in enumerate(op.source.type.axes) if at in op.reduction_dims):
        return None
    combine = _combiner(op.kind, op.result.type)
    if combine is None:
        return None
    lanes = _leave_mask(op, rw)
    combined = combine(op.acc, _sole_part(op.source, op.result.type, rw))
    return _replace(op, rw.folded(combined), op.acc, lanes, rw)


def _combiner(kind: str, type: Type) -> type[arith.IntegerBinary | arith.FloatBinary] | None:
    element = element_type(type)
    if isinstance(element, FloatType):
        return _FLOAT_OPS.get(kind)
    is_signless = isinstance(element, IndexType) or (isinstance(element, IntegerType) and not element.sign)
    return _INTEGER_OPS.get(kind) if is_signless else None


def _sole_part(vector: Value[VectorType], like: Type, rw: Rewriter) -> Value:
    """`vector` without its reduced axes, so with the shape of `like`."""
    if isinstance(like, VectorType):
        return rw.insert(ShapeCast(vector, to=like.with_element(vector.type.element))).result
    return rw.insert(Extract(vector, [0] * vector.type.rank)).result


def _leave_mask(op: Reduction | MultiReduction, rw: Rewriter) -> Value | None:
    """For a masked op: moves the insertion point out of the mask, and gives the mask for the result."""
    outer = op.masking_op
    if outer is None:
        return None
    rw.insert_before(outer)
    return _sole_part(outer.mask, op.result.type, rw)


def _replace(op: Op, combined: Value, acc: Value, lanes: Value | None, rw: Rewriter) -> Outcome:
    outer = op.parent_op
    if lanes is None or outer is None:
        return combined
    rw.replace(outer, [rw.insert(arith.Select(lanes, combined, acc)).result])
    return DONE
