"""Whether it is safe to branch on a condition that was not tested before."""

from typing import Final

from minimlir.ir import PoisonOpInterface, Value, is_poison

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
        if not isinstance(op, PoisonOpInterface):
            continue
        if op.can_create_poison():
            return True
        pending.extend([operand for operand in op.operands if operand not in seen])
        seen.update(op.operands)
    return False
