"""An interleave and a deinterleave undo each other."""

from minimlir.dialects.vector import Deinterleave, Interleave
from minimlir.ir import Value
from minimlir.rewrite import EXTRAS, fold


@fold(labels=[EXTRAS])
def interleave_of_deinterleave(op: Interleave) -> Value | None:
    """The even and the odd elements of a vector, taken in turn, are that vector."""
    match op.lhs.producer:
        case Deinterleave(source=whole, even=even, odd=odd) if op.lhs is even and op.rhs is odd:
            return whole if whole.type is op.result.type else None
    return None


@fold(labels=[EXTRAS])
def deinterleave_of_interleave(op: Deinterleave) -> tuple[Value, Value] | None:
    """The even elements of an interleave are its first operand, and the odd ones are its second."""
    match op.source.producer:
        case Interleave(lhs=even, rhs=odd) if even.type is op.even.type:
            return even, odd
    return None
