"""Affine maps and index arithmetic as formulas over unbounded integers."""

from collections.abc import Sequence
from functools import reduce
from math import prod

import z3

from minimlir.dialects import affine
from minimlir.ir import INDEX, AffineExpr, AffineMap
from minimlir.ir.affine.expr import AddExpr, BinaryExpr, DimExpr, MulExpr, SymbolExpr
from minimlir.semantics.interpreter.ops.affine import allows_negative_divisor, with_basis
from minimlir.semantics.proofs.integers import Computed
from minimlir.semantics.proofs.theories import Formula, Term, Theory


def map_results(theory: Theory, map: AffineMap, inputs: Sequence[Term]) -> tuple[list[Formula], Formula]:
    """The exact results, and when they are poison."""
    spoilers = []

    def formula(expr: AffineExpr) -> Formula:
        if isinstance(expr, DimExpr | SymbolExpr):
            term = inputs[expr.position + map.num_dims * isinstance(expr, SymbolExpr)]
            spoilers.append(term.is_poison)
            return term.value
        if not isinstance(expr, BinaryExpr):
            return z3.IntVal(expr.evaluate(), theory.context)
        if isinstance(expr, AddExpr):
            return z3.Sum([formula(term) for term in expr.summands()])
        lhs, rhs = formula(expr.lhs), formula(expr.rhs)
        if isinstance(expr, MulExpr):
            return lhs * rhs
        spoilers.append(rhs == 0 if allows_negative_divisor(expr) else rhs <= 0)
        if expr.operator == "mod":
            return lhs % rhs
        sign = -1 if expr.operator == "ceildiv" else 1
        return sign * theory.floor_quotient(sign * lhs, rhs)

    return [formula(result) for result in map.results], theory.any(*spoilers)


def application(theory: Theory, op: affine.Apply | affine.Min | affine.Max, inputs: Sequence[Term]) -> Term:
    results, is_poison = map_results(theory, op.map, inputs)
    if not results:
        return Term(theory.constant(0, INDEX.width), theory.true)
    value = reduce(lambda a, b: z3.If(a > b if isinstance(op, affine.Max) else a < b, a, b), results)
    return Term(value, theory.any(is_poison, theory.overflows(value, INDEX.width)))


def _basis(
    theory: Theory, op: affine.LinearizeIndex | affine.DelinearizeIndex, dynamic: Sequence[Term]
) -> list[Formula]:
    return [theory.sort(INDEX.width).cast(size) for size in with_basis(op, [term.value for term in dynamic])]


def delinearized(theory: Theory, op: affine.DelinearizeIndex, operands: Sequence[Term]) -> Computed:
    linear, basis, digits = operands[0].value, _basis(theory, op, operands[1:]), []
    total = prod(basis, start=theory.constant(1, INDEX.width))
    broken = [theory.overflows(total, INDEX.width)]
    if len(basis) == len(op.results):
        broken += [linear < 0, linear >= total]
    for size in basis[::-1][: len(op.results) - 1]:
        digits.append(linear % size)
        linear = linear / size
    is_reached = z3.Not(theory.any(*[term.is_poison for term in operands]))
    is_undefined = z3.And(is_reached, theory.any(*[size <= 0 for size in basis]))
    return Computed([linear, *digits[::-1]], theory.any(*broken), is_undefined)


def linearized(theory: Theory, op: affine.LinearizeIndex, operands: Sequence[Term]) -> Computed:
    count = len(op.indices)
    indices, basis = [term.value for term in operands[:count]], _basis(theory, op, operands[count:])
    linear, *rest = indices
    for index, size in zip(rest, basis[len(basis) - len(rest) :]):
        linear = linear * size + index
    promised = zip(indices[::-1], basis[::-1] if op.disjoint else [])
    broken = [z3.Or(index < 0, index >= size) for index, size in promised]
    return Computed([linear], theory.any(theory.overflows(linear, INDEX.width), *broken), theory.false)
