"""Identities that the same ops of `arith` have. They hold at any width."""

from minimlir.dialects import index
from minimlir.ir import IntegerAttr, Operation, Value, constant_int
from minimlir.rewrite import EXTRAS, Rewriter, fold, pattern

from ..arith.lattices import absorbed

SignedQuotient = index.DivS | index.CeilDivS | index.FloorDivS
Quotient = SignedQuotient | index.DivU | index.CeilDivU

_OPPOSITES = {index.MinS: index.MaxS, index.MaxS: index.MinS, index.MinU: index.MaxU, index.MaxU: index.MinU}


@fold(labels=[EXTRAS])
def index_shift_identity(op: index.Shl | index.ShrS | index.ShrU) -> Value | int | None:
    """A shift by zero, a shift of zero and a signed shift of -1 change nothing, and `x >> x` is zero."""
    number, places = constant_int(op.lhs), constant_int(op.rhs)
    if places is not None:
        return op.lhs if places == 0 else None
    if number == 0 or (number == -1 and isinstance(op, index.ShrS)):
        return op.lhs
    return 0 if op.lhs is op.rhs and not isinstance(op, index.Shl) else None


@fold(labels=[EXTRAS])
def index_quotient_identity(op: Quotient) -> Value | int | None:
    """`x / 1` is `x`, `0 / x` is zero, and `x / x` is one. A divisor of zero would be undefined behaviour."""
    divisor = constant_int(op.rhs)
    if divisor is not None:
        return op.lhs if divisor == 1 else None
    return 1 if op.lhs is op.rhs else 0 if constant_int(op.lhs) == 0 else None


@fold(labels=[EXTRAS])
def index_remainder_identity(op: index.RemS | index.RemU) -> int | None:
    """No remainder is left of zero, nor by a division by one, by a signed -1 or by the dividend itself."""
    divisor = constant_int(op.rhs)
    if divisor is not None:
        return 0 if divisor == 1 or (divisor == -1 and isinstance(op, index.RemS)) else None
    return 0 if op.lhs is op.rhs or constant_int(op.lhs) == 0 else None


@pattern(labels=[EXTRAS])
def divide_index_by_minus_one(op: SignedQuotient, rw: Rewriter) -> Operation | None:
    """`x / -1` is `0 - x`, however the quotient is rounded."""
    if constant_int(op.rhs) != -1:
        return None
    return index.Sub(rw.insert(index.Constant(IntegerAttr(0, op.result.type))).result, op.lhs)


@fold(labels=[EXTRAS])
def index_op_with_self(
    op: index.Sub | index.XOr | index.And | index.Or | index.MinS | index.MinU | index.MaxS | index.MaxU,
) -> Value | int | None:
    """`x - x` and `x ^ x` are zero. The `and`, `or`, minimum and maximum of `x` and `x` are `x`."""
    if op.lhs is not op.rhs:
        return None
    return 0 if isinstance(op, (index.Sub, index.XOr)) else op.lhs


@fold(labels=[EXTRAS])
def index_logic_with_uniform_bits(op: index.And | index.Or | index.XOr) -> Value | None:
    """A mask of all zeros or all ones either keeps every bit of the other operand, or overrules it."""
    mask = constant_int(op.rhs)
    if mask == (-1 if isinstance(op, index.And) else 0):
        return op.lhs
    return op.rhs if mask in (0, -1) and not isinstance(op, index.XOr) else None


@fold(labels=[EXTRAS])
def index_extreme_of_extreme(op: index.MinS | index.MinU | index.MaxS | index.MaxU) -> Value | None:
    """`min(min(a, b), a)` is `min(a, b)`, and `min(max(a, b), a)` is `a`. The same holds for `max`."""
    return absorbed(op, _OPPOSITES[type(op)])
