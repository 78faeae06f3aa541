"""Letting a destination-style op see through the casts that hide static sizes from it."""

from minimlir.dialects.shaped import DestinationStyle
from minimlir.ir import IRError, TensorType, Value
from minimlir.rewrite import Rewriter

from ..shaped.sizes import before_forgetting, cast_to


def absorb_casts(op: DestinationStyle, rw: Rewriter) -> list[Value] | None:
    """The results, under their old types, of a copy of `op` that uses the source of each such cast.

    The casts stay if the op would be invalid with what they hide: it may never run.
    """
    operands = [_sharper(value) for value in op.operands]
    if operands == op.operands:
        return None
    twin: DestinationStyle = op.clone()
    twin.splice_operands(0, len(operands), operands)
    inits = [value for value in twin.inits if isinstance(value.type, TensorType)]
    for result, init in zip(twin.results, inits):
        result.type = init.type
    try:
        twin.verify()
    except IRError:
        twin.erase()
        return None
    rw.insert(twin)
    return [cast_to(rw, new, old.type) for new, old in zip(twin.results, op.results)]


def _sharper(value: Value) -> Value:
    return (before_forgetting(value) if isinstance(value.type, TensorType) else None) or value
