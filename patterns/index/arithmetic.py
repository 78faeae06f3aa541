"""Arithmetic on indices. A constant is folded only if 32 and 64 bits agree on the result."""

from minimlir.dialects import index
from minimlir.ir import INDEX, IntegerAttr, Operation, Value, constant_int
from minimlir.rewrite import Rewriter, fold, pattern

from ..arith import integer_math as integers

# A signed quotient that overflows is undefined, so it may as well wrap.
_OPERATORS: dict[type, integers.Operator] = {
    index.Add: integers.add,
    index.Sub: integers.subtract,
    index.Mul: integers.multiply,
    index.DivS: integers.signed(integers.truncated_quotient),
    index.DivU: integers.divide_unsigned,
    index.CeilDivS: integers.signed(integers.ceiling_quotient),
    index.CeilDivU: integers.ceil_divide_unsigned,
    index.FloorDivS: integers.signed(integers.floor_quotient),
    index.RemS: integers.remainder_signed,
    index.RemU: integers.remainder_unsigned,
    index.And: integers.bitwise_and,
    index.Or: integers.bitwise_or,
    index.XOr: integers.bitwise_xor,
    index.Shl: integers.shift_left,
    index.ShrS: integers.shift_right_signed,
    index.ShrU: integers.shift_right_unsigned,
    index.MaxS: integers.max_signed,
    index.MaxU: integers.max_unsigned,
    index.MinS: integers.min_signed,
    index.MinU: integers.min_unsigned,
}


def _at_both_widths(op: index.Binary, first: Value, second: Value) -> int | None:
    lhs, rhs = constant_int(first), constant_int(second)
    if lhs is None or rhs is None:
        return None
    return integers.at_any_index_width(_OPERATORS[type(op)])(INDEX.width, lhs, rhs)


@fold
def evaluate_index_op(op: index.Binary) -> int | None:
    """An op on constant indices is evaluated, if a target with 32-bit indices would compute the low half of
    that result.
    """
    return _at_both_widths(op, op.lhs, op.rhs)


@fold
def add_zero_index(op: index.Add | index.Sub) -> Value | None:
    """Adding or subtracting zero changes nothing."""
    return op.lhs if constant_int(op.rhs) == 0 else None


@fold
def multiply_index_by_zero_or_one(op: index.Mul) -> Value | int | None:
    """`x * 0` is zero, and `x * 1` is `x`."""
    factor = constant_int(op.rhs)
    return 0 if factor == 0 else op.lhs if factor == 1 else None


@pattern
def merge_index_constants(op: index.Associative, rw: Rewriter) -> Operation | None:
    """An associative op may combine its constants first."""
    inner = op.lhs.producer
    if type(inner) is not type(op) or (merged := _at_both_widths(op, op.rhs, inner.rhs)) is None:
        return None
    constant = rw.insert(index.Constant(IntegerAttr(merged, op.result.type)))
    return type(op)(inner.lhs, constant.result)
