"""What the constant limits and the step of an `affine.for` tell about a map of its counter.

These are mlir-opt's own rules, so they ask only the first stage of the bounds analysis, and tell it only what
mlir-opt knows. Those in `by_bounds` go further.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import gcd

from minimlir.analysis.bounds import Intervals, Linear
from minimlir.dialects.affine import For
from minimlir.ir import AffineExpr, AffineMap, Value
from minimlir.ir.affine import (
    AddExpr,
    BinaryExpr,
    CeilDivExpr,
    ConstantExpr,
    DimExpr,
    FloorDivExpr,
    ModExpr,
    coefficients,
    combine,
    constant,
)

Span = tuple[int | None, int | None]
"""The least and the greatest value, where known."""

_Facts = tuple[int | None, int | None, int, int]
"""Of one input: its start, end and step, and a divisor of all its values."""

_FINITE = 1 << 256
_UNBOUNDED = _FINITE * _FINITE


def _first_and_last(start: int | None, end: int | None, step: int) -> tuple[int, int]:
    if start is None or end is None:
        return -_UNBOUNDED if start is None else start, _UNBOUNDED if end is None else end - 1
    distance = end - 1 - start
    # Rounded towards zero, as in mlir-opt, which matters only where the loop never runs.
    return start, start + abs(distance) // step * (step if distance > 0 else -step)


class _Counters:
    def __init__(self, num_dims: int, facts: tuple[_Facts, ...]) -> None:
        self.num_dims = num_dims
        self.facts = facts
        self.intervals = Intervals()
        self.inputs = [self.intervals.variable(*_first_and_last(*each[:3])) for each in facts]

    def span(self, expr: AffineExpr) -> Span:
        if not isinstance(expr, (FloorDivExpr, CeilDivExpr, ModExpr)):
            return self._linear_span(expr)
        divisor = expr.rhs.as_constant
        if divisor is None or divisor < 1:
            return None, None
        low, high = self.span(expr.lhs)
        if isinstance(expr, ModExpr) and (low is None or high is None or low // divisor != high // divisor):
            return 0, divisor - 1
        return (
            None if low is None else expr.compute(low, divisor),
            None if high is None else expr.compute(high, divisor),
        )

    def _linear_span(self, expr: AffineExpr) -> Span:
        row = coefficients(expr, self.num_dims, len(self.facts) - self.num_dims)
        if not row:
            return None, None
        terms = [form * weight for form, weight in zip(self.inputs, row)]
        low, high = self.intervals.span(sum(terms, Linear(row[-1])))
        return low if abs(low) < _FINITE else None, high if abs(high) < _FINITE else None

    def _divisor(self, expr: AffineExpr) -> int:
        return self.facts[expr.position][3] if isinstance(expr, DimExpr) else expr.known_divisor

    def _is_below(self, expr: AffineExpr, limit: int) -> bool:
        """Whether it is a constant or a counter, from 0 up to but not including the limit."""
        if isinstance(expr, ConstantExpr):
            return 0 <= expr.value < limit
        start, end = self.facts[expr.position][:2] if isinstance(expr, DimExpr) else (None, None)
        return start is not None and end is not None and start >= 0 and end <= limit

    def reduce(self, expr: AffineExpr) -> AffineExpr:
        if not isinstance(expr, BinaryExpr):
            return expr
        expr = combine(type(expr), self.reduce(expr.lhs), self.reduce(expr.rhs))
        if isinstance(expr, (FloorDivExpr, CeilDivExpr, ModExpr)):
            divisor = expr.rhs.as_constant
            if divisor is not None and divisor > 0:
                return self._reduce_division(expr, divisor) or expr
        return expr

    def _reduce_division(self, expr: BinaryExpr, divisor: int) -> AffineExpr | None:
        dividend, is_mod = expr.lhs, isinstance(expr, ModExpr)
        low, high = self.span(dividend)
        if low is not None and high is not None:
            if is_mod and 0 <= low < divisor and high < divisor:
                return dividend
            if not is_mod and expr.compute(low, divisor) == expr.compute(high, divisor):
                return constant(expr.compute(low, divisor))
        if isinstance(expr, CeilDivExpr):
            return None
        if isinstance(dividend, AddExpr):
            for multiple, rest in (dividend.lhs, dividend.rhs), (dividend.rhs, dividend.lhs):
                unit = self._divisor(multiple)
                if unit and self._is_below(rest, unit):
                    if is_mod:
                        return rest % divisor if unit % divisor == 0 else None
                    return multiple.floordiv(divisor) if divisor % unit == 0 else None
        is_zero = self._divisor(dividend) % divisor == 0 if is_mod else self._is_below(dividend, divisor)
        return constant(0) if is_zero else None


def without_idle_divisions(map: AffineMap, inputs: Sequence[Value]) -> AffineMap:
    return _reduced(map, tuple([_facts(value) for value in inputs])) if map.divides else map


@lru_cache(maxsize=1 << 10)
def _reduced(map: AffineMap, facts: tuple[_Facts, ...]) -> AffineMap:
    counters = _Counters(map.num_dims, facts)
    return map.with_results([counters.reduce(result) for result in map.results])


def without_losers(map: AffineMap, inputs: Sequence[Value], sign: int) -> AffineMap:
    """Drops the results that are never the least (`sign` 1) or the greatest (-1)."""
    if not inputs or not map.results:
        return map
    return _winners(map, tuple([_facts(value) for value in inputs]), sign)


@lru_cache(maxsize=1 << 10)
def _winners(map: AffineMap, facts: tuple[_Facts, ...], sign: int) -> AffineMap:
    counters = _Counters(map.num_dims, facts)
    spans = [counters.span(result) for result in map.results]
    fixed = [low if low == high else None for low, high in spans]

    def beats(winner: int, loser: int) -> bool:
        worst, best = spans[winner][sign > 0], spans[loser][sign < 0]
        if winner == loser or worst is None or best is None or sign * worst > sign * best:
            return False
        return fixed[winner] is None or fixed[winner] != fixed[loser] or winner < loser

    everyone = range(len(spans))
    kept = [
        result if number is None else number
        for position, (result, number) in enumerate(zip(map.results, fixed))
        if not any(beats(other, position) for other in everyone)
    ]
    # In a loop that never runs the spans are empty, and all results beat each other.
    return map.with_results(kept) if kept else map


def _facts(value: Value) -> _Facts:
    loop = None if value.owner is None or value.index else value.owner.parent_op
    if not isinstance(loop, For):
        return None, None, 1, 1
    divisor = gcd(loop.step, *[result.known_divisor for result in loop.lower_map.results])
    return loop.lower_map.single_constant, loop.upper_map.single_constant, loop.step, divisor
