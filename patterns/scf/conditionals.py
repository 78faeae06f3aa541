"""`scf.if` and `scf.index_switch`."""

from collections.abc import Sequence
from itertools import islice

from minimlir.analysis import uses_inside, uses_within
from minimlir.dialects import arith
from minimlir.dialects.scf import If, IndexSwitch
from minimlir.ir import FALSE, TRUE, Region, Value, constant_int
from minimlir.rewrite import DONE, Outcome, Rewriter, fold, pattern

from ..builtin.regions import insert_around_old_regions, is_defined_directly_in
from ..shaped.chains import LONG_CHAIN
from .poison import may_be_poison
from .regions import only_yields, redirect, set_yielded, sole_op, yielded


@fold
def if_of_negation(op: If) -> If | None:
    """An `scf.if` on a negated condition is one on the condition itself, with its regions swapped."""
    condition = _negated(op.condition)
    if condition is None or not op.else_region.blocks:
        return None
    op.condition, op.regions = condition, op.regions[::-1]
    return op


@pattern
def merge_adjacent_ifs(op: If, rw: Rewriter) -> Outcome:
    """Two `scf.if` ops in a row on the same condition, or on a condition and its negation, become one."""
    earlier = op.previous_op
    if not isinstance(earlier, If) or (sequels := _regions_under(earlier.condition, op)) is None:
        return None
    row = {earlier: earlier.regions, op: sequels} | _long_row_after(op, earlier.condition)
    for use, region in [each for part in row for result in part.results for each in uses_within(row, result)]:
        source, user = use.value.producer, region.parent_op
        assert isinstance(source, If) and isinstance(user, If)
        redirect(use, row[source][row[user].index(region)].entry.terminator.operands[use.value.index], rw)
    joined = [_joined(regions, rw) for regions in zip(*row.values())]
    types = [type for part in row for type in part.result_types]
    results = iter(
        insert_around_old_regions(If(earlier.condition, joined[0], joined[1], to=types), rw).results
    )
    for part in row:
        rw.replace(part, list(islice(results, len(part.results))))
    return DONE


@pattern
def merge_nested_ifs(op: If, rw: Rewriter) -> Outcome:
    """An `scf.if` that holds nothing but another becomes one `scf.if` on the `and` of their conditions."""
    inner = sole_op(op.then_region)
    if not isinstance(inner, If) or not only_yields(op.else_region) or not only_yields(inner.else_region):
        return None
    # The inner condition is about to be tested even where the outer one fails.
    if may_be_poison(inner.condition):
        return None
    if_true, if_false = yielded(op.then_region), yielded(op.else_region)
    inner_true, inner_false = yielded(inner.then_region), yielded(inner.else_region)
    pairs = list(zip(if_true, if_false))
    if any(first.producer is inner and inner_false[first.index] is not second for first, second in pairs):
        return None
    both = rw.insert(arith.AndI(op.condition, inner.condition)).result
    selected = {
        position: rw.insert(arith.Select(op.condition, first, second)).result
        for position, (first, second) in enumerate(pairs)
        if first.producer is not inner
    }
    passed = [inner_true[value.index] if value.producer is inner else value for value in if_true]
    otherwise = op.else_region.take() if op.results else Region()
    merged = insert_around_old_regions(If(both, inner.then_region.take(), otherwise, to=op.result_types), rw)
    set_yielded(merged.then_region.entry, passed, rw)
    return [selected.get(result.index, result) for result in merged.results]


@pattern
def condition_inside_if(op: If, rw: Rewriter) -> Outcome:
    """The condition is known to be true in the `then` region, and false in the `else` region."""
    condition = op.condition
    if condition.has_one_use or condition.constant is not None:
        return None
    known: dict[Region, Value] = {}
    for use, region in uses_inside(op, condition):
        if region not in known:
            known[region] = rw.constant(TRUE if region is op.then_region else FALSE)
        redirect(use, known[region], rw)
    return DONE if known else None


@pattern
def if_to_select(op: If, rw: Rewriter) -> Outcome:
    """A result for which both regions yield values from outside is an `arith.select` between those values."""
    if not op.results or not (selectable := _selectable(op)):
        return None
    pairs = list(zip(yielded(op.then_region), yielded(op.else_region)))
    chosen = {
        position: first if first is second else rw.insert(arith.Select(op.condition, first, second)).result
        for position, (first, second) in selectable.items()
    }
    kept = [pair for position, pair in enumerate(pairs) if position not in chosen]
    rest = If(
        op.condition, op.then_region.take(), op.else_region.take(), to=[first.type for first, _ in kept]
    )
    insert_around_old_regions(rest, rw)
    for side, region in enumerate(rest.regions):
        set_yielded(region.entry, [pair[side] for pair in kept], rw)
    results = iter(rest.results)
    return [chosen[position] if position in chosen else next(results) for position in range(len(pairs))]


@pattern
def drop_empty_else(op: If, rw: Rewriter) -> If | None:
    """An `else` region that does nothing and yields nothing can be left out."""
    if op.results or not op.else_region.blocks or not only_yields(op.else_region):
        return None
    rw.erase_block(op.else_region.entry)
    return op


@pattern
def if_of_constant(op: If, rw: Rewriter) -> Outcome:
    """A constant condition always picks the same region."""
    condition = constant_int(op.condition)
    if condition is None:
        return None
    region = op.then_region if condition else op.else_region
    return rw.inline_region(region) if region.blocks else ()


@pattern
def if_yielding_its_condition(op: If, rw: Rewriter) -> Outcome:
    """A result that is true from one region and false from the other is the condition or its negation."""
    outcome = None
    for result, first, second in zip(op.results, yielded(op.then_region), yielded(op.else_region)):
        if result.is_used and {first.constant, second.constant} == {TRUE, FALSE}:
            value = op.condition
            if first.constant is FALSE:
                value = rw.insert(arith.XOrI(value, rw.constant(TRUE))).result
            rw.replace_uses(result, value)
            outcome = DONE
    return outcome


@pattern
def index_switch_of_constant(op: IndexSwitch, rw: Rewriter) -> Outcome:
    """A constant selector always picks the same region."""
    number = constant_int(op.selector)
    return None if number is None else rw.inline_region(op.region_for(number))


def _negated(condition: Value) -> Value | None:
    """The value that `condition` is the negation of."""
    producer = condition.producer
    return producer.lhs if isinstance(producer, arith.XOrI) and producer.rhs.constant is TRUE else None


def _regions_under(condition: Value, op: If) -> tuple[Region, ...] | None:
    """The region of `op` that runs if `condition` holds, and then the other."""
    if op.condition is condition:
        return op.regions
    return (
        op.regions[::-1]
        if _negated(op.condition) is condition or _negated(condition) is op.condition
        else None
    )


def _long_row_after(op: If, condition: Value) -> dict[If, tuple[Region, ...]]:
    """The next ifs on this condition, if they are many. The row ends where `if-to-select` has work to do."""
    row = {}
    while isinstance(following := op.next_op, If) and not _selectable(op):
        if (regions := _regions_under(condition, following)) is None:
            break
        op, row[following] = following, regions
    return row if len(row) >= LONG_CHAIN else {}


def _selectable(op: If) -> dict[int, tuple[Value, Value]]:
    """The positions at which both regions yield values from outside, and those values."""
    return {
        position: (first, second)
        for position, (first, second) in enumerate(zip(yielded(op.then_region), yielded(op.else_region)))
        if not is_defined_directly_in(op, first) and not is_defined_directly_in(op, second)
    }


def _joined(regions: Sequence[Region], rw: Rewriter) -> Region:
    """Empties regions into one that runs them all, and yields what they all yield."""
    first, *others = [region for region in regions if region.blocks] or regions[:1]
    if others:
        values, block = [value for region in (first, *others) for value in yielded(region)], first.entry
        terminators = [region.entry.terminator for region in (first, *others[:-1])]
        for region in others:
            rw.inline(region.entry, into=block)
        set_yielded(block, values, rw)
        for terminator in terminators:
            rw.erase(terminator)
    return first.take()
