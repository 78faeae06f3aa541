"""`affine.min` and `affine.max`. An index can be negative, so no rule here knows the sign of an input."""

from functools import lru_cache

from minimlir.dialects.affine import Apply, Extremum, is_dimension, is_symbol
from minimlir.ir import AffineExpr, AffineMap, constant_int
from minimlir.ir.affine import AddExpr, ConstantExpr, symbol
from minimlir.ir.affine.flatten import DIM, ONE, SYMBOL, Flattener
from minimlir.rewrite import EXTRAS, Outcome, Rewriter, fold, pattern

from .applications import selected_input, simplified, with_map
from .compose import apply, joined
from .inputs import Applied

MAX_RESULTS = 64
"""Merging stops at this many results: a chain of minima can double their number with each link."""


@fold
def extremum_of_constants(op: Extremum) -> Outcome:
    """Each result whose inputs are constants is evaluated; if all are, the winner is known."""
    numbers = [constant_int(value) for value in op.operands]
    map = op.map if numbers.count(None) == len(numbers) else op.map.fold_constants(numbers)
    if map.constants is not None:
        return min(map.constants) if op.sign > 0 else max(map.constants)
    if map.num_symbols == 1 and map.results == (symbol(0),):
        return op.operands[-1]
    if map is op.map:
        return None
    op.map = map
    return op


@pattern
def extremum_of_one_result(op: Extremum, rw: Rewriter) -> Outcome:
    """The only result wins."""
    if len(op.map.results) != 1:
        return None
    # Unlike an extremum, an apply cannot have a loop counter as a symbol.
    if any(is_dimension(value) and not is_symbol(value) for value in op.operands[op.map.num_dims :]):
        return apply(rw, op.map, op.operands)
    return Apply(op.map, op.operands)


@pattern
def extremum_of_duplicates(op: Extremum, rw: Rewriter) -> Outcome:
    """A result that is there twice wins no more than once."""
    distinct = dict.fromkeys(op.map.results)
    if len(distinct) == len(op.map.results):
        return None
    return with_map(op, op.map.with_results(distinct), op.operands)


@pattern
def extremum_of_extremum(op: Extremum, rw: Rewriter) -> Outcome:
    """The least of some values and a minimum is the least of them all; likewise the greatest."""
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
    """An input that an apply computes can be computed in place; like terms can then be collected."""
    simple = simplified(op)
    return with_map(op, *simple) if simple is not None and simple[0].is_semi_affine else None


@pattern
def sort_extremum(op: Extremum, rw: Rewriter) -> Outcome:
    """The order of the results does not matter, so linear ones are sorted by their coefficients."""
    map = _sorted(op.map)
    return None if map is op.map else with_map(op, map, op.operands)


@pattern(labels=[EXTRAS])
def extremum_of_offsets(op: Extremum, rw: Rewriter) -> Outcome:
    """Of two results that differ by a constant, the same one always wins."""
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
    if isinstance(expr, AddExpr) and isinstance(expr.rhs, ConstantExpr):
        return expr.lhs, expr.rhs.value
    return (None, expr.value) if isinstance(expr, ConstantExpr) else (expr, 0)


@lru_cache(maxsize=1 << 12)
def _sorted(map: AffineMap) -> AffineMap:
    rows = [_coefficients(result, map.num_dims, map.num_symbols) for result in map.results]
    if not all(rows) or rows == sorted(rows):
        return map
    return map.sub_map(sorted(range(len(rows)), key=rows.__getitem__))


@lru_cache(maxsize=1 << 12)
def _coefficients(expr: AffineExpr, num_dims: int, num_symbols: int) -> tuple[int, ...]:
    """Of each dimension, each symbol and 1; none if the expression is not linear."""
    flattener = Flattener()
    try:
        row = flattener.flatten(expr)
    except ZeroDivisionError:
        return ()
    columns = [*[(DIM, at) for at in range(num_dims)], *[(SYMBOL, at) for at in range(num_symbols)], ONE]
    return () if flattener.locals else tuple([row.get(column, 0) for column in columns])
