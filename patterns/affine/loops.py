"""`affine.for` and `affine.parallel`."""

from collections.abc import Callable, Sequence

from minimlir.dialects.affine import For, Parallel
from minimlir.ir import AffineMap, Value, constant_int
from minimlir.rewrite import fold

from .counters import without_losers
from .inputs import composed, normalized


@fold
def affine_for_constant_limits(op: For) -> For | None:
    """A lower bound whose results are all constants is the largest of them, and such an upper bound is the
    smallest.
    """
    lower, upper = _constant_results(*op.lower), _constant_results(*op.upper)
    if lower:
        op.lower_map, op.lower_inputs = AffineMap.of(0, 0, [max(lower)]), ()
    if upper:
        op.upper_map, op.upper_inputs = AffineMap.of(0, 0, [min(upper)]), ()
    return op if lower or upper else None


@fold
def compose_affine_for_limits(op: For) -> For | None:
    """The map of an `affine.apply` that produces an operand is composed into the loop bound.

    A result that is repeated, or that can never decide the bound, is dropped.
    """
    return compose_limits(op, without_losers)


def compose_limits(op: For, pruned: Callable[[AffineMap, Sequence[Value], int], AffineMap]) -> For | None:
    """`pruned` drops results of a limit, as `without_losers` does."""
    if not op.lower_map.num_inputs and not op.upper_map.num_inputs and op.trip_count is not None:
        return None
    lower, lower_inputs = normalized(*op.lower)
    lower = _distinct(pruned(lower, lower_inputs, -1))
    upper, upper_inputs = normalized(pruned(*op.upper, 1), op.upper_inputs)
    upper = _distinct(upper)
    changed = None
    if lower is not op.lower_map and lower.is_semi_affine:
        op.lower_map, op.lower_inputs, changed = lower, lower_inputs, op
    if upper is not op.upper_map and upper.is_semi_affine:
        op.upper_map, op.upper_inputs, changed = upper, upper_inputs, op
    return changed


@fold
def affine_for_without_iterations(op: For) -> Sequence[Value] | None:
    """A loop that never runs gives its initial values."""
    return op.inits if op.results and op.trip_count == 0 else None


@fold
def affine_for_without_body(op: For) -> Sequence[Value] | None:
    """A loop whose body only yields is replaced by the values that it yields, if it runs once or they are the
    same in every iteration.
    """
    body = op.body.entry
    if not op.results or body.first_op is not body.last_op:
        return None
    trips, inits = op.trip_count, op.inits
    results = []
    for position, value in enumerate(body.terminator.operands):
        if value.owner is not body:
            if not trips:
                return None
            results.append(value)
        elif value.index == position + 1 or (value.index and trips == 1):
            results.append(inits[value.index - 1])
        else:
            return None
    return results


@fold
def compose_affine_parallel_limits(op: Parallel) -> Parallel | None:
    """The map of an `affine.apply` that produces an operand is composed into the loop bounds."""
    (lower, lower_inputs), (upper, upper_inputs) = composed(*op.lower), composed(*op.upper)
    inputs = [*lower_inputs, *upper_inputs]
    if lower is op.lower_map and upper is op.upper_map and inputs == op.operands:
        return None
    if not (lower.is_semi_affine and upper.is_semi_affine):
        return None
    op.lower_map, op.upper_map, op.inputs = lower, upper, inputs
    return op


def _constant_results(map: AffineMap, inputs: Sequence[Value]) -> Sequence[int] | None:
    """The results of a limit that is not yet one constant, if all are constants."""
    if map.single_constant is not None:
        return None
    return map.fold_constants([constant_int(value) for value in inputs]).constants


def _distinct(map: AffineMap) -> AffineMap:
    return map.with_results(dict.fromkeys(map.results)) if len(map.results) > 1 else map
