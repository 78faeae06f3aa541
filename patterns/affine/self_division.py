"""Divisions by a symbolic expression of which the dividend is a multiple."""

from functools import lru_cache

from minimlir.dialects.affine import For, If, Mapped, Parallel
from minimlir.ir import AffineExpr, AffineMap, IntegerSet, Operation
from minimlir.ir.affine import AddExpr, BinaryExpr, ModExpr, MulExpr, coefficients, combine, constant
from minimlir.rewrite import EXTRAS, Rewriter, pattern


@pattern(labels=[EXTRAS], benefit=0)
def affine_self_division(op: Mapped | For | Parallel | If, rw: Rewriter) -> Operation | None:
    """`e floordiv e` and `e ceildiv e` are 1, and `e mod e` is 0. A multiple of `e` divides as exactly.

    A divisor that is not positive would be undefined behaviour.
    """
    if isinstance(op, If):
        old = op.condition
        if (map := _cancelled(old.as_map)) is old.as_map:
            return None
        op.condition = IntegerSet(map.num_dims, map.num_symbols, map.results, old.equalities)
    elif isinstance(op, Mapped):
        if not op.map.divides or (map := _cancelled(op.map)) is op.map:
            return None
        op.map = map
    else:
        lower, upper = _cancelled(op.lower_map), _cancelled(op.upper_map)
        if lower is op.lower_map and upper is op.upper_map:
            return None
        op.lower_map, op.upper_map = lower, upper
    return op


@lru_cache(maxsize=1 << 10)
def _cancelled(map: AffineMap) -> AffineMap:
    return map.with_results([_cancel(result) for result in map.results]) if map.divides else map


@lru_cache(maxsize=1 << 12)
def _cancel(expr: AffineExpr) -> AffineExpr:
    if not isinstance(expr, BinaryExpr) or not expr.divides:
        return expr
    lhs, rhs = _cancel(expr.lhs), _cancel(expr.rhs)
    is_symbolic_division = not isinstance(expr, (AddExpr, MulExpr)) and rhs.as_constant is None
    if is_symbolic_division and (quotient := _exact_quotient(lhs, rhs)) is not None:
        return constant(0) if isinstance(expr, ModExpr) else quotient
    return expr if (lhs, rhs) == (expr.lhs, expr.rhs) else combine(type(expr), lhs, rhs)


def _exact_quotient(dividend: AffineExpr, divisor: AffineExpr) -> AffineExpr | None:
    if dividend is divisor:
        return constant(1)
    if isinstance(dividend, MulExpr):
        for factor, other in (dividend.lhs, dividend.rhs), (dividend.rhs, dividend.lhs):
            if (quotient := _exact_quotient(factor, divisor)) is not None:
                return other * quotient
    counts = [
        max(used, default=-1) + 1
        for used in (dividend.dims | divisor.dims, dividend.symbols | divisor.symbols)
    ]
    top, bottom = coefficients(dividend, *counts), coefficients(divisor, *counts)
    times = next((mine // theirs for mine, theirs in zip(top, bottom) if theirs), 0)
    return constant(times) if times and top == tuple([times * each for each in bottom]) else None
