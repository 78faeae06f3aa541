"""Counts of bits, and magnitudes."""

from minimlir.analysis.known_bits import Inference, KnownBits, bits_model
from minimlir.dialects.math import AbsI, CountLeadingZeros, CountTrailingZeros, CtPop
from minimlir.ir import Value


@bits_model
def count(op: CountLeadingZeros | CountTrailingZeros | CtPop, result: Value, known: Inference) -> KnownBits:
    width = known.width(result)
    return KnownBits(width, unsigned=(0, width))


@bits_model
def magnitude(op: AbsI, result: Value, known: Inference) -> KnownBits:
    """The least integer is its own magnitude, which is right when it is read as unsigned."""
    least, most = known.of(op.source).signed
    return KnownBits(known.width(result), unsigned=(max(least, -most, 0), max(-least, most)))
