"""Arithmetic on indices."""

from minimlir.dialects import index
from minimlir.value_bounds.known_bits import integers
from minimlir.value_bounds.known_bits.integers import SIGNED, UNSIGNED

integers.register(
    {
        index.Add: integers.ADD,
        index.Sub: integers.SUBTRACT,
        index.Mul: integers.MULTIPLY,
        index.And: integers.AND,
        index.Or: integers.OR,
        index.XOr: integers.XOR,
        index.Shl: integers.SHIFT_LEFT,
        index.FloorDivS: integers.FLOOR_DIVIDE,
        index.ShrS: integers.SHIFT_RIGHT[SIGNED],
        index.ShrU: integers.SHIFT_RIGHT[UNSIGNED],
        index.DivS: integers.DIVIDE[SIGNED],
        index.DivU: integers.DIVIDE[UNSIGNED],
        index.CeilDivS: integers.CEIL_DIVIDE[SIGNED],
        index.CeilDivU: integers.CEIL_DIVIDE[UNSIGNED],
        index.RemS: integers.REMAINDER[SIGNED],
        index.RemU: integers.REMAINDER[UNSIGNED],
        index.MinS: integers.MINIMUM[SIGNED],
        index.MinU: integers.MINIMUM[UNSIGNED],
        index.MaxS: integers.MAXIMUM[SIGNED],
        index.MaxU: integers.MAXIMUM[UNSIGNED],
        index.CastS: integers.CAST[SIGNED],
        index.CastU: integers.CAST[UNSIGNED],
    }
)
