"""Turning the program around one op into statements. Values are followed on demand, and only so far."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from operator import add

from minimlir.analysis.bounds import wording
from minimlir.analysis.bounds.arithmetic import comparison
from minimlir.analysis.bounds.control import enclosing_regions, enter
from minimlir.analysis.bounds.definitions import definition_of
from minimlir.analysis.bounds.linear import Linear, Span
from minimlir.analysis.bounds.system import System, variables_of
from minimlir.ir import (
    INDEX,
    AffineExpr,
    AffineMap,
    IntegerType,
    Operation,
    Region,
    Type,
    Value,
    VectorType,
    constant_int,
)
from minimlir.ir.affine import AddExpr, BinaryExpr, CeilDivExpr, DimExpr, ModExpr, MulExpr, SymbolExpr
from minimlir.ir.attributes import to_signed

MAX_DEPTH, MAX_VALUES = 8, 24
"""How far back a value is followed, and how many are for one op or for one region around it."""

MAX_MAP_SIZE = 100
"""Nothing is known of the results of a map with more nodes than this."""


class Facts(System):
    """A value stands for the number that its bits are in two's complement."""

    def __init__(self, op: Operation, index_width: int) -> None:
        super().__init__()
        self.index_width = index_width
        self.forms: dict[Value, Linear] = {}
        # Each value that was understood and each region that was entered, with what it speaks of.
        self.sources: list[tuple[Value | Region, set[int]]] = []
        self.asked: list[Linear] = []
        self.depth = 0
        for region in enclosing_regions(op):
            self.values_left, known = MAX_VALUES, len(self.clauses)
            if enter(self, region):
                cases = [case for clause in self.clauses[known:] for case in clause]
                self.sources.append((region, variables_of(cases)))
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
            return Linear(to_signed(number, self.index_width) if value.type is INDEX else number)
        define = definition_of(value)
        if define is not None and self.depth < MAX_DEPTH and self.values_left > 0:
            self.depth += 1
            self.values_left -= 1
            form = define(self, value)
            self.depth -= 1
            if form is not None:
                self.sources.append((value, variables_of([[form]])))
                return form
        return self.bounded(*self.limits(value.type))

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
        if isinstance(expr, DimExpr | SymbolExpr):
            return self.of(inputs[expr.position + num_dims * isinstance(expr, SymbolExpr)])
        if not isinstance(expr, BinaryExpr):
            return Linear(to_signed(expr.evaluate(), self.index_width))
        if isinstance(expr, AddExpr):
            return reduce(add, [self.of_expr(term, num_dims, inputs) for term in expr.summands()])
        lhs, rhs = self.of_expr(expr.lhs, num_dims, inputs), self.of_expr(expr.rhs, num_dims, inputs)
        if isinstance(expr, MulExpr):
            return self.product(lhs, rhs)
        if isinstance(expr, ModExpr):
            return self.remainder(lhs, rhs)
        return (
            self.quotient_rounded_up(lhs, rhs) if isinstance(expr, CeilDivExpr) else self.quotient(lhs, rhs)
        )

    def size(self, shaped: Value, axis: int) -> Linear:
        """The extent of one axis of a ranked tensor or memref."""
        from minimlir.analysis.bounds.sizes import size

        return size(self, shaped, axis)

    def vscale(self) -> Linear:
        """The factor of every scalable axis. Targets give it as an unsigned number of 32 bits."""
        if "vscale" not in self.shared:
            self.shared["vscale"] = self.bounded(1, min((1 << 32) - 1, self.limits()[1]))
        return self.shared["vscale"]

    def lanes(self, type: VectorType, axis: int) -> Linear:
        """The length of one axis of a vector."""
        size, is_scalable = type.axes[axis]
        return self.vscale() * size if is_scalable else Linear(size)

    def compare(self, predicate: str, lhs: Value, rhs: Value) -> bool | None:
        """The outcome of `arith.cmpi` with this predicate, if it is always the same."""
        return next((outcome for outcome in (True, False) if self.always(predicate, lhs, rhs, outcome)), None)

    def always(self, predicate: str, lhs: Value, rhs: Value, outcome: bool = True) -> bool:
        return self.excludes(comparison(predicate, self.of(lhs), self.of(rhs), not outcome))

    def reasons(self) -> list[wording.Fact]:
        """The facts that are linked to the values that were asked about."""
        linked = self.linked([tuple(self.asked)])
        used = [source for source, variables in self.sources if not variables or variables & linked]
        return [wording.describe(source) for source in used]
