"""An associative op whose operand comes from the same op, or from its opposite."""

from functools import partial

from minimlir.dialects import arith
from minimlir.ir import INDEX, Operation, Value, bit_width, element_type
from minimlir.rewrite import EXTRAS, Rewriter, fold, pattern

from .elements import format_of, map_constants
from .extremes import IntegerExtreme
from .integer_math import at_any_index_width
from .lattices import absorbed
from .values import FLOAT_OPERATORS, INTEGER_OPERATORS

FloatExtreme = arith.MaximumF | arith.MinimumF | arith.MaxNumF | arith.MinNumF
Associative = IntegerExtreme | arith.AndI | arith.OrI | arith.XOrI | arith.AddI | arith.MulI

_PAIRS = (arith.AndI, arith.OrI), (arith.MinSI, arith.MaxSI), (arith.MinUI, arith.MaxUI)
_OPPOSITES: dict[type, type] = {one: other for pair in _PAIRS for one, other in (pair, pair[::-1])}


@fold(labels=[EXTRAS])
def absorb_nested_operand(op: IntegerExtreme | FloatExtreme | arith.AndI | arith.OrI) -> Value | None:
    """`min(min(a, b), a)` is `min(a, b)`, and for integers `min(max(a, b), a)` is `a`.

    The same holds for `max`, and for `and` and `or`, which are the minimum and the maximum of each bit.
    """
    kept = absorbed(op, _OPPOSITES.get(type(op)))
    # The outer op may settle the sign of a zero that the inner one leaves open.
    return None if kept is None or _ignores_zero_sign(kept.producer) > _ignores_zero_sign(op) else kept


def _ignores_zero_sign(op: object) -> bool:
    return isinstance(op, FloatExtreme) and "nsz" in (op.fastmath or ())


@pattern(labels=[EXTRAS], benefit=0)
def merge_nested_constants(op: Associative, rw: Rewriter) -> Operation | None:
    """An associative op may combine its constants first, so `(x & a) & b` is `x & (a & b)`."""
    lhs, rhs = op.operands
    inner = lhs.producer
    if type(inner) is not type(op) or rhs.constant is None or inner.rhs.constant is None:
        return None
    operator, width = INTEGER_OPERATORS[type(op)], bit_width(rhs.type)
    if element_type(rhs.type) is INDEX:
        operator = at_any_index_width(operator)
    merged = map_constants(partial(operator, width), [inner.rhs, rhs], rhs.type)
    return None if merged is None else type(op)(inner.lhs, rw.constant(merged))


@pattern(labels=[EXTRAS])
def merge_nested_float_extremes(op: FloatExtreme, rw: Rewriter) -> Operation | None:
    """`max(max(x, a), b)` is `max(x, max(a, b))` for constants `a` and `b`. The same holds for `min`."""
    lhs, rhs = op.operands
    inner = lhs.producer
    if type(inner) is not type(op) or rhs.constant is None or inner.rhs.constant is None:
        return None
    merged = map_constants(partial(FLOAT_OPERATORS[type(op)], format_of(rhs)), [inner.rhs, rhs], rhs.type)
    return None if merged is None else type(op)(inner.lhs, rw.constant(merged), op.fastmath & inner.fastmath)
