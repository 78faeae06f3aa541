"""The simplifier: an expression becomes a weighted sum of terms, which is written out in a fixed order."""

from __future__ import annotations

from functools import lru_cache
from math import gcd

from minimlir.ir.affine.expr import (
    AddExpr,
    AffineExpr,
    BinaryExpr,
    CeilDivExpr,
    ConstantExpr,
    DimExpr,
    FloorDivExpr,
    ModExpr,
    MulExpr,
    SymbolExpr,
    combine,
    constant,
    fits64,
    split_factor,
)

# Columns sort in the order in which they are written. Each is a kind and a position.
Column = tuple[int, int]
Row = dict[Column, int]
DIM, SYMBOL, LOCAL = 0, 1, 2
ONE: Column = (3, 0)


def _fitting(weight: int) -> int:
    if not fits64(weight):
        raise OverflowError
    return weight


class Flattener:
    """Turns expressions into rows of coefficients. What is not linear becomes a local variable."""

    def __init__(self) -> None:
        self.locals: list[AffineExpr] = []
        self._columns: dict[AffineExpr, Column] = {}

    def flatten(self, expr: AffineExpr) -> Row:
        """Raises `ArithmeticError` for a constant divisor that is not positive, or a weight past 64 bits."""
        match expr:
            case DimExpr(position):
                return {(DIM, position): 1}
            case SymbolExpr(position):
                return {(SYMBOL, position): 1}
            case ConstantExpr(value):
                return {ONE: value}
            case AddExpr():
                total: Row = {}
                for term in expr.summands():
                    for column, weight in self.flatten(term).items():
                        total[column] = _fitting(total.get(column, 0) + weight)
                return total
            case MulExpr(lhs, ConstantExpr(factor)):
                return {column: _fitting(weight * factor) for column, weight in self.flatten(lhs).items()}
            case BinaryExpr(lhs, ConstantExpr(divisor)):
                return self._divide(type(expr), self.flatten(lhs), divisor)
        assert isinstance(expr, BinaryExpr)
        left, right = self.flatten(expr.lhs), self.flatten(expr.rhs)
        return {self._local(combine(type(expr), self.rebuild(left), self.rebuild(right))): 1}

    def rebuild(self, row: Row, order: list[Column] | None = None) -> AffineExpr:
        total = constant(0)
        for column in sorted(row) if order is None else order:
            total += self.term(column) * row[column]
        return total

    def term(self, column: Column) -> AffineExpr:
        kind, position = column
        if kind == LOCAL:
            return self.locals[position]
        return DimExpr(position) if kind == DIM else SymbolExpr(position) if kind == SYMBOL else constant(1)

    def _local(self, expr: AffineExpr) -> Column:
        if expr not in self._columns:
            self._columns[expr] = (LOCAL, len(self.locals))
            self.locals.append(expr)
        return self._columns[expr]

    def _divide(self, kind: type[BinaryExpr], row: Row, divisor: int) -> Row:
        if divisor < 1:
            raise ZeroDivisionError
        common = gcd(divisor, *row.values())
        reduced = {column: weight // common for column, weight in row.items()}
        if common == divisor:
            return {} if kind is ModExpr else reduced
        rounding = FloorDivExpr if kind is ModExpr else kind
        quotient = self._local(combine(rounding, self.rebuild(reduced), constant(divisor // common)))
        return (
            row | {quotient: _fitting(row.get(quotient, 0) - divisor)} if kind is ModExpr else {quotient: 1}
        )


@lru_cache(maxsize=1 << 12)
def simplify(expr: AffineExpr, num_dims: int, num_symbols: int) -> AffineExpr:
    """An equal expression with like terms collected, in the form that MLIR gives it."""
    if not isinstance(expr, BinaryExpr):
        return expr
    if not expr.is_pure_affine:
        expr = _cancel_symbols(expr, num_dims, num_symbols)
    flattener = Flattener()
    try:
        row = {column: weight for column, weight in flattener.flatten(expr).items() if weight}
    except ArithmeticError:
        return expr
    rebuilt = flattener.rebuild(row)
    if expr.is_pure_affine or rebuilt is expr:
        return rebuilt
    return flattener.rebuild(row, sorted(row, key=lambda column: _semi_affine_rank(flattener, column)))


def _semi_affine_rank(flattener: Flattener, column: Column) -> tuple[int, ...]:
    """Small terms are grouped by the position of their first variable: `d0 + d0 * s0 + s0 + d1 + s1`."""
    kind, index = column
    match flattener.term(column):
        case DimExpr(position) if kind == DIM:
            return 0, position, 0
        case BinaryExpr(DimExpr(position), ConstantExpr()):
            return 0, position, 1, -index
        case BinaryExpr(DimExpr(position), SymbolExpr(other) | DimExpr(other)):
            return 0, position, 2, other, index
        case SymbolExpr(position) if kind == SYMBOL:
            return 0, position, 3
        case BinaryExpr(SymbolExpr(position), SymbolExpr() | DimExpr() | ConstantExpr()):
            return 0, position, 4, index
    return 1, kind, index


def _cancel_symbols(expr: AffineExpr, num_dims: int, num_symbols: int) -> AffineExpr:
    """Carries out the divisions by a symbol that is a factor of the dividend."""
    if not isinstance(expr, BinaryExpr):
        return expr
    kind = type(expr)
    lhs = _cancel_symbols(expr.lhs, num_dims, num_symbols)
    rhs = _cancel_symbols(expr.rhs, num_dims, num_symbols)
    if kind is ModExpr and _is_rounded_down(lhs, rhs, num_dims, num_symbols):
        return constant(0)
    if isinstance(rhs, SymbolExpr):
        if kind is ModExpr and _exact_quotient(expr.lhs, rhs) is not None:
            return constant(0)
        if kind in (FloorDivExpr, CeilDivExpr) and _quotient(kind, expr.lhs, rhs) is not None:
            return _quotient(kind, lhs, rhs) or combine(kind, lhs, rhs)
    return combine(kind, lhs, rhs)


def _is_rounded_down(expr: AffineExpr, step: AffineExpr, num_dims: int, num_symbols: int) -> bool:
    """Whether the expression is `x - x mod step` for some `x`, as loop peeling leaves it."""
    terms = expr.summands()
    for index, term in enumerate(terms):
        match split_factor(term):
            case ModExpr(dividend, modulus), -1 if modulus is step:
                others = sum(terms[:index] + terms[index + 1 :], constant(0))
                if simplify(others - dividend, num_dims, num_symbols).as_constant == 0:
                    return True
    return False


def _exact_quotient(expr: AffineExpr, divisor: SymbolExpr) -> AffineExpr | None:
    """`expr / divisor`, if the divisor is a factor of every term."""
    match expr:
        case ConstantExpr(0):
            return expr
        case AddExpr(lhs, rhs) | ModExpr(lhs, rhs):
            left = _exact_quotient(lhs, divisor)
            right = left and _exact_quotient(rhs, divisor)
            return left and right and combine(type(expr), left, right)
        case MulExpr(lhs, rhs):
            if left := _exact_quotient(lhs, divisor):
                return left * rhs
            right = _exact_quotient(rhs, divisor)
            return right and lhs * right
    return constant(1) if expr is divisor else None


def _quotient(kind: type[BinaryExpr], expr: AffineExpr, divisor: SymbolExpr) -> AffineExpr | None:
    """The rounded quotient. Two like roundings commute, but not across a product or a rounded addend."""
    if exact := _exact_quotient(expr, divisor):
        return exact
    if isinstance(expr, AddExpr):
        left, right = _exact_quotient(expr.lhs, divisor), _exact_quotient(expr.rhs, divisor)
        if left or right:
            left, right = (
                left or _quotient(kind, expr.lhs, divisor),
                right or _quotient(kind, expr.rhs, divisor),
            )
        return left and right and left + right
    if isinstance(expr, kind):
        inner = _quotient(kind, expr.lhs, divisor)
        return inner and combine(kind, inner, expr.rhs)
    return None


@lru_cache(maxsize=1 << 12)
def coefficients(expr: AffineExpr, num_dims: int, num_symbols: int) -> tuple[int, ...]:
    """The factor of each dimension and each symbol, and the constant term. Empty if `expr` is not linear."""
    flattener = Flattener()
    try:
        row = flattener.flatten(expr)
    except ArithmeticError:
        return ()
    columns = [*[(DIM, at) for at in range(num_dims)], *[(SYMBOL, at) for at in range(num_symbols)], ONE]
    return () if flattener.locals else tuple([row.get(column, 0) for column in columns])
