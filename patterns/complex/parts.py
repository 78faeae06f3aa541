"""Taking complex numbers apart, and putting them together."""

from minimlir.dialects import arith
from minimlir.dialects.complex import Bitcast, Conj, Create, Im, Neg, Re
from minimlir.ir import ArrayAttr, Attribute, ComplexType, Operation, Value
from minimlir.rewrite import Rewriter, fold, pattern


@fold
def part_of_complex(op: Re | Im) -> Value | Attribute | None:
    """A part of a constant is a constant, and one of a `complex.create` is its operand."""
    position, producer, constant = isinstance(op, Im), op.source.producer, op.source.constant
    if isinstance(constant, ArrayAttr):
        return constant.elements[position]
    return producer.operands[position] if isinstance(producer, Create) else None


@pattern
def part_of_negated_complex(op: Re | Im, rw: Rewriter) -> Operation | None:
    """Negating a `complex.create` negates each of its operands."""
    match op.source.producer:
        case Neg(source=Value(producer=Create() as create)):
            return arith.NegF(create.operands[isinstance(op, Im)])
    return None


@fold
def complex_of_own_parts(op: Create) -> Value | None:
    """The real and the imaginary part of one number make that number."""
    match op.real.producer, op.imaginary.producer:
        case Re(source=first), Im(source=second) if first is second:
            return first
    return None


@fold
def flip_complex_twice(op: Neg | Conj) -> Value | None:
    """Flipping the same signs twice restores them."""
    inner = op.source.producer
    return inner.operands[0] if inner is not None and inner.info is op.info else None


@fold
def complex_bitcast_to_same_type(op: Bitcast) -> Value | None:
    """The same bits in the same type are the same value."""
    return op.source if op.source.type is op.result.type else None


@pattern
def complex_bitcast_of_bitcast(op: Bitcast, rw: Rewriter) -> Operation | None:
    """Two bitcasts in a row are one, if one op can cast between their ends."""
    inner = op.source.producer
    if not isinstance(inner, (Bitcast, arith.Bitcast)):
        return None
    if op.source.type in (inner.source.type, op.result.type):  # A cast to the same type takes any type.
        return None
    ends = inner.source.type, op.result.type
    complex_ends = sum(isinstance(end, ComplexType) for end in ends)
    if complex_ends == 1 or (complex_ends == 2 and ends[0] is ends[1]):
        return Bitcast(inner.source, to=ends[1])
    if complex_ends or any(getattr(end, "sign", "") for end in ends):
        return None
    return arith.Bitcast(inner.source, to=ends[1])
