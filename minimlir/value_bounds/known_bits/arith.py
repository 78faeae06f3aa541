"""Integer arithmetic."""

from minimlir.analysis.known_bits import Inference, KnownBits, bits_model
from minimlir.dialects import arith
from minimlir.ir import Value
from minimlir.value_bounds.known_bits import integers
from minimlir.value_bounds.known_bits.integers import SIGNED, UNSIGNED

integers.register(
    {
        arith.AddI: integers.ADD,
        arith.SubI: integers.SUBTRACT,
        arith.MulI: integers.MULTIPLY,
        arith.AndI: integers.AND,
        arith.OrI: integers.OR,
        arith.XOrI: integers.XOR,
        arith.ShLI: integers.SHIFT_LEFT,
        arith.FloorDivSI: integers.FLOOR_DIVIDE,
        arith.ShRSI: integers.SHIFT_RIGHT[SIGNED],
        arith.ShRUI: integers.SHIFT_RIGHT[UNSIGNED],
        arith.DivSI: integers.DIVIDE[SIGNED],
        arith.DivUI: integers.DIVIDE[UNSIGNED],
        arith.CeilDivSI: integers.CEIL_DIVIDE[SIGNED],
        arith.CeilDivUI: integers.CEIL_DIVIDE[UNSIGNED],
        arith.RemSI: integers.REMAINDER[SIGNED],
        arith.RemUI: integers.REMAINDER[UNSIGNED],
        arith.MinSI: integers.MINIMUM[SIGNED],
        arith.MinUI: integers.MINIMUM[UNSIGNED],
        arith.MaxSI: integers.MAXIMUM[SIGNED],
        arith.MaxUI: integers.MAXIMUM[UNSIGNED],
        arith.ExtSI: integers.CAST[SIGNED],
        arith.ExtUI: integers.CAST[UNSIGNED],
        arith.TruncI: integers.CAST[SIGNED],
        arith.IndexCast: integers.CAST[SIGNED],
        arith.IndexCastUI: integers.CAST[UNSIGNED],
    }
)


@bits_model
def select(op: arith.Select, result: Value, known: Inference) -> KnownBits | None:
    chosen = known.of(op.true_value)
    return None if chosen.is_unknown else chosen.union(known.of(op.false_value))
