"""Identities of float arithmetic that hold for infinities, NaNs and both zeros."""

from minimlir.dialects.arith import AddF, DivF, FlushDenormals, MulF, NegF, SubF
from minimlir.ir import Operation, Value, either_order, splat_float
from minimlir.rewrite import EXTRAS, Rewriter, fold, pattern


@fold
def negate_twice(op: NegF) -> Value | None:
    """Flipping the sign twice restores it."""
    inner = op.operands[0].producer
    return inner.source if isinstance(inner, NegF) else None


@fold(labels=[EXTRAS])
def flush_denormals_twice(op: FlushDenormals) -> Value | None:
    """A float that has been flushed is not denormal, so flushing it again changes nothing."""
    return op.source if isinstance(op.source.producer, FlushDenormals) else None


@fold
def add_neutral_float_zero(op: AddF | SubF) -> Value | None:
    """`x + -0.0` and `x - 0.0` are `x`. The other zero would turn -0.0 into 0.0.

    So would this one turn 0.0 into -0.0 if the op rounds downward.
    """
    lhs, rhs = op.operands
    term = splat_float(rhs)
    if term is None or op.rounding == "downward" or not term.type.format.is_zero(term.bits):
        return None
    return lhs if term.type.format.is_negative(term.bits) == isinstance(op, AddF) else None


@fold
def scale_by_float_one(op: MulF | DivF) -> Value | None:
    """Multiplying or dividing by one changes nothing."""
    lhs, rhs = op.operands
    factor = splat_float(rhs)
    return lhs if factor is not None and factor.bits == factor.type.format.one() else None


@fold
def multiply_by_float_zero(op: MulF) -> Value | None:
    """A product with zero is zero if `nnan` rules out a NaN and `nsz` lets the sign be either."""
    rhs = op.operands[1]
    factor = splat_float(rhs)
    if factor is None or not factor.type.format.is_zero(factor.bits):
        return None
    return rhs if op.fastmath >= {"nnan", "nsz"} else None


@pattern
def cancel_negations(op: MulF | DivF, rw: Rewriter) -> Operation | None:
    """The signs of two negated operands cancel in a product or a quotient."""
    match op.operands[0].producer, op.operands[1].producer:
        case NegF(source=a), NegF(source=b):
            return type(op)(a, b, op.fastmath, op.rounding)
    return None


@pattern(labels=[EXTRAS])
def add_float_negation(op: AddF, rw: Rewriter) -> Operation | None:
    """`a + -b` is `a - b`, which is how IEEE 754 defines subtraction."""
    for a, negation in either_order(op):
        match negation.producer:
            case NegF(source=b):
                return SubF(a, b, op.fastmath, op.rounding)
    return None


@pattern(labels=[EXTRAS])
def subtract_float_negation(op: SubF, rw: Rewriter) -> Operation | None:
    """`a - -b` is `a + b`."""
    a, negation = op.operands
    match negation.producer:
        case NegF(source=b):
            return AddF(a, b, op.fastmath, op.rounding)
    return None
