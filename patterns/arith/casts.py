"""A cast of a cast."""

from minimlir.analysis.bounds import facts_at
from minimlir.dialects.arith import (
    Bitcast,
    ExtF,
    ExtI,
    ExtSI,
    ExtUI,
    IndexCast,
    IndexCastUI,
    IndexConversion,
    IntegerToFloat,
    ShRSI,
    ShRUI,
    SIToFP,
    TruncF,
    TruncI,
    UIToFP,
)
from minimlir.ir import (
    ComplexType,
    IndexType,
    IntegerType,
    Op,
    Operation,
    Value,
    bit_width,
    compatible_shapes,
    splat_int,
)
from minimlir.ir.floats import FloatFormat
from minimlir.rewrite import EXTRAS, Outcome, Rewriter, fold, pattern

from .elements import format_of
from .integer_math import limits


@fold
def extend_twice(op: ExtI) -> Operation | None:
    """Two extensions of the same kind in a row are one extension.

    Only the `nneg` of the first speaks of the source that is left.
    """
    inner = op.operands[0].producer
    if type(inner) is not type(op):
        return None
    if isinstance(op, ExtUI) and isinstance(inner, ExtUI):
        op.non_negative = inner.non_negative
    op.source = inner.source
    return op


@pattern
def sign_extend_zero_extended(op: ExtSI, rw: Rewriter) -> Operation | None:
    """A zero-extended integer has a clear sign bit, so extending it again also adds zeros."""
    inner = op.operands[0].producer
    return ExtUI(inner.source, to=op.result.type) if isinstance(inner, ExtUI) else None


@fold
def truncate_extended(op: TruncI) -> Outcome:
    """A truncation that cuts off all the bits that an extension added can use the source of it."""
    inner = op.operands[0].producer
    if not isinstance(inner, ExtI) or bit_width(inner.source.type) < bit_width(op.result.type):
        return None
    if inner.source.type is op.result.type:
        return inner.source
    op.source = inner.source
    return op


@fold
def truncate_twice(op: TruncI) -> Operation | None:
    """Two truncations in a row are one.

    It keeps its overflow flags only if the first truncation is known to have kept the value.
    """
    inner = op.operands[0].producer
    if not isinstance(inner, TruncI):
        return None
    # After `nsw`, or with both, the number in between is the original one.
    if "nsw" not in inner.overflow and not ("nuw" in inner.overflow and "nuw" in op.overflow):
        op.overflow = frozenset()
    op.source = inner.source
    return op


@pattern
def shorten_extension(op: TruncI, rw: Rewriter) -> Operation | None:
    """A truncation that cuts off only some of the bits that an extension added is a shorter extension."""
    match op.operands[0].producer:
        case ExtI(source=narrow) as extension if bit_width(narrow.type) < bit_width(op.result.type):
            return type(extension)(narrow, to=op.result.type)
    return None


@pattern
def truncate_signed_shift(op: TruncI, rw: Rewriter) -> Operation | None:
    """If a truncation cuts off exactly the bits that `shrsi` shifted in, `shrui` does as well.

    A negative number then no longer fits as a signed one, so `nsw` is dropped unless `nuw` rules that out.
    """
    shift = op.operands[0].producer
    if not isinstance(shift, ShRSI):
        return None
    if splat_int(shift.rhs) != bit_width(shift.lhs.type) - bit_width(op.result.type):
        return None
    unsigned = rw.insert(ShRUI(shift.lhs, shift.rhs, shift.exact))
    return TruncI(unsigned.result, op.overflow if "nuw" in op.overflow else frozenset(), to=op.result.type)


@pattern
def index_cast_round_trip(op: IndexConversion, rw: Rewriter) -> Value | None:
    """A cast there and back changes nothing if the number fits the type in between."""
    inner = op.operands[0].producer
    if type(inner) is not type(op) or inner.source.type is not op.result.type:
        return None
    width = bit_width(inner.result.type)
    if width >= bit_width(op.result.type):
        return inner.source
    return inner.source if _is_within(op, inner.source, *limits(width, isinstance(op, IndexCast))) else None


def _is_within(op: Operation, number: Value, low: int, high: int) -> bool:
    """Whether it is a scalar that lies between these whenever `op` runs."""
    if not isinstance(number.type, (IndexType, IntegerType)):
        return False
    facts = facts_at(op)
    return facts.proves(facts.of(number) >= low, facts.of(number) <= high)


@pattern
def index_cast_of_extended(op: IndexConversion, rw: Rewriter) -> Operation | None:
    """A cast to an index extends as `extsi` or `extui` does, so it can use the source of an extension of its
    own kind.
    """
    match op.operands[0].producer, op:
        case (ExtSI(source=narrow), IndexCast()) | (ExtUI(source=narrow), IndexCastUI()):
            return type(op)(narrow, to=op.result.type)
    return None


@fold
def bitcast_to_same_type(op: Bitcast) -> Value | None:
    """The same bits in the same type are the same value."""
    return op.source if op.source.type is op.result.type else None


@pattern
def bitcast_twice(op: Bitcast, rw: Rewriter) -> Operation | None:
    """Two bitcasts in a row are one, as neither changes a bit."""
    inner = op.operands[0].producer
    if not isinstance(inner, Bitcast):
        return None
    source, result = inner.source.type, op.result.type
    # Memrefs with different static sizes can be cast into each other only by way of a dynamic one.
    if not compatible_shapes(getattr(source, "shape", ()), getattr(result, "shape", ())):
        return None
    return Bitcast(inner.source, to=result)


@pattern
def bitcast_of_complex_bitcast(op: Bitcast, rw: Rewriter) -> Operation | None:
    """The bits of a complex number can be cast to the last type at once."""
    inner = op.source.producer
    # By its name, so that the dialect is not imported for a program without it.
    if not isinstance(inner, Op) or inner.name != "complex.bitcast":
        return None
    return inner.rebuilt(to=op.result.type) if isinstance(inner.operands[0].type, ComplexType) else None


@fold
def contract_float_round_trip(op: ExtF) -> Value | None:
    """With `contract` on both casts, the rounding in between may be left out, unless it is also what
    keeps a number finite.
    """
    match op.operands[0].producer:
        case TruncF(source=wide) as inner if wide.type is op.result.type:
            if inner.rounding not in (None, "to_nearest_even") or not format_of(inner.result).has_infinity:
                return None
            return wide if all("contract" in (cast.fastmath or ()) for cast in (inner, op)) else None
    return None


@fold
def truncate_extended_float(op: TruncF) -> Outcome:
    """An `extf` that keeps every value does not affect the rounding of a `truncf` that follows it."""
    inner = op.operands[0].producer
    if not isinstance(inner, ExtF) or not _contains(format_of(inner.result), format_of(inner.source)):
        return None
    if inner.source.type is op.result.type:
        return inner.source
    if bit_width(inner.source.type) <= bit_width(op.result.type):
        return None
    op.source = inner.source
    return op


def _contains(wide: FloatFormat, narrow: FloatFormat) -> bool:
    return (
        wide.precision >= narrow.precision
        and wide.max_exponent >= narrow.max_exponent
        and wide.min_exponent <= narrow.min_exponent
        and wide.has_negative_zero >= narrow.has_negative_zero
    )


@pattern
def truncate_converted_integer(op: TruncF, rw: Rewriter) -> Operation | None:
    """An integer can go straight to the narrow format if the wide one did not round it first.

    Rounding twice may differ from rounding once, but not for a number that overflows either way.
    """
    inner = op.operands[0].producer
    if not isinstance(inner, IntegerToFloat) or op.rounding is not None:
        return None
    wide, narrow = format_of(inner.result), format_of(op.result)
    is_signed = isinstance(inner, SIToFP)
    bits = bit_width(inner.source.type) - is_signed
    if wide.has_infinity:
        bits = min(bits, narrow.max_exponent + 1)
    if not wide.has_zero:
        return None
    exact = min(wide.precision, wide.max_exponent)
    if bits > exact and not _is_within(op, inner.source, *limits(exact + is_signed, is_signed)):
        return None
    return type(inner)(inner.source, to=op.result.type)


@pattern(labels=[EXTRAS])
def convert_extended_integer(op: IntegerToFloat, rw: Rewriter) -> Operation | None:
    """An extension keeps the number, so the conversion to a float can read the narrow integer."""
    match op.operands[0].producer:
        case ExtUI(source=narrow):
            return UIToFP(narrow, to=op.result.type)
        case ExtSI(source=narrow) if isinstance(op, SIToFP):
            return SIToFP(narrow, to=op.result.type)
    return None
