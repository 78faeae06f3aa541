"""Affine loops and conditions, as those of scf."""

import math

from minimlir.dialects import affine, arith, scf
from minimlir.ir import I1, INDEX, Block, FloatAttr, FloatType, IntegerType, Op, Region, Type, Value
from minimlir.rewrite import Rewriter, fold, pattern

from ..affine.counters import without_losers
from ..affine.loops import compose_limits
from .expressions import build, expand, extremum, feeds_affine_op

_REDUCERS: dict[str, tuple[type[arith.IntegerBinary | arith.FloatBinary], float]] = {
    "addf": (arith.AddF, 0),
    "mulf": (arith.MulF, 1),
    "maximumf": (arith.MaximumF, -math.inf),
    "minimumf": (arith.MinimumF, math.inf),
    "maxnumf": (arith.MaxNumF, math.nan),
    "minnumf": (arith.MinNumF, math.nan),
    "addi": (arith.AddI, 0),
    "muli": (arith.MulI, 1),
    "andi": (arith.AndI, -1),
    "ori": (arith.OrI, 0),
    "xori": (arith.XOrI, 0),
}
"""Each kind's op and neutral element. Of the others, `assign` has none, and arith lacks the types."""


@fold
def compose_limits_to_lower(op: affine.For) -> affine.For | None:
    """It stands in for `compose-affine-for-limits`, and asks nothing of the loops around this one.

    mlir-opt has lowered those by the time that it folds this one.
    """
    return compose_limits(
        op, lambda map, inputs, sign: without_losers(map, [Value(INDEX) for _ in inputs], sign)
    )


@pattern
def lower_affine_for(op: affine.For, rw: Rewriter) -> Op | None:
    """It counts from the greatest result of its lower map to the least of its upper map."""
    if feeds_affine_op([op.induction_variable]):
        return None
    lower, upper, step = extremum(rw, -1, *op.lower), extremum(rw, 1, *op.upper), rw.value(op.step)
    return scf.For(lower, upper, step, op.inits, _yielding(rw, op.body))


@pattern
def lower_affine_if(op: affine.If, rw: Rewriter) -> Op:
    """The inputs lie in the set if each constraint holds."""
    count, zero = op.condition.num_dims, rw.value(0)
    holds: Value | None = None
    for constraint, is_equality in zip(op.condition.as_map.results, op.condition.equalities):
        value = expand(rw, constraint, op.inputs[:count], op.inputs[count:])
        test = build(rw, arith.CmpI("eq" if is_equality else "sge", value, zero))
        holds = test if holds is None else build(rw, arith.AndI(holds, test))
    branches = _yielding(rw, op.then_region), _yielding(rw, op.else_region)
    return scf.If(holds or rw.value(1, I1), *branches, to=op.result_types)


@pattern
def lower_affine_parallel(op: affine.Parallel, rw: Rewriter) -> Op | None:
    """Each counter gets its two bounds, and each reduction starts from its neutral element."""
    if (
        min(op.steps, default=0) < 1
        or feeds_affine_op(op.body.arguments)
        or not all(map(_can_reduce, op.reductions, op.result_types))
    ):
        return None
    lower, upper = [], []
    for position in range(len(op.steps)):
        start, end = op.limits_of(position)
        lower.append(extremum(rw, -1, *start))
        upper.append(extremum(rw, 1, *end))
    steps = [rw.value(step) for step in op.steps]
    inits = [_neutral(rw, kind, type) for kind, type in zip(op.reductions, op.result_types)]
    reducers = list(map(_reducer, op.reductions, op.result_types))
    _end_with(rw, op.body, scf.Reduce(op.body.entry.terminator.operands, reducers))
    return scf.Parallel(lower, upper, steps, inits, op.body.take())


def _yielding(rw: Rewriter, region: Region) -> Region:
    if region.blocks:
        _end_with(rw, region, scf.Yield(region.entry.terminator.operands))
    return region.take()


def _end_with(rw: Rewriter, region: Region, terminator: Op) -> None:
    old = region.entry.terminator
    terminator.location = old.location
    rw.erase(old)
    region.entry.append(terminator)


def _can_reduce(kind: str, type: Type) -> bool:
    return kind in _REDUCERS and not (isinstance(type, IntegerType) and type.sign)


def _neutral(rw: Rewriter, kind: str, type: Type) -> Value:
    number = _REDUCERS[kind][1]
    return rw.value(FloatAttr.of(number, type) if isinstance(type, FloatType) else int(number), type)


def _reducer(kind: str, type: Type) -> Region:
    block = Block([type, type])
    combined = _REDUCERS[kind][0](block.arguments[0], block.arguments[1])
    block.append(combined, scf.ReduceReturn(combined.result))
    return Region([block])
