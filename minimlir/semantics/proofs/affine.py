"""Affine maps and index arithmetic as formulas over unbounded integers.

In the first program a subexpression that overflows is undefined. In the target only the result must fit.
"""

from collections.abc import Sequence
from functools import reduce
from itertools import accumulate
from math import prod
from operator import mul

import z3

from minimlir.dialects import affine
from minimlir.ir import AffineExpr, AffineMap
from minimlir.ir.affine.expr import AddExpr, BinaryExpr, DimExpr, MulExpr, SymbolExpr
from minimlir.semantics.interpreter.ops.affine import (
    allows_negative_divisor,
    deciding_part,
    risky_divisions,
    with_basis,
)
from minimlir.semantics.proofs.formulas import Context, Encoded, encoder
from minimlir.semantics.proofs.theories import Formula, Term


def _overflow(context: Context, numbers: Sequence[Formula]) -> Formula:
    theory = context.theory
    return theory.any(*[theory.overflows(each, theory.index_bitwidth) for each in numbers])


def _undefined(context: Context, is_poison: Formula, steps: Sequence[Formula], *faults: Formula) -> Formula:
    """A poison operand ends the computation before any step can overflow."""
    overflow = context.theory.false if context.is_target else _overflow(context, steps)
    return z3.And(z3.Not(is_poison), context.theory.any(overflow, *faults))


def map_results(context: Context, map: AffineMap, inputs: Sequence[Term]) -> Encoded:
    """The exact results. In the first program a division may trap even if an input is poison."""
    found, traps = _results(context, map, inputs), []
    for division in () if context.is_target else risky_divisions(map):
        part = _results(context, map.with_results([deciding_part(division)]), inputs)
        traps += [part.is_poison, part.is_undefined]
        if deciding_part(division) is not division:
            traps.append(_is_bad_divisor(division, part.results[0]))
    return Encoded(found.results, found.is_poison, context.theory.any(found.is_undefined, *traps))


def _is_bad_divisor(division: BinaryExpr, divisor: Formula) -> Formula:
    return divisor == 0 if allows_negative_divisor(division) else divisor <= 0


def _results(context: Context, map: AffineMap, inputs: Sequence[Term]) -> Encoded:
    theory = context.theory
    spoilers: list[Formula] = []
    bad_divisors: list[Formula] = []
    steps: list[Formula] = []

    def formula(expr: AffineExpr) -> Formula:
        if isinstance(expr, DimExpr | SymbolExpr):
            term = inputs[expr.position + map.num_dims * isinstance(expr, SymbolExpr)]
            spoilers.append(term.is_poison)
            return term.value
        if not isinstance(expr, BinaryExpr):
            steps.append(z3.IntVal(expr.evaluate(), theory.context))
        elif isinstance(expr, AddExpr):
            steps.extend(list(accumulate([formula(term) for term in expr.summands()]))[1:])
        elif isinstance(expr, MulExpr):
            steps.append(formula(expr.lhs) * formula(expr.rhs))
        else:
            lhs, rhs = formula(expr.lhs), formula(expr.rhs)
            bad_divisors.append(_is_bad_divisor(expr, rhs))
            if expr.operator == "ceildiv":
                steps.extend([-lhs, -theory.floor_quotient(-lhs, rhs)])
            else:
                steps.append(lhs % rhs if expr.operator == "mod" else theory.floor_quotient(lhs, rhs))
        return steps[-1]

    results = [formula(result) for result in map.results]
    is_poison = theory.any(*spoilers)
    if context.is_target:
        return Encoded(results, theory.any(is_poison, *bad_divisors), theory.false)
    return Encoded(results, is_poison, _undefined(context, is_poison, steps, *bad_divisors))


@encoder
def application(
    op: affine.Apply | affine.Min | affine.Max, context: Context, inputs: Sequence[Term]
) -> Encoded:
    theory, found = context.theory, map_results(context, op.map, inputs)
    if not found.results:
        return Encoded([theory.constant(0, theory.index_bitwidth)], theory.true)
    value = reduce(lambda a, b: z3.If(a > b if isinstance(op, affine.Max) else a < b, a, b), found.results)
    is_poison = theory.any(found.is_poison, _overflow(context, [value] * context.is_target))
    return Encoded([value], is_poison, found.is_undefined, sees_poison=True)


def _basis(
    op: affine.LinearizeIndex | affine.DelinearizeIndex, context: Context, dynamic: Sequence[Term]
) -> list[Formula]:
    sort = context.theory.sort(context.theory.index_bitwidth)
    return [sort.cast(size) for size in with_basis(op, [term.value for term in dynamic])]


@encoder
def delinearized(op: affine.DelinearizeIndex, context: Context, operands: Sequence[Term]) -> Encoded:
    theory, linear, basis, digits = context.theory, operands[0].value, _basis(op, context, operands[1:]), []
    total = prod(basis, start=theory.constant(1, theory.index_bitwidth))
    for size in basis[::-1][: len(op.results) - 1]:
        digits.append(linear % size)
        linear = linear / size
    broken = [_overflow(context, [total])]
    if len(basis) == len(op.results):
        broken.append(z3.If(basis[0] == 1, linear != 0, linear >= basis[0]))
    is_poison = theory.any(*[term.is_poison for term in operands])
    bad_basis = [*[term.is_poison for term in operands[1:]], *[size <= 0 for size in basis]]
    is_undefined = theory.any(_undefined(context, is_poison, [total]), *bad_basis)
    return Encoded([linear, *digits[::-1]], theory.any(*broken), is_undefined)


@encoder
def linearized(op: affine.LinearizeIndex, context: Context, operands: Sequence[Term]) -> Encoded:
    theory, count = context.theory, len(op.indices)
    zero, one = (theory.constant(number, theory.index_bitwidth) for number in (0, 1))
    indices, basis = (
        [term.value for term in operands[:count]] or [zero],
        _basis(op, context, operands[count:]),
    )
    strides = list(accumulate(basis[::-1][: len(indices) - 1], mul, initial=one))[::-1]
    terms = list(map(mul, indices, strides))
    sums = list(accumulate(terms))
    broken = [_overflow(context, sums[-1:])]
    if op.disjoint:
        broken += [index >= size for index, size in zip(indices[::-1], basis[::-1])]
        broken += [number < 0 for number in (*indices[1:], *basis)]
    is_poison = theory.any(*[term.is_poison for term in operands])
    return Encoded(sums[-1:], theory.any(*broken), _undefined(context, is_poison, [*strides, *terms, *sums]))
