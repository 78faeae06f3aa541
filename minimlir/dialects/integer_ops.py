"""The families of integer ops that `arith` and `index` share: those that some right operands do not suit."""

from minimlir.ir import (
    INDEX,
    ConditionallySpeculatable,
    PoisonOpInterface,
    bit_width,
    element_type,
    splat_int,
)
from minimlir.ir.attributes import to_signed

MIN_INDEX_WIDTH = 32


class UnsignedDivision(ConditionallySpeculatable):
    """A quotient or a remainder, which is undefined for a divisor of zero."""

    def is_speculatable(self) -> bool:
        return _divisor(self) not in (None, 0)


class SignedDivision(ConditionallySpeculatable):
    """It is also undefined for the least integer and -1."""

    def is_speculatable(self) -> bool:
        return _divisor(self) not in (None, 0, -1)


class Shift(PoisonOpInterface):
    """A shift by the width or more is poison."""

    def can_create_poison(self) -> bool:
        places, type = splat_int(self.operands[1]), element_type(self.operands[1].type)
        width = MIN_INDEX_WIDTH if type is INDEX else bit_width(type)
        return places is None or not 0 <= places < width or super().can_create_poison()


def _divisor(op: ConditionallySpeculatable) -> int | None:
    """An index may have 32 bits, which are all that then count."""
    number = splat_int(op.operands[1])
    is_index = element_type(op.operands[1].type) is INDEX
    return to_signed(number, MIN_INDEX_WIDTH) if is_index and number is not None else number
