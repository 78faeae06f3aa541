"""Making masks, and `vector.mask`."""

from minimlir.dialects import arith
from minimlir.dialects.vector import ConstantMask, CreateMask, Mask, VScale
from minimlir.ir import I1, Value, VectorType, constant_int, either_order, splat_int, with_element_type
from minimlir.rewrite import Outcome, Rewriter, fold, pattern

MAX_VSCALE_FACTOR = 1 << 31
"""`vscale` fits in 32 bits, so up to this factor their product does not wrap."""


def uniform_mask(mask: Value) -> bool | None:
    """Whether every lane of a mask is on, or every lane is off; `None` if neither is known."""
    match mask.producer:
        case ConstantMask() as constant:
            return _uniform_bounds(constant)
        case CreateMask(bounds=bounds):
            return (
                False
                if any(bound is not None and bound <= 0 for bound in map(constant_int, bounds))
                else None
            )
    lane = splat_int(mask)
    return None if lane is None else bool(lane)


@fold
def uniform_constant_mask(op: ConstantMask) -> int | None:
    """A mask with every lane on, or every lane off, is a splat."""
    lane = _uniform_bounds(op)
    return None if lane is None else int(lane)


@pattern
def create_mask_of_constants(op: CreateMask, rw: Rewriter) -> ConstantMask | None:
    """A `create_mask` is a constant mask if each bound is a constant, or a multiple of `vscale` that covers
    its dimension.
    """
    bounds = []
    for bound, (size, is_scalable) in zip(op.operands, op.result.type.axes or [(1, False)]):
        number = constant_int(bound)
        if number is None:
            number = _vscale_factor(bound)
            if number is None or not size <= number <= MAX_VSCALE_FACTOR:
                return None
        elif is_scalable and number >= 0:
            return None
        bounds.append(max(0, min(number, size)))
    return ConstantMask(tuple([0] * len(bounds) if 0 in bounds else bounds), to=op.result.type)


@fold
def mask_around_nothing(op: Mask) -> Outcome:
    """A `vector.mask` that holds no op and has no passthru gives the values that it yields."""
    if op.masked_op is not None or op.passthru is not None or not op.results:
        return None
    return list(op.body.entry.terminator.operands)


@pattern
def mask_with_all_lanes(op: Mask, rw: Rewriter) -> Outcome:
    """A `vector.mask` whose mask is all true is replaced by the op inside it."""
    return rw.inline_region(op.body) if uniform_mask(op.mask) else None


@pattern
def mask_to_select(op: Mask, rw: Rewriter) -> arith.Select | None:
    """A `vector.mask` that holds no op is a select between the value that it yields and its passthru."""
    if op.masked_op is not None or op.passthru is None or len(op.results) != 1:
        return None
    type = op.passthru.type
    if not isinstance(type, VectorType) or with_element_type(type, I1) is not op.mask.type:
        return None
    return arith.Select(op.mask, op.body.entry.terminator.operands[0], op.passthru)


def _uniform_bounds(op: ConstantMask) -> bool | None:
    if op.bounds == (op.result.type.shape or (1,)):
        return True
    return False if 0 in op.bounds else None


def _vscale_factor(value: Value) -> int | None:
    """The constant `n` for which `value` is `n * vscale`."""
    if isinstance(value.producer, VScale):
        return 1
    for scale, factor in either_order(value.producer) if isinstance(value.producer, arith.MulI) else ():
        if isinstance(scale.producer, VScale):
            return constant_int(factor)
    return None
