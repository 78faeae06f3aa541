"""Extrema of counters, and the sizes of carried values. As in mlir-opt, affine loops are left alone."""

from minimlir.analysis.bounds import at_every_index_width
from minimlir.dialects.affine import AffineLoop, Apply, Extremum
from minimlir.dialects.shaped import Dim
from minimlir.dialects.tensor import InsertSlice
from minimlir.ir import CarriedValue, LoopLikeOpInterface, Value, carried_value, constant_int, loop_counter
from minimlir.rewrite import Outcome, Rewriter, pattern

from ..affine.by_bounds import winners
from ..affine.inputs import canonical
from ..affine.symbols import replace_and_demote

MAX_UPDATES = 64
"""How many ops that keep a shape are looked through."""


@pattern
def extremum_in_loop(op: Extremum, rw: Rewriter) -> Outcome:
    """If the bounds and steps of the loops around it let one result always win, it is that result."""
    counters = [counter for value in op.operands if _is_of_loop(value) and (counter := loop_counter(value))]
    if any(constant_int(counter.step) is None for counter in counters):
        return None
    kept = at_every_index_width(op, lambda facts: winners(facts, op.map, op.operands, op.sign), rw.because)
    if kept is None or len(kept) > 1:
        return None
    map, inputs = canonical(op.map.with_results(kept), op.operands)
    return replace_and_demote(rw, op, rw.insert(Apply(map, inputs)).result) if map.is_semi_affine else None


@pattern
def dim_of_carried_value(op: Dim, rw: Rewriter) -> Dim | None:
    """A value that a loop carries or ends with has its first sizes, if no iteration changes them."""
    carried = _carried(op.source)
    if carried is None or not _keeps_shape(carried, [MAX_UPDATES]):
        return None
    op.source = carried.init
    return op


def _is_of_loop(value: Value) -> bool:
    loop = value.producer if value.owner is None else value.owner.parent_op
    return isinstance(loop, LoopLikeOpInterface) and not loop.info.has(AffineLoop)


def _carried(value: Value) -> CarriedValue | None:
    carried = carried_value(value) if _is_of_loop(value) else None
    return None if carried is None or carried.result is None else carried


def _keeps_shape(carried: CarriedValue, steps_left: list[int]) -> bool:
    value = carried.yielded
    while value is not None and value is not carried.argument and steps_left[0] > 0:
        steps_left[0] -= 1
        if isinstance(value.producer, InsertSlice):
            value = value.producer.dest
        else:
            inner = _carried(value) if value.producer is not None else None
            value = inner.init if inner is not None and _keeps_shape(inner, steps_left) else None
    return value is carried.argument
