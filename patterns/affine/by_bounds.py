"""Maps and sets that the values of their operands make simpler."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import TYPE_CHECKING, TypeVar

from minimlir.analysis.bounds import at_every_index_width, is_anything_known
from minimlir.dialects.affine import Access, Apply, Extremum, For, If, Parallel
from minimlir.ir import AffineExpr, AffineMap, IntegerSet, Operation, Value
from minimlir.ir.affine import AddExpr, BinaryExpr, CeilDivExpr, ModExpr, MulExpr, combine, constant
from minimlir.rewrite import EXTRAS, Rewriter, pattern

from .conditions import take_branch

if TYPE_CHECKING:
    from minimlir.analysis.bounds import Facts, Linear

T = TypeVar("T")

# These rules cost the most, so they wait until no other applies.
by_bounds = pattern(labels=[EXTRAS, "bounds"], benefit=0)


@by_bounds
def extremum_by_bounds(op: Extremum, rw: Rewriter) -> Extremum | None:
    """Drops each result of an `affine.min` that can never be the smallest, or of an `affine.max` that can
    never be the largest.
    """
    map = op.map
    if len(map.results) < 2 or not (_tells_by_itself(map) or is_anything_known(op, op.operands)):
        return None
    kept = _improved(op, rw, list(map.results), lambda facts: winners(facts, map, op.operands, op.sign))
    if kept is None:
        return None
    op.map = map.with_results(kept)
    return op


@by_bounds
def affine_for_limits_by_bounds(op: For, rw: Rewriter) -> For | None:
    """Drops each result of a loop bound that can never decide it, and simplifies each division whose quotient
    or remainder is always the same.
    """
    lower, upper = old = op.lower_map, op.upper_map
    if len(lower.results) == len(upper.results) == 1 and not lower.divides and not upper.divides:
        return None
    maps = _improved(op, rw, old, lambda facts: (_limit(facts, *op.lower, -1), _limit(facts, *op.upper, 1)))
    if maps is None:
        return None
    op.lower_map, op.upper_map = maps
    return op


@by_bounds
def affine_parallel_limits_by_bounds(op: Parallel, rw: Rewriter) -> Parallel | None:
    """Drops each result of a loop bound that can never decide it, and simplifies each division whose quotient
    or remainder is always the same.
    """
    if not any(len(map.results) > len(op.steps) or map.divides for map in (op.lower_map, op.upper_map)):
        return None
    limits = _improved(
        op,
        rw,
        ((op.lower_map, op.lower_groups), (op.upper_map, op.upper_groups)),
        lambda facts: (
            _grouped_limits(facts, *op.lower, op.lower_groups, -1),
            _grouped_limits(facts, *op.upper, op.upper_groups, 1),
        ),
    )
    if limits is None:
        return None
    (op.lower_map, op.lower_groups), (op.upper_map, op.upper_groups) = limits
    return op


@by_bounds
def affine_division_by_bounds(op: Apply | Extremum | Access, rw: Rewriter) -> Operation | None:
    """If a `floordiv` or `ceildiv` has the same quotient for all values of its operands, it is that constant.

    A `mod` with such a quotient is a subtraction.
    """
    if not op.map.divides or not is_anything_known(op, op.inputs):
        return None
    map = _improved(op, rw, op.map, lambda facts: _Divisions(facts, op.map, op.inputs).reduced())
    if map is None:
        return None
    op.map = map
    return op


@by_bounds
def affine_if_by_bounds(op: If, rw: Rewriter) -> If | list[Value] | None:
    """Drops each constraint that is known to hold.

    If none is left, only the `then` region runs; if the constraints can never hold together, only the `else`
    region runs.
    """
    outcome = at_every_index_width(op, lambda facts: _simpler_condition(op, facts), rw.because)
    if outcome is None:
        return None
    if isinstance(outcome, bool):
        return take_branch(op, rw, outcome)
    op.condition = outcome
    return op


def _improved(op: Operation, rw: Rewriter, old: T, improve: "Callable[[Facts], T]") -> T | None:
    return at_every_index_width(op, lambda facts: None if (new := improve(facts)) == old else new, rw.because)


def _simpler_condition(op: If, facts: "Facts") -> IntegerSet | bool | None:
    map = op.condition.as_map
    forms = facts.results(map, op.operands)
    if forms is None:
        return None
    exact = op.condition.equalities
    tests = {at: (form, form <= 0) if exact[at] else (form,) for at, form in enumerate(forms)}
    if facts.excludes([sum(tests.values(), ())]):
        return False
    for at in reversed(range(len(forms))):
        others = sum([test for other, test in tests.items() if other != at], ())
        if facts.excludes([(statement < 0, *others) for statement in tests[at]]):
            del tests[at]
    if not tests:
        return True
    kept = _Divisions(facts, map.sub_map(tests), op.operands).reduced()
    if kept is map:
        return None
    return IntegerSet(map.num_dims, map.num_symbols, kept.results, tuple([exact[at] for at in tests]))


def _tells_by_itself(map: AffineMap) -> bool:
    """Whether a result may lose whatever the inputs are, other than by a constant difference."""
    return len(map.results) > 2 or map.divides


def winners(facts: "Facts", map: AffineMap, inputs: Sequence[Value], sign: int) -> list[AffineExpr]:
    """The results that may be the least (`sign` 1) or the greatest (-1). Of equal ones, a constant stays."""
    forms = facts.results(map, inputs) if len(map.results) > 1 else None
    if forms is None:
        return list(map.results)
    kept = {at: form * sign for at, form in enumerate(forms)}
    for at in sorted(kept, key=lambda at: (map.results[at].as_constant is not None, -at)):
        wins = tuple([kept[at] < form for other, form in kept.items() if other != at])
        if wins and facts.excludes([wins]):
            del kept[at]
    return [map.results[at] for at in kept]


def _limit(facts: "Facts", map: AffineMap, inputs: Sequence[Value], sign: int) -> AffineMap:
    return _Divisions(facts, map.with_results(winners(facts, map, inputs, sign)), inputs).reduced()


def _grouped_limits(
    facts: "Facts", map: AffineMap, inputs: Sequence[Value], groups: Sequence[int], sign: int
) -> tuple[AffineMap, tuple[int, ...]]:
    limits = [
        _limit(facts, map.sub_map(range(end - size, end)), inputs, sign).results
        for size, end in zip(groups, accumulate(groups))
    ]
    return map.with_results(sum(limits, ())), tuple([len(limit) for limit in limits])


class _Divisions:
    """Simplifies the divisions of one map whose quotient or remainder is always the same."""

    def __init__(self, facts: "Facts", map: AffineMap, inputs: Sequence[Value]) -> None:
        self.facts = facts
        self.map = map
        self.inputs = inputs

    def reduced(self) -> AffineMap:
        if not self.map.divides or self.facts.results(self.map, self.inputs) is None:
            return self.map
        return self.map.with_results(map(self._reduce, self.map.results))

    def _reduce(self, expr: AffineExpr) -> AffineExpr:
        if not isinstance(expr, BinaryExpr) or not expr.divides:
            return expr
        kind, lhs, rhs = type(expr), self._reduce(expr.lhs), self._reduce(expr.rhs)
        simple = None if kind in (AddExpr, MulExpr) else self._divide(kind, lhs, rhs)
        return simple or (expr if (lhs, rhs) == (expr.lhs, expr.rhs) else combine(kind, lhs, rhs))

    def _divide(self, kind: type[BinaryExpr], dividend: AffineExpr, divisor: AffineExpr) -> AffineExpr | None:
        """Terms that are multiples of the divisor, such as a counter with that step, are divided apart."""
        modulus, sign = divisor.as_constant or 0, -1 if kind is CeilDivExpr else 1
        multiples = rest = constant(0)
        for term in dividend.summands():
            if self._form(term).fixed_remainder(modulus) == 0:
                multiples += term
            else:
                rest += term
        if kind is ModExpr and (fixed := self._form(rest).fixed_remainder(modulus)) is not None:
            return constant(fixed)
        number = self.facts.fixed_quotient(self._form(rest) * sign, self._form(divisor))
        if number is None:
            return None
        if kind is ModExpr:
            return rest - divisor * number
        exact = self.facts.fixed_quotient(self._form(multiples), self._form(divisor)) if modulus else 0
        if exact is not None:
            return constant(exact + number * sign)
        return None if rest.as_constant == 0 else combine(kind, multiples, divisor) + number * sign

    def _form(self, expr: AffineExpr) -> "Linear":
        return self.facts.of_expr(expr, self.map.num_dims, self.inputs)
