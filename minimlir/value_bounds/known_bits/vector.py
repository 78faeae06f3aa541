"""Ops that only move elements, and the sequence 0, 1, 2, ..."""

from minimlir.analysis.known_bits import Inference, KnownBits, bits_model
from minimlir.dialects.vector import Broadcast, Extract, ExtractStridedSlice, ShapeCast, Step, Transpose
from minimlir.ir import Value


@bits_model
def moved(
    op: Broadcast | Extract | ExtractStridedSlice | ShapeCast | Transpose, result: Value, known: Inference
) -> KnownBits:
    return known.of(op.operands[0])


@bits_model
def step(op: Step, result: Value, known: Inference) -> KnownBits | None:
    type = op.result.type
    return None if type.is_scalable else KnownBits(known.width(result), unsigned=(0, type.element_count - 1))
