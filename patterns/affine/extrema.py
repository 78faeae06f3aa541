"""`affine.min` and `affine.max`. An index can be negative, so no rule here knows the sign of an input."""

from functools import lru_cache

from minimlir.dialects.affine import Apply, Extremum
from minimlir.ir import AffineExpr, AffineMap, constant_int, has_constant_operand
from minimlir.ir.affine import AddExpr, ConstantExpr, coefficients, symbol
from minimlir.rewrite import EXTRAS, Outcome, Rewriter, fold, pattern

from .applications import selected_input, simplified, with_map
from .compose import apply, joined
from .inputs import Applied
from .symbols import is_only_dimension, replace_and_demote

MAX_RESULTS = 64
"""Merging stops at this many results: a chain of minima can double their number with each link."""


@fold
def extremum_of_constants(op: Extremum) -> Outcome:
    """Each result of the map that depends only on constants is evaluated. If all do, the op is a constant."""
    map = op.map
    if has_constant_operand(op):
        map = map.fold_constants([constant_int(value) for value in op.operands])
    if map.constants is not None:
        return min(map.constants) if op.sign > 0 else max(map.constants)
    if map.num_symbols == 1 and map.results == (symbol(0),):
        # A fold cannot change the applies that would then have a dimension for a symbol.
        is_applied = any(isinstance(user, Apply) for user in op.result.users)
        return None if is_applied and is_only_dimension(op.operands[-1]) else op.operands[-1]
    if map is op.map:
        return None
    op.map = map
    return op


@pattern
def extremum_of_one_result(op: Extremum, rw: Rewriter) -> Outcome:
    """The minimum or maximum of a single expression is an `affine.apply` of it."""
    if len(op.map.results) != 1:
        return None
    # Unlike an extremum, an apply cannot have a loop counter as a symbol.
    if any(map(is_only_dimension, op.operands[op.map.num_dims :])):
        value = rw.value(apply(rw, op.map, op.operands))
    else:
        value = rw.insert(Apply(op.map, op.operands)).result
    return replace_and_demote(rw, op, value)


@pattern
def extremum_of_duplicates(op: Extremum, rw: Rewriter) -> Outcome:
    """A result that the map lists twice changes neither the minimum nor the maximum."""
    results = op.map.results
    if len(set(results)) == len(results):
        return None
    return with_map(op, op.map.with_results(dict.fromkeys(results)), op.operands)


@pattern
def extremum_of_extremum(op: Extremum, rw: Rewriter) -> Outcome:
    """An `affine.min` of another `affine.min` is one minimum of all their results.

    The same holds for `affine.max`.
    """
    if not any(isinstance(value.producer, type(op)) for value in op.operands):
        return None
    own: list[AffineExpr] = []
    merged: list[Applied] = []
    for result in op.map.results:
        value = selected_input(op, result)
        producer = None if value is None else value.producer
        if isinstance(producer, type(op)) and producer is not op:
            merged.append((producer.map, producer.operands))
        else:
            own.append(result)
    if not merged or len(own) + sum([len(map.results) for map, _ in merged]) > MAX_RESULTS:
        return None
    return with_map(op, *joined([(op.map.with_results(own), op.operands), *merged]))


@pattern
def compose_extremum(op: Extremum, rw: Rewriter) -> Outcome:
    """The map of an `affine.apply` that produces an operand is composed into this op's map, which is then
    simplified.
    """
    simple = simplified(op)
    return with_map(op, *simple) if simple is not None and simple[0].is_semi_affine else None


@pattern
def sort_extremum(op: Extremum, rw: Rewriter) -> Outcome:
    """The order of the results does not matter, so linear ones are sorted by their coefficients."""
    map = _sorted(op.map)
    return None if map is op.map else with_map(op, map, op.operands)


@pattern(labels=[EXTRAS])
def extremum_of_offsets(op: Extremum, rw: Rewriter) -> Outcome:
    """If two results differ by a constant, only the smaller can be the minimum, and only the larger the
    maximum.
    """
    map = _without_offset_losers(op.map, op.sign)
    return None if map is op.map else with_map(op, map, op.operands)


@lru_cache(maxsize=1 << 12)
def _without_offset_losers(map: AffineMap, sign: int) -> AffineMap:
    best: dict[object, tuple[int, int]] = {}
    for position, result in enumerate(map.results):
        rest, offset = _split_offset(result)
        entry = sign * offset, position
        best[rest] = min(entry, best.get(rest, entry))
    return map if len(best) == len(map.results) else map.sub_map(sorted([at for _, at in best.values()]))


def _split_offset(expr: AffineExpr) -> tuple[AffineExpr | None, int]:
    """Simplifying has put the terms in order, and the constant last."""
    match expr:
        case AddExpr(lhs=rest, rhs=ConstantExpr(value=offset)):
            return rest, offset
        case ConstantExpr(value=offset):
            return None, offset
    return expr, 0


@lru_cache(maxsize=1 << 12)
def _sorted(map: AffineMap) -> AffineMap:
    rows = [coefficients(result, map.num_dims, map.num_symbols) for result in map.results]
    if not all(rows) or rows == sorted(rows):
        return map
    return map.sub_map(sorted(range(len(rows)), key=rows.__getitem__))
