"""Integer multiplications, divisions and remainders."""

from minimlir.dialects.arith import CeilDivSI, CeilDivUI, DivSI, DivUI, FloorDivSI, MulI, RemSI, RemUI
from minimlir.ir import Operation, Value, bit_width, constant_int, other_operand, splat_int
from minimlir.rewrite import Rewriter, fold, pattern

from .elements import is_one
from .integer_math import least


@fold
def multiply_by_zero(op: MulI) -> Value | None:
    """A product with zero is zero."""
    rhs = op.operands[1]
    return rhs if splat_int(rhs) == 0 else None


@fold
def multiply_by_one(op: MulI) -> Value | None:
    """Multiplying by one changes nothing."""
    lhs, rhs = op.operands
    return lhs if is_one(rhs) else None


@pattern
def merge_constant_factors(op: MulI, rw: Rewriter) -> Operation | None:
    """`(x * a) * b` is `x * (a * b)` for constants `a` and `b`.

    The overflow flags that both ops have can stay: if `a * b` wraps, they allow only `x = 0`. The exception
    is a signed product of 2^(width - 1), which `x = -1` brings back into range.
    """
    lhs, rhs = op.operands
    inner = lhs.producer
    if not isinstance(inner, MulI):
        return None
    first, second = constant_int(inner.operands[1]), constant_int(rhs)
    if first is None or second is None:
        return None
    flags = op.overflow & inner.overflow
    if first * second == -least(bit_width(lhs.type)) and "nuw" not in flags:
        flags -= {"nsw"}
    return MulI(inner.lhs, rw.value(first * second, lhs.type), flags)


@fold
def divide_by_one(op: DivSI | DivUI | CeilDivSI | CeilDivUI | FloorDivSI) -> Value | None:
    """Dividing by one changes nothing, however the quotient is rounded."""
    lhs, rhs = op.operands
    return lhs if is_one(rhs) else None


@fold
def divide_product_by_factor(op: DivSI | DivUI) -> Value | None:
    """`(a * b) / b` is `a` if the product is known not to wrap."""
    match op.operands[0].producer:
        case MulI(overflow=flags) as product if ("nsw" if isinstance(op, DivSI) else "nuw") in flags:
            return other_operand(product, op.rhs)
    return None


@fold
def remainder_by_one(op: RemSI | RemUI) -> int | None:
    """The remainder of a division by one is zero."""
    return 0 if is_one(op.operands[1]) else None
