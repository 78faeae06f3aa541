"""Ops that are applied twice. An op may hold any attribute, so the two must agree in all of them."""

from minimlir.ir import Operation, Value
from minimlir.ir.traits import Idempotent, Involution
from minimlir.rewrite import fold


def _applied_before(op: Operation) -> Operation | None:
    inner = op.operands[0].producer if len(op.operands) == 1 else None
    if inner is None or inner.name != op.name or len(inner.operands) != 1:
        return None
    return inner if (inner.properties, inner.attributes) == (op.properties, op.attributes) else None


def _as_result(op: Operation, value: Value) -> Value | None:
    return value if op.result_types == [value.type] and value.producer is not op else None


@fold(trait=Idempotent)
def idempotent(op: Operation) -> Value | None:
    """The trait says that `f(f(x))` is `f(x)`, and for two operands that `f(x, x)` is `x`."""
    is_pair = len(op.operands) == 2 and op.operands[0] is op.operands[1]
    return _as_result(op, op.operands[0]) if is_pair or _applied_before(op) else None


@fold(trait=Involution)
def involution(op: Operation) -> Value | None:
    """The trait says that `f(f(x))` is `x`."""
    inner = _applied_before(op)
    return None if inner is None else _as_result(op, inner.operands[0])
