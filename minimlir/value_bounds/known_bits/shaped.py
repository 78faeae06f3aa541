"""Sizes and ranks."""

from minimlir.analysis.known_bits import Inference, KnownBits, bits_model
from minimlir.dialects.shaped import Dim, Rank
from minimlir.ir import Value


@bits_model
def size(op: Dim | Rank, result: Value, known: Inference) -> KnownBits:
    width = known.width(result)
    return KnownBits(width, zeros=1 << width - 1)
