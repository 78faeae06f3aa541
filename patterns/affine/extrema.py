"""`affine.min` and `affine.max`. An index can be negative, so no rule here knows the sign of an input."""

from functools import lru_cache

from minimlir.dialects.affine import Apply, Extremum, is_dimension, is_symbol
from minimlir.ir import AffineExpr, AffineMap, constant_int
from minimlir.ir.affine import symbol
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
    map = without_offset_losers(op.map, op.sign)
    return None if map is op.map else with_map(op, map, op.operands)


@lru_cache(maxsize=1 << 10)
def without_offset_losers(map: AffineMap, sign: int) -> AffineMap:
    flattener = Flattener()
    best: dict[object, tuple[int, int]] = {}
    for position, result in enumerate(map.results):
        try:
            row = flattener.flatten(result)
        except ZeroDivisionError:
            return map
        entry = sign * row.pop(ONE, 0), position
        terms = frozenset([item for item in row.items() if item[1]])
        best[terms] = min(entry, best.get(terms, entry))
    return map.sub_map(sorted([position for _, position in best.values()]))


@lru_cache(maxsize=1 << 10)
def _sorted(map: AffineMap) -> AffineMap:
    if not all(result.is_pure_affine for result in map.results):
        return map
    flattener = Flattener()
    try:
        rows = {result: flattener.flatten(result) for result in map.results}
    except ZeroDivisionError:
        return map
    if flattener.locals:
        return map
    columns = [
        *[(DIM, at) for at in range(map.num_dims)],
        *[(SYMBOL, at) for at in range(map.num_symbols)],
        ONE,
    ]
    return map.with_results(
        sorted(map.results, key=lambda result: [rows[result].get(at, 0) for at in columns])
    )
