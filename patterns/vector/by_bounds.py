"""Transfers and masks whose checks the values of their indices make needless."""

from minimlir.analysis.bounds import facts_at, is_anything_known
from minimlir.dialects.vector import ConstantMask, CreateMask, TransferRead, TransferWrite
from minimlir.ir import Op, constant_int
from minimlir.rewrite import EXTRAS, Rewriter, pattern

by_bounds = pattern(labels=[EXTRAS, "bounds"], benefit=0)


@by_bounds
def transfer_in_bounds_by_bounds(op: TransferRead | TransferWrite, rw: Rewriter) -> Op | None:
    """An axis that never starts below 0, and never ends past the size of the base, cannot stick out."""
    flags, base, indices = list(op.in_bounds), op.base, op.indices
    dims = op.permutation_map.dim_positions
    unsure = {axis: dim for axis, dim in enumerate(dims) if dim is not None and not flags[axis]}
    starts = [indices[dim] for dim in unsure.values()]
    has_constant_start = any(start.constant is not None for start in starts)
    if not unsure or not (has_constant_start or is_anything_known(op, starts)):
        return None
    facts = facts_at(op)
    for axis, dim in unsure.items():
        start, length = facts.of(indices[dim]), facts.lanes(op.vector.type, axis)
        flags[axis] = facts.proves(start >= 0, start + length <= facts.size(base, dim))
    if tuple(flags) == op.in_bounds:
        return None
    rw.because(facts.reasons)
    op.in_bounds = tuple(flags)
    return op


@by_bounds
def create_mask_by_bounds(op: CreateMask, rw: Rewriter) -> ConstantMask | None:
    """A bound that always spans its axis lets every lane through, and one that is never positive none."""
    type = op.result.type
    if not is_anything_known(op, op.operands):
        return None
    facts = facts_at(op)
    rw.because(facts.reasons)
    bounds: list[int | None] = []
    for axis, (operand, (size, is_scalable)) in enumerate(zip(op.operands, type.axes or [(1, False)])):
        bound = facts.of(operand)
        if facts.proves(bound <= 0):
            return ConstantMask((0,) * len(op.operands), to=type)
        if facts.proves(bound >= (facts.lanes(type, axis) if type.rank else 1)):
            bounds.append(size)
        else:
            bounds.append(None if is_scalable else constant_int(operand))
    known = tuple([bound for bound in bounds if bound is not None])
    return ConstantMask(known, to=type) if len(known) == len(bounds) else None
