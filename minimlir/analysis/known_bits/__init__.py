"""The bits and the ranges that an integer of any width is known to have. See `docs/known-bits.md`.

bits = known_bits(value)
if bits.unsigned[1] < 256: ...
"""

from minimlir.analysis.known_bits.domain import KnownBits
from minimlir.analysis.known_bits.inference import Inference, agreed, bits_model, known_bits

__all__ = ["Inference", "KnownBits", "agreed", "bits_model", "known_bits"]
