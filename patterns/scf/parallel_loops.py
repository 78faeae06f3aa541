"""`scf.parallel` and `scf.forall`."""

from minimlir.dialects.scf import Forall, Parallel
from minimlir.ir import DYNAMIC, NO_ATTRIBUTES, Mixed, Value, constant_int
from minimlir.rewrite import DONE, Outcome, Rewriter, pattern

from ..builtin.regions import insert_around_old_regions, replace_keeping
from .regions import sole_op
from .trip_counts import trip_count

Grid = Forall | Parallel


@pattern
def forall_constant_bounds(op: Forall, rw: Rewriter) -> Forall | None:
    """A bound or a step that is a constant becomes static."""
    old = op.lower_bounds, op.upper_bounds, op.steps
    new = tuple(map(_with_constants, old))
    if new == old:
        return None
    op.lower_bounds, op.upper_bounds, op.steps = new
    return op


@pattern
def forall_drop_idle_outputs(op: Forall, rw: Rewriter) -> Outcome:
    """A shared output that is never written, or whose result is not used, is dropped.

    Its uses read the initial tensor.
    """
    if not op.results:
        return None
    carried, insertions = op.carried, op.insertions
    written = {insertion.operands[1] for insertion in insertions}
    kept = [result for result in op.results if result.is_used and carried[result.index] in written]
    if len(kept) == len(op.results):
        return None
    idle = set(carried).difference([carried[result.index] for result in kept])
    for insertion in insertions:
        if insertion.operands[1] in idle:
            rw.erase(insertion)
    for argument, init, result in zip(carried, op.shared, op.results):
        if argument in idle:
            rw.replace_uses(argument, init)
            rw.replace_uses(result, init)
    op.body.entry.erase_arguments([argument.index for argument in idle])
    replace_keeping(op, op.rebuilt(shared=[op.tied_init(result) for result in kept]), kept, rw)
    return DONE


@pattern
def grid_without_iterations(op: Grid, rw: Rewriter) -> Outcome:
    """An `scf.parallel` or an `scf.forall` with an empty dimension never runs its body, so it gives its
    initial values.
    """
    return op.inits if not _is_mapped(op) and 0 in _trips(op) else None


@pattern
def parallel_with_one_iteration(op: Parallel, rw: Rewriter) -> Outcome:
    """An `scf.parallel` with one iteration is replaced by its body, and each reduction is applied once to its
    initial value.
    """
    if any(count != 1 for count in _trips(op)):
        return None
    reduction = op.body.entry.terminator
    rw.inline(op.body.entry, op.lower_bounds)
    rw.insert_before(reduction)
    results = [
        rw.inline_region(reducer, [init, value])[0]
        for reducer, init, value in zip(reduction.regions, op.inits, reduction.operands)
    ]
    rw.erase(reduction)
    return results


@pattern
def forall_with_one_iteration(op: Forall, rw: Rewriter) -> Outcome:
    """An `scf.forall` with one iteration is replaced by its body, and its parallel insertions become
    `tensor.insert_slice`.
    """
    if _is_mapped(op) or any(count != 1 for count in _trips(op)):
        return None
    from minimlir.dialects import tensor  # Most loops never need this dialect.

    terminator, insertions = op.body.entry.terminator, op.insertions
    targets = [insertion.operands[1].index - len(op.steps) for insertion in insertions]
    results: list[Value] = list(op.shared)
    rw.inline(op.body.entry, [*map(rw.value, op.lower_bounds), *results])
    for insertion, target in zip(insertions, targets):
        assert isinstance(insertion, tensor.ParallelInsertSlice)
        window = insertion.offsets, insertion.sizes, insertion.strides
        results[target] = rw.insert(tensor.InsertSlice(insertion.source, results[target], *window)).result
    rw.erase(terminator)
    return results


@pattern
def grid_drop_unit_axes(op: Grid, rw: Rewriter) -> Grid | None:
    """A dimension of a parallel loop that has one iteration is dropped, as its induction variable is always
    the lower bound.
    """
    trips = _trips(op)
    kept = [axis for axis, count in enumerate(trips) if count != 1]
    if len(kept) in (0, len(trips)) or _is_mapped(op):
        return None
    _fix_unit_counters(op, rw)
    op.body.entry.erase_arguments([axis for axis, count in enumerate(trips) if count == 1])
    for field in "lower_bounds", "upper_bounds", "steps":
        items = getattr(op, field)
        setattr(op, field, [items[axis] for axis in kept])
    if isinstance(op, Parallel):
        op.attributes = NO_ATTRIBUTES  # They may describe the axes one by one.
    return op


@pattern
def forall_constant_counter(op: Forall, rw: Rewriter) -> Outcome:
    """In a dimension with one iteration, the induction variable is the lower bound, even if a mapping keeps
    that dimension.
    """
    return DONE if _fix_unit_counters(op, rw) else None


@pattern
def merge_nested_parallels(op: Parallel, rw: Rewriter) -> Outcome:
    """An `scf.parallel` that holds nothing but another, whose bounds do not depend on it, becomes one loop
    with the dimensions of both.
    """
    inner, outer_body = sole_op(op.body), op.body.entry
    if not isinstance(inner, Parallel) or op.results or inner.results:
        return None
    if any(bound.owner is outer_body for bound in inner.operands):
        return None
    # As in mlir-opt, the body waits for the next iteration, which shows in the order of the constants.
    rw.postpone(inner)
    op.attributes = NO_ATTRIBUTES  # They may describe the axes one by one.
    body = inner.body.take()
    counters, body.entry.arguments, outer_body.arguments = outer_body.arguments + body.arguments, [], []
    for counter in counters:
        body.entry.adopt_argument(counter)
    lower, upper = [*op.lower_bounds, *inner.lower_bounds], [*op.upper_bounds, *inner.upper_bounds]
    return insert_around_old_regions(Parallel(lower, upper, [*op.steps, *inner.steps], (), body), rw)


def _trips(op: Grid) -> list[int | None]:
    return list(map(trip_count, op.lower_bounds, op.upper_bounds, op.steps))


def _is_mapped(op: Grid) -> bool:
    """Whether the axes are tied to processing units, which a later pass looks for."""
    return isinstance(op, Forall) and op.mapping is not None and bool(op.mapping.elements)


def _with_constants(items: Mixed) -> Mixed:
    numbers = map(constant_int, items)
    return tuple([item if number in (None, DYNAMIC) else number for item, number in zip(items, numbers)])


def _fix_unit_counters(op: Grid, rw: Rewriter) -> bool:
    changed = False
    for counter, lower, count in zip(op.induction_variables, op.lower_bounds, _trips(op)):
        if count == 1 and counter.is_used:
            rw.replace_uses(counter, rw.value(lower))
            changed = True
    return changed
