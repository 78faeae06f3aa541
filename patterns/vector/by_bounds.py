"""Transfers and masks whose checks the values of their indices make needless."""

from typing import TYPE_CHECKING

from minimlir.analysis.bounds import at_every_index_width, is_anything_known
from minimlir.dialects.vector import ConstantMask, CreateMask, TransferRead, TransferWrite
from minimlir.ir import Op, constant_int
from minimlir.rewrite import EXTRAS, Rewriter, pattern

if TYPE_CHECKING:
    from minimlir.analysis.bounds import Facts

by_bounds = pattern(labels=[EXTRAS, "bounds"], benefit=0)


@by_bounds
def transfer_in_bounds_by_bounds(op: TransferRead | TransferWrite, rw: Rewriter) -> Op | None:
    """A dimension of a transfer is marked `in_bounds` if its index is never negative and the vector never
    reaches past the end of the base.
    """
    flags, base, indices = op.in_bounds, op.base, op.indices
    dims = op.permutation_map.dim_positions
    unsure = {axis: dim for axis, dim in enumerate(dims) if dim is not None and not flags[axis]}
    starts = [indices[dim] for dim in unsure.values()]
    has_constant_start = any(start.constant is not None for start in starts)
    if not unsure or not (has_constant_start or is_anything_known(op, starts)):
        return None

    def fits(facts: "Facts", axis: int, dim: int) -> bool:
        start, length = facts.of(indices[dim]), facts.lanes(op.vector.type, axis)
        return facts.proves(start >= 0, start + length <= facts.size(base, dim))

    fitting = at_every_index_width(
        op, lambda facts: [axis for axis, dim in unsure.items() if fits(facts, axis, dim)] or None, rw.because
    )
    if fitting is None:
        return None
    op.in_bounds = tuple([flag or axis in fitting for axis, flag in enumerate(flags)])
    return op


@by_bounds
def create_mask_by_bounds(op: CreateMask, rw: Rewriter) -> ConstantMask | None:
    """A `create_mask` is a constant mask if each bound is a constant or always covers its dimension, or if
    one bound is never positive.
    """
    if not is_anything_known(op, op.operands):
        return None
    bounds = at_every_index_width(op, lambda facts: _constant_bounds(op, facts), rw.because)
    return None if bounds is None else ConstantMask(bounds, to=op.result.type)


def _constant_bounds(op: CreateMask, facts: "Facts") -> tuple[int, ...] | None:
    type = op.result.type
    bounds: list[int | None] = []
    for axis, (operand, (size, is_scalable)) in enumerate(zip(op.operands, type.axes or [(1, False)])):
        bound = facts.of(operand)
        if facts.proves(bound <= 0):
            return (0,) * len(op.operands)
        if facts.proves(bound >= (facts.lanes(type, axis) if type.rank else 1)):
            bounds.append(size)
        else:
            bounds.append(None if is_scalable else constant_int(operand))
    known = tuple([bound for bound in bounds if bound is not None])
    return known if len(known) == len(bounds) else None
