"""Turning the program around one op into statements. Values are followed on demand, and only so far."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Final

from minimlir.analysis.bounds.linear import Clause, Linear, Span, comparison
from minimlir.analysis.bounds.regions import enclosing_regions
from minimlir.analysis.bounds.registry import branch_bounds, condition_bounds, value_bounds
from minimlir.analysis.bounds.sizes import traced_size
from minimlir.analysis.bounds.system import System, variables_of
from minimlir.analysis.bounds.wording import MAX_CONDITION_DEPTH, Fact, describe
from minimlir.ir import (
    INDEX,
    AffineExpr,
    AffineMap,
    IntegerType,
    LoopCounter,
    LoopLikeOpInterface,
    Operation,
    Region,
    Type,
    Value,
    VectorType,
    constant_int,
    loop_counter,
)
from minimlir.ir.affine import BinaryExpr, DimExpr, SymbolExpr
from minimlir.ir.attributes import to_signed
from minimlir.ir.interfaces import LoopBound
from minimlir.ir.memo import memo_until_rewrite

MAX_DEPTH, MAX_VALUES = 8, 24
"""How far back a value is followed, and how many are for one op or for one region around it."""

MAX_MAP_SIZE = 100
"""Nothing is known of the results of a map with more nodes than this."""

_SMALL: Final = 1 << 31


class _Node:
    """An affine expression, made quick to walk. Its kind is an operator, `input` or `constant`."""

    def __init__(self, kind: str, number: int, parts: list[_Node]) -> None:
        self.kind = kind
        # A constant, or the position of an input.
        self.number = number
        self.parts = parts


@lru_cache(maxsize=1 << 12)
def _node(expr: AffineExpr, num_dims: int) -> _Node:
    if isinstance(expr, (DimExpr, SymbolExpr)):
        return _Node("input", expr.position + num_dims * isinstance(expr, SymbolExpr), [])
    if not isinstance(expr, BinaryExpr):
        return _Node("constant", expr.evaluate(), [])
    parts = expr.summands() if expr.operator == "+" else [expr.lhs, expr.rhs]
    return _Node(expr.operator, 0, [_node(part, num_dims) for part in parts])


class Facts(System):
    """A value stands for the number that its bits are in two's complement."""

    def __init__(self, op: Operation | None, index_width: int) -> None:
        super().__init__()
        self.index_width = index_width
        self.forms: dict[Value, Linear] = {}
        # Each value that was understood and each region that was entered, with what it speaks of.
        self.sources: list[tuple[Value | Region, Clause]] = []
        self.asked: list[Linear] = []
        self.depth = self.condition_depth = 0
        self.values_left = MAX_VALUES
        if op is not None:
            for region in enclosing_regions(op, {}):
                self._enter(region)

    def _copy(self) -> Facts:
        """Of facts that were asked nothing yet."""
        twin = Facts(None, self.index_width)
        twin.variable_spans, twin.direction_spans = self.variable_spans.copy(), self.direction_spans.copy()
        twin.clauses, twin.products, twin.shared = (
            self.clauses.copy(),
            self.products.copy(),
            self.shared.copy(),
        )
        twin.samples.recipes = self.samples.recipes.copy()
        twin.forms, twin.sources = self.forms.copy(), self.sources.copy()
        return twin

    def _enter(self, region: Region) -> None:
        """States what holds because a region runs. In a loop, that includes that it is not empty."""
        op, known = region.parent_op, len(self.clauses)
        for counter in op.loop_counters() if isinstance(op, LoopLikeOpInterface) else ():
            if counter.value in region.arguments:
                self.of(counter.value)
        model = branch_bounds.find(op)
        if model is not None and (clauses := model.state(op, region, self)):
            for clause in clauses:
                self.assume_any(clause)
            cases = [case for clause in self.clauses[known:] for case in clause]
            self.sources.append((region, cases))
        self.values_left = MAX_VALUES
        self.asked.clear()

    def of(self, item: Value | int) -> Linear:
        if isinstance(item, int):
            return Linear(item)
        form = self.forms.get(item)
        if form is None:
            form = self.forms[item] = self._follow(item)
        self.asked.append(form)
        return form

    def _follow(self, value: Value) -> Linear:
        number = constant_int(value)
        if number is not None:
            return self._constant(number) if value.type is INDEX else Linear(number)
        model = None if value.producer is None else value_bounds.find(value.producer)
        counter = loop_counter(value) if value.producer is None else None
        if (model is not None or counter is not None) and self.depth < MAX_DEPTH and self.values_left > 0:
            self.depth += 1
            self.values_left -= 1
            form = model.state(value.producer, value, self) if model is not None else self._count(counter)
            self.depth -= 1
            if isinstance(form, Linear):
                self.sources.append((value, [(form,)]))
                return form
        return self.bounded(*self.limits(value.type))

    def _count(self, counter: LoopCounter | None) -> Linear | None:
        """A counter is its lower bound plus a whole number of steps."""
        assert counter is not None
        lowers, uppers, step = (
            self.of_bound(counter.lower),
            self.of_bound(counter.upper),
            self.of(counter.step),
        )
        if lowers is None or uppers is None or self.span(step)[1] < 1:
            return None
        if counter.is_unsigned and not all(map(self.is_natural, [*lowers, *uppers, step])):
            return None
        start, (least, most) = self.extremum(lowers, -1), self.limits(counter.value.type)
        trips = self.variable(0, most - least)
        self.assume(trips >= 0, step >= 1)
        form = start + self.product(trips, step)
        self.assume(*[form < upper for upper in uppers])
        if step.terms:  # Rounding finds this by itself for a constant step.
            self.assume(*[form + step <= upper for upper in uppers if self.is_multiple(upper - start, step)])
        self.narrow(form <= min([most, *[self.span(upper)[1] for upper in uppers]]) - 1)
        return form

    def of_bound(self, bound: LoopBound) -> list[Linear] | None:
        """The candidates for a bound of a loop; `None` if its map is too large."""
        return self.results(*bound) if isinstance(bound, tuple) else [self.of(bound)]

    def implied_by(self, condition: Value, outcome: bool) -> list[Clause]:
        """Clauses that all hold if an `i1` has this outcome."""
        model = condition_bounds.find(condition.producer)
        if model is None or self.condition_depth == MAX_CONDITION_DEPTH:
            return []
        self.condition_depth += 1
        clauses: list[Clause] = model.state(condition.producer, outcome, self)
        self.condition_depth -= 1
        return clauses

    def width(self, type: Type) -> int:
        return type.width if isinstance(type, IntegerType) else self.index_width

    def limits(self, type: Type = INDEX) -> Span:
        half = (1 << self.width(type)) >> 1
        return -half, max(half - 1, 0)

    def natural(self) -> Linear:
        """A new index that is not negative."""
        return self.bounded(0, self.limits()[1])

    def is_natural(self, form: Linear) -> bool:
        """Whether the intervals show that it is not negative."""
        return self.span(form)[0] >= 0

    def results(self, map: AffineMap, inputs: Sequence[Value]) -> list[Linear] | None:
        """`None` if the map is too large."""
        if map.size > MAX_MAP_SIZE:
            return None
        return [self.of_expr(result, map.num_dims, inputs) for result in map.results]

    def of_expr(self, expr: AffineExpr, num_dims: int, inputs: Sequence[Value]) -> Linear:
        """Affine arithmetic does not wrap: where it overflows, it is poison."""
        return self._of_node(_node(expr, num_dims), inputs)

    def _of_node(self, node: _Node, inputs: Sequence[Value]) -> Linear:
        kind, parts = node.kind, node.parts
        if kind == "input":
            return self.of(inputs[node.number])
        if kind == "constant":
            return self._constant(node.number)
        lhs = self._of_node(parts[0], inputs)
        if kind == "+":
            for part in parts[1:]:
                lhs = lhs + self._of_node(part, inputs)
            return lhs
        rhs = self._of_node(parts[1], inputs)
        if kind == "*":
            return self.product(lhs, rhs)
        if kind == "mod":
            return self.remainder(lhs, rhs)
        return self.quotient_rounded_up(lhs, rhs) if kind == "ceildiv" else self.quotient(lhs, rhs)

    def _constant(self, index: int) -> Linear:
        is_small = self.index_width >= 32 and -_SMALL < index < _SMALL
        return Linear(index if is_small else to_signed(index, self.index_width))

    def size(self, shaped: Value, axis: int) -> Linear:
        """The extent of one axis of a ranked tensor or memref."""
        origin = traced_size(shaped, axis)
        if isinstance(origin, int) or origin.type is INDEX:
            self.assume(self.of(origin) >= 0)
            return self.of(origin)
        key = "size", origin, axis
        if key not in self.shared:
            self.shared[key] = self.natural()
        return self.shared[key]

    def vscale(self) -> Linear:
        """The factor of every scalable axis. It is taken to fit in half the bits of an index."""
        if "vscale" not in self.shared:
            self.shared["vscale"] = self.bounded(1, (1 << self.index_width // 2) - 1)
        return self.shared["vscale"]

    def lanes(self, type: VectorType, axis: int) -> Linear:
        """The length of one axis of a vector."""
        size, is_scalable = type.axes[axis]
        return self.vscale() * size if is_scalable else Linear(size)

    def compare(self, predicate: str, lhs: Value, rhs: Value) -> bool | None:
        """The outcome of `arith.cmpi` with this predicate, if it is always the same."""
        if self.always(predicate, lhs, rhs):
            return True
        return False if self.always(predicate, lhs, rhs, False) else None

    def always(self, predicate: str, lhs: Value, rhs: Value, outcome: bool = True) -> bool:
        return self.excludes(comparison(predicate, self.of(lhs), self.of(rhs), not outcome))

    def reasons(self) -> list[Fact]:
        """The facts that are linked to the values that were asked about."""
        linked = self.linked([tuple(self.asked)])
        spoken_of = [(source, variables_of(cases)) for source, cases in self.sources]
        used = [source for source, variables in spoken_of if not variables or variables & linked]
        return [describe(source) for source in used]


def gathered_facts(op: Operation, index_width: int) -> Facts:
    """The facts at `op`. Those of the regions around it are gathered once for all ops in them."""
    answers = memo_until_rewrite()
    facts: Facts | None = None
    for region in enclosing_regions(op, answers):
        key = facts or index_width, region
        if key not in answers:
            inner = Facts(None, index_width) if facts is None else facts._copy()
            inner._enter(region)
            answers[key] = inner
        facts = answers[key]
    return Facts(None, index_width) if facts is None else facts._copy()
