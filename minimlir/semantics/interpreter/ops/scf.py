"""Structured control flow. The iterations of a parallel loop run one after another, in order."""

from collections.abc import Iterator, Sequence
from operator import lt

from minimlir.dialects import scf
from minimlir.ir import Value
from minimlir.semantics.interpreter.bits import width_of
from minimlir.semantics.interpreter.faults import Undefined
from minimlir.semantics.interpreter.machine import Machine
from minimlir.semantics.interpreter.meanings import meaning
from minimlir.semantics.interpreter.ops.tensor import with_slice
from minimlir.semantics.interpreter.values import Datum, signed, unsigned


def trips(lower: int, upper: int, step: int) -> range:
    if step <= 0:
        raise Undefined(f"the step {step} is not positive", [(step, 1)])
    return range(lower, upper, step)


def grid(axes: Sequence[range]) -> Iterator[tuple[int, ...]]:
    """Like `itertools.product`, which would spell each range out first."""
    if not axes:
        yield ()
    elif all(axes):
        for outer in grid(axes[:-1]):
            for index in axes[-1]:
                yield (*outer, index)


@meaning
def conditional(op: scf.If, run: Machine) -> list[Datum]:
    return run.region(op.then_region if run.decide(run[op.condition]) else op.else_region)


@meaning
def index_switch(op: scf.IndexSwitch, run: Machine) -> list[Datum]:
    selector, cases = run[op.selector], zip(op.cases, op.case_regions)
    return run.region(next((body for case, body in cases if run.equals(selector, case)), op.default_region))


@meaning
def execute_region(op: scf.ExecuteRegion, run: Machine) -> list[Datum]:
    return run.region(op.body)


@meaning
def for_loop(op: scf.For, run: Machine) -> list[Datum]:
    width, read = width_of(op.lower.type), unsigned if op.is_unsigned else signed
    bounds = [read(bound, width) for bound in run.indices([op.lower, op.upper, op.step])]
    carried, body = run.all(op.inits), op.body
    for index in trips(*bounds):
        carried = run.region(body, [signed(index, width), *carried])
    return carried


@meaning
def while_loop(op: scf.While, run: Machine) -> list[Datum]:
    carried = run.all(op.inits)
    while True:
        condition, *passed = run.region(op.before, carried)
        if not run.decide(condition):
            return passed
        carried = run.region(op.after, passed)


def _points(op: scf.Parallel | scf.Forall, run: Machine) -> Iterator[tuple[int, ...]]:
    lists: list[Sequence[Value | int]] = [op.lower_bounds, op.upper_bounds, op.steps]
    lower, upper, steps = map(run.indices, lists)
    # The steps of a loop that is empty along one axis are never taken.
    return grid(list(map(trips, lower, upper, steps)) if all(map(lt, lower, upper)) else [range(0)])


@meaning
def parallel(op: scf.Parallel, run: Machine) -> list[Datum]:
    totals, reducers = run.all(op.inits), op.body.entry.terminator.regions
    for point in _points(op, run):
        parts = run.region(op.body, point)
        totals = [run.region(reducer, pair)[0] for reducer, *pair in zip(reducers, totals, parts)]
    return totals


@meaning
def forall(op: scf.Forall, run: Machine) -> list[Datum]:
    shared, insertions = dict(zip(op.carried, run.all(op.shared))), op.insertions
    for point in _points(op, run):
        run.region(op.body, [*point, *shared.values()])
        for insertion in insertions:
            target = insertion.operands[1]
            shared[target] = with_slice(shared[target], insertion, run)
    return list(shared.values())
