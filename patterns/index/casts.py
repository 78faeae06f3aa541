"""Casts of constants to and from an index."""

from minimlir.dialects.index import Cast, CastS
from minimlir.ir import I1, INDEX, IntegerAttr, IntegerType, Value, bit_width, to_signed, to_unsigned
from minimlir.rewrite import EXTRAS, Rewriter, fold, pattern


def _cast_constant(op: Cast) -> IntegerAttr | None:
    constant = op.source.constant
    if not isinstance(constant, IntegerAttr):
        return None
    read = to_signed if isinstance(op, CastS) else to_unsigned
    widths = (32, 64) if constant.type is INDEX else (bit_width(constant.type),)
    results = {IntegerAttr(read(constant.value, width), op.result.type) for width in widths}
    return results.pop() if len(results) == 1 else None


@fold
def evaluate_index_cast(op: Cast) -> IntegerAttr | None:
    """A cast of a constant to an index or to `i1` is evaluated.

    A 32-bit index is the low half of a 64-bit one.
    """
    return _cast_constant(op) if op.result.type in (INDEX, I1) else None


@pattern(labels=[EXTRAS])
def evaluate_index_cast_to_integer(op: Cast, rw: Rewriter) -> Value | None:
    """A cast of a constant index to an integer is evaluated, if 32-bit and 64-bit indices give the same
    result.
    """
    type = op.result.type
    constant = _cast_constant(op) if isinstance(type, IntegerType) and not type.sign else None
    return None if constant is None else rw.constant(constant)
