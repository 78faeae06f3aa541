"""Sizes that a long chain of ops hands on. Resolving each `dim` one op at a time would be quadratic."""

from typing import Final

from minimlir.dialects.linalg import Relayout, Softmax, Structured
from minimlir.dialects.tensor import Dim, InsertSlice
from minimlir.ir import TensorType, Value
from minimlir.rewrite import DONE, Done, Rewriter, pattern

from ..shaped.dims import asked_axis
from .of_linalg import deciding_axis

MIN_LINKS: Final = 6

Axis = tuple[Value, int]


@pattern
def resolve_dims_of_long_chain(op: Dim, rw: Rewriter) -> Done | None:
    """If each op of a chain takes a size from the one before, a `dim` of any of them can ask the first."""
    if (asked := asked_axis(op)) is None:
        return None
    links: dict[Axis, None] = {}
    link = op.source, asked
    while link not in links and (earlier := _earlier(*link)) is not None:
        links[link], link = None, earlier
    if len(links) < MIN_LINKS or link in links:
        return None
    (first, first_axis), _ = links.popitem()
    for tensor, axis in links:
        for user in tensor.users:
            if isinstance(user, Dim) and asked_axis(user) == axis:
                rw.insert_before(user)
                user.source = first
                if axis != first_axis:
                    user.index = rw.value(first_axis)
                rw.changed(user)
    return DONE


def _earlier(tensor: Value, axis: int) -> Axis | None:
    """The axis of an operand that the other rules ask in the place of this dynamic one."""
    if not isinstance(tensor.type, TensorType) or tensor.type.shape[axis] is not None:
        return None
    match tensor.producer:
        case Structured() as op:
            return deciding_axis(op, tensor.index, axis)
        case Softmax(source=operand) | Relayout(dest=operand) | InsertSlice(dest=operand):
            return operand, axis
    return None
