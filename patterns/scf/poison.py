"""Whether it is safe to branch on a condition that was not tested before."""

from typing import Final

from minimlir.dialects import arith
from minimlir.ir import Operation, Value, bit_width, is_poison, splat_int

_REACH: Final = 64
"""How many values one question looks at."""


def may_be_poison(value: Value) -> bool:
    """Whether the arithmetic behind a value can make poison. Arguments and loaded values are trusted."""
    seen, pending = {value}, [value]
    while pending:
        value = pending.pop()
        op = value.producer
        if is_poison(value) or len(seen) > _REACH:
            return True
        if op is None or op.info.dialect not in ("arith", "index", "math"):
            continue
        if _makes_poison(op):
            return True
        pending.extend([operand for operand in op.operands if operand not in seen])
        seen.update(op.operands)
    return False


def _makes_poison(op: Operation) -> bool:
    if isinstance(op, arith.Wrapping | arith.TruncI) and op.overflow:
        return True
    if isinstance(op, arith.Truncating) and op.exact:
        return True
    if not {"nnan", "ninf"}.isdisjoint(getattr(op, "fastmath", None) or ()):
        return True
    if isinstance(op, arith.ShLI | arith.ShRSI | arith.ShRUI):
        places = splat_int(op.rhs)
        return places is None or not 0 <= places < bit_width(op.lhs.type)
    return isinstance(op, arith.FloatToInteger) or op.name in ("index.shl", "index.shrs", "index.shru")
