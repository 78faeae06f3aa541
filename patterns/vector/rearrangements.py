"""Chains of shape casts, broadcasts and transposes that are one such op."""

from collections.abc import Sequence
from typing import Final

from minimlir.dialects.vector import UNIT_AXIS, Axis, Broadcast, ShapeCast, Transpose, axes_of, broadcasts_to
from minimlir.ir import Operation, Type, Value, VectorType
from minimlir.rewrite import EXTRAS, Rewriter, pattern

_MAX_CHAIN: Final = 8

_VSCALE: Final = (1 << 127) - 1
"""Stands for `vscale`. It is a prime beyond every size, so what holds for it holds for any factor."""

Rearrangement = Broadcast | ShapeCast | Transpose

_Order = list[tuple[int, int]]
"""A loop nest that visits the elements of a vector in row-major order, outermost loop first.

Each loop has a trip count, and a stride in the elements of the chain's source. A stride of 0 repeats.
"""


@pattern(labels=[EXTRAS], benefit=0)
def merge_rearrangements(op: Rearrangement, rw: Rewriter) -> Operation | Value | None:
    """A chain of shape casts, broadcasts and transposes becomes one that orders the elements alike."""
    chain = [op]
    while len(chain) < _MAX_CHAIN and isinstance(link := chain[-1].source.producer, Rearrangement):
        chain.append(link)
    while len(chain) > 1:
        source, order = chain[-1].source, _order_after(chain[::-1])
        if order is not None and (merged := _single_op(source, order, op.result.type)) is not None:
            return merged
        chain.pop()
    return None


def _order_after(chain: Sequence[Rearrangement]) -> _Order | None:
    """`None` if an op cuts through the loops in a way that no loop nest describes."""
    order = _row_major(chain[0].source.type)
    for link in chain:
        if isinstance(link, ShapeCast):
            continue
        by_axis = _split(order, axes_of(link.source.type))
        if by_axis is None or (isinstance(link, Transpose) and not link.is_exact):
            return None
        if isinstance(link, Transpose):
            order = _joined([by_axis[axis] for axis in link.permutation])
        else:
            order = _repeated(by_axis, link.result.type)
    return order


def _single_op(source: Value, order: _Order, type: VectorType) -> Operation | Value | None:
    axes, plain = axes_of(source.type), _row_major(source.type)
    own = _split(plain, axes)
    assert own is not None
    if source.type is type and order == plain:
        return source
    if order == plain and isinstance(source.type, VectorType):
        return ShapeCast(source, to=type)
    if broadcasts_to(source.type, type) and order == _repeated(own, type):
        return Broadcast(source, to=type)
    wanted = _split(order, type.axes)
    if wanted is None or sorted(wanted) != sorted(own):
        return None
    unused = list(range(len(own)))
    return Transpose(source, tuple([unused.pop([own[at] for at in unused].index(loops)) for loops in wanted]))


def _length(axis: Axis) -> int:
    return axis[0] * _VSCALE if axis[1] else axis[0]


def _row_major(type: Type) -> _Order:
    count = 1
    for axis in axes_of(type):
        count *= _length(axis)
    return [(count, 1)] if count > 1 else []


def _repeated(by_axis: list[_Order], type: VectorType) -> _Order:
    """The order after a broadcast to this type."""
    padded: list[_Order] = [[]] * (type.rank - len(by_axis)) + by_axis
    return _joined(
        [loops or [(_length(axis), 0)] for loops, axis in zip(padded, type.axes) if axis != UNIT_AXIS]
    )


def _joined(by_axis: Sequence[_Order]) -> _Order:
    """The loops of all axes, where two that run on from each other are one."""
    order: _Order = []
    for loops in by_axis:
        for count, stride in loops:
            if order and order[-1][1] == count * stride:
                count *= order.pop()[0]
            order.append((count, stride))
    return order


def _split(order: _Order, axes: Sequence[Axis]) -> list[_Order] | None:
    """The loops that run along each axis. A loop is cut in two where an axis ends inside it."""
    left, by_axis = order[::-1], []
    for axis in axes:
        length, loops = _length(axis), []
        while length > 1:
            count, stride = left.pop()
            if count > length and count % length == 0:
                left.append((count // length, stride))
                count, stride = length, stride * (count // length)
            if length % count:
                return None
            loops.append((count, stride))
            length //= count
        by_axis.append(loops)
    return by_axis
