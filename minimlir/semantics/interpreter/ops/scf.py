"""Structured control flow. The iterations of a parallel loop run in order, and must not race."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from minimlir.dialects import scf, tensor
from minimlir.semantics.interpreter.bits import width_of
from minimlir.semantics.interpreter.machine import Machine
from minimlir.semantics.interpreter.meanings import meaning
from minimlir.semantics.interpreter.ops.tensor import insert_into, slice_of
from minimlir.semantics.interpreter.races import READ, WRITE, Access, race
from minimlir.semantics.interpreter.values import Array, Datum, signed, unsigned


def grid(axes: Sequence[range]) -> Iterator[tuple[int, ...]]:
    """Like `itertools.product`, which would spell each range out first."""
    if not axes:
        yield ()
    elif all(axes):
        for outer in grid(axes[:-1]):
            for index in axes[-1]:
                yield (*outer, index)


def in_parallel(points: Iterable[tuple[int, ...]], run: Machine) -> Iterator[tuple[int, ...]]:
    """The same points. Whatever runs after one of them, and before the next, is one iteration."""
    with run.races.parallel() as loop:
        for iteration, point in enumerate(points):
            loop.iteration = iteration
            yield point


@meaning
def conditional(op: scf.If, run: Machine) -> list[Datum]:
    return run.region(op.then_region if run.decide(run[op.condition]) else op.else_region)


@meaning
def index_switch(op: scf.IndexSwitch, run: Machine) -> list[Datum]:
    selector, cases = run[op.selector], zip(op.cases, op.case_regions)
    return run.region(
        next(
            (body for case, body in cases if run.equals(selector, signed(case, run.index_bitwidth))),
            op.default_region,
        )
    )


@meaning
def execute_region(op: scf.ExecuteRegion, run: Machine) -> list[Datum]:
    return run.region(op.body)


@meaning
def for_loop(op: scf.For, run: Machine) -> list[Datum]:
    width, read = width_of(run.resolved(op.lower.type)), unsigned if op.is_unsigned else signed
    bounds = [read(bound, width) for bound in run.indices([op.lower, op.upper, op.step])]
    carried, body = run.all(op.inits), op.body
    for index in run.trips(*bounds):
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
    """It is lowered to a nest, so nothing after an empty axis is looked at. No step is taken then either."""
    axes = []
    for lower, upper, step in zip(op.lower_bounds, op.upper_bounds, op.steps):
        if run.index(lower) >= run.index(upper):
            return iter(())
        axes.append(run.indices([lower, upper, step]))
    return grid([run.trips(*axis) for axis in axes])


@meaning
def parallel(op: scf.Parallel, run: Machine) -> list[Datum]:
    totals, reducers = run.all(op.inits), op.body.entry.terminator.regions
    for point in in_parallel(_points(op, run), run):
        parts = run.region(op.body, point)
        totals = [run.region(reducer, pair)[0] for reducer, *pair in zip(reducers, totals, parts)]
    return totals


class _SharedTensor:
    """An output of a forall, and which iteration has read or written each element."""

    _NOBODY, _SEVERAL = -1, -2

    def __init__(self, start: Array, run: Machine) -> None:
        self.contents = run.copy(start)
        self._touched = {access: np.full(start.shape, self._NOBODY) for access in (READ, WRITE)}

    def touch(self, box: Any, access: Access, iteration: int) -> None:
        if box is None:
            return
        for other in (WRITE, READ) if access == WRITE else (WRITE,):
            owners = self._touched[other][box]
            if np.any((owners != self._NOBODY) & (owners != iteration)):
                raise race(access, other, "an element of a shared tensor")
        owners = self._touched[access][box]
        is_alone = (owners == self._NOBODY) | (owners == iteration)
        self._touched[access][box] = np.where(is_alone, iteration, self._SEVERAL)


@meaning
def forall(op: scf.Forall, run: Machine) -> list[Datum]:
    """Each iteration sees the outputs as they were at the start."""
    starts, insertions = dict(zip(op.carried, map(run.array, op.shared))), op.insertions
    shared = {value: _SharedTensor(start, run) for value, start in starts.items()}
    reads = [
        each
        for each in op.body.entry.ops
        if isinstance(each, tensor.ExtractSlice | tensor.Extract)
        and each.operands[0] in shared
        and each.results[0].is_used
    ]
    for iteration, point in enumerate(in_parallel(_points(op, run), run)):
        run.region(op.body, [*point, *starts.values()])
        for read in reads:
            source = shared[read.operands[0]]
            is_slice = isinstance(read, tensor.ExtractSlice)
            box = (
                slice_of(read, source.contents, run)[0] if is_slice else tuple(run.indices(read.operands[1:]))
            )
            source.touch(box, READ, iteration)
        for insertion in insertions:
            target = shared[insertion.operands[1]]
            target.touch(insert_into(target.contents, insertion, run), WRITE, iteration)
    return [each.contents for each in shared.values()]
