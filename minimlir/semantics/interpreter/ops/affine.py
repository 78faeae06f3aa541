"""Affine maps, and the loops and accesses that use them.

A map is computed on unbounded integers, as its algebra assumes. A result that does not fit an index is
poison, and so is a division by a value that is not positive.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from math import prod
from operator import itemgetter

from minimlir.dialects import affine
from minimlir.dialects.affine.control import Limit
from minimlir.ir import INDEX, AffineExpr, AffineMap, Value, VectorType, element_type
from minimlir.ir.affine.expr import AddExpr, BinaryExpr, DimExpr, MulExpr, SymbolExpr
from minimlir.semantics.interpreter.elementwise import across
from minimlir.semantics.interpreter.faults import Undefined
from minimlir.semantics.interpreter.machine import Machine
from minimlir.semantics.interpreter.meanings import Kernel, meaning, scalar_meaning, sees_poison
from minimlir.semantics.interpreter.memory import block_at
from minimlir.semantics.interpreter.ops.memref import transfer
from minimlir.semantics.interpreter.ops.scf import grid
from minimlir.semantics.interpreter.scalars import combiner, neutral_element
from minimlir.semantics.interpreter.values import POISON, Datum, array_of, filled, fits

_Formula = Callable[[Sequence[int]], int]
_DIVISIONS: dict[str, Callable[[int, int], int]] = {
    "floordiv": lambda lhs, rhs: lhs // rhs,
    "ceildiv": lambda lhs, rhs: -(-lhs // rhs),
    "mod": lambda lhs, rhs: lhs % rhs,
}


def allows_negative_divisor(expr: BinaryExpr) -> bool:
    """A quotient by a negative literal can be written, and is what it looks like."""
    return expr.operator != "mod" and expr.rhs.as_constant is not None


def _formula(expr: AffineExpr, num_dims: int) -> _Formula:
    if isinstance(expr, DimExpr | SymbolExpr):
        return itemgetter(expr.position + num_dims * isinstance(expr, SymbolExpr))
    if not isinstance(expr, BinaryExpr):
        number = expr.evaluate()
        return lambda inputs: number
    if isinstance(expr, AddExpr):
        terms = [_formula(term, num_dims) for term in expr.summands()]
        return lambda inputs: sum([term(inputs) for term in terms])
    lhs, rhs = _formula(expr.lhs, num_dims), _formula(expr.rhs, num_dims)
    if isinstance(expr, MulExpr):
        return lambda inputs: lhs(inputs) * rhs(inputs)
    divide, may_be_negative = _DIVISIONS[expr.operator], allows_negative_divisor(expr)

    def quotient(inputs: Sequence[int]) -> int:
        divisor = rhs(inputs)
        return divide(lhs(inputs), divisor if may_be_negative else max(divisor, 0))

    return quotient


@lru_cache(maxsize=4096)
def exact_values(map: AffineMap) -> Callable[[Sequence[Datum]], list[int] | None]:
    """The function that gives a map's results, or `None` for poison. An unused input may be poison."""
    formulas = [_formula(result, map.num_dims) for result in map.results]
    used = [*map.used_dims, *[map.num_dims + position for position in map.used_symbols]]

    def evaluate(inputs: Sequence[Datum]) -> list[int] | None:
        if POISON in inputs and any(inputs[position] is POISON for position in used):
            return None
        try:
            return [formula(inputs) for formula in formulas]
        except ZeroDivisionError:
            return None

    return evaluate


def _as_index(number: int) -> Datum:
    return number if fits(number, INDEX.width) else POISON


def _results(map: AffineMap, inputs: Sequence[Value], run: Machine) -> list[int]:
    found = exact_values(map)(run.numbers(inputs))
    if found is None:
        raise Undefined("an affine map that gives poison is used as an index or a bound")
    return found


@scalar_meaning
def apply(op: affine.Apply | affine.Min | affine.Max) -> Kernel:
    evaluate, pick = exact_values(op.map), max if isinstance(op, affine.Max) else min

    @sees_poison
    def kernel(*inputs: Datum) -> Datum:
        found = evaluate(inputs)
        return _as_index(pick(found)) if found else POISON

    return kernel


def with_basis(op: affine.LinearizeIndex | affine.DelinearizeIndex, dynamic: Sequence[Datum]) -> list[Datum]:
    given = iter(dynamic)
    return [size if isinstance(size, int) else next(given) for size in op.basis]


@scalar_meaning
def delinearize(op: affine.DelinearizeIndex) -> Kernel:
    """An outer bound is a promise that the index lies below the product of the basis."""
    count = len(op.results)

    def kernel(linear: int, *dynamic: int) -> Datum:
        basis, digits = with_basis(op, dynamic), []
        if min(basis, default=1) <= 0:
            raise Undefined(f"the basis {basis} is not positive", [(min(basis), 2)])
        is_kept = fits(prod(basis), INDEX.width) and (len(basis) < count or 0 <= linear < prod(basis))
        for size in basis[::-1][: count - 1]:
            linear, digit = divmod(linear, size)
            digits.append(digit)
        found = (linear, *digits[::-1]) if is_kept else (POISON,) * count
        return found if count > 1 else found[0]

    return kernel


@scalar_meaning
def linearize(op: affine.LinearizeIndex) -> Kernel:
    """`disjoint` is a promise that each index lies within its bound."""
    count = len(op.indices)

    def kernel(*operands: int) -> Datum:
        (linear, *rest), basis = operands[:count] or [0], with_basis(op, operands[count:])
        if op.disjoint and not all(0 <= at < size for at, size in zip(operands[:count][::-1], basis[::-1])):
            return POISON
        for index, size in zip(rest, basis[len(basis) - len(rest) :]):
            linear = linear * size + index
        return _as_index(linear)

    return kernel


# Control flow.


def _trips(lower: Limit, upper: Limit, step: int, run: Machine) -> range:
    return range(max(_results(*lower, run)), min(_results(*upper, run)), step)


@meaning
def for_loop(op: affine.For, run: Machine) -> list[Datum]:
    carried, body = run.all(op.inits), op.body
    for index in _trips(op.lower, op.upper, op.step, run):
        carried = run.region(body, [_as_index(index), *carried])
    return carried


@meaning
def parallel(op: affine.Parallel, run: Machine) -> list[Datum]:
    kinds = [(kind, element_type(type)) for kind, type in zip(op.reductions, op.result_types)]
    totals = [neutral_element(*kind) for kind in kinds]
    totals = [
        filled(run.shape(type), total) if isinstance(type, VectorType) else total
        for total, type in zip(totals, op.result_types)
    ]
    for point in grid([_trips(*op.limits_of(axis), step, run) for axis, step in enumerate(op.steps)]):
        parts = run.region(op.body, point)
        totals = [across(combiner(*kind), total, part) for kind, total, part in zip(kinds, totals, parts)]
    return totals


@meaning
def conditional(op: affine.If, run: Machine) -> list[Datum]:
    values = zip(_results(op.condition.as_map, op.inputs, run), op.condition.equalities)
    holds = all(value == 0 if is_equality else value >= 0 for value, is_equality in values)
    return run.region(op.then_region if holds else op.else_region)


# Memory.


@meaning
def load(op: affine.Load, run: Machine) -> Datum:
    return run.memref(op.operands[0]).load(_results(op.map, op.operands[1:], run))


@meaning
def store(op: affine.Store, run: Machine) -> None:
    run.memref(op.operands[1]).store(_results(op.map, op.operands[2:], run), run[op.operands[0]])


def _places(
    op: affine.VectorLoad | affine.VectorStore, shape: Sequence[int], run: Machine
) -> Iterator[Sequence[int]]:
    run.spend(prod(shape))
    return block_at(_results(op.map, op.inputs, run), shape)


@meaning
def vector_load(op: affine.VectorLoad, run: Machine) -> Datum:
    shape = run.shape(op.result.type)
    return array_of(map(run.memref(op.memref).load, _places(op, shape, run)), shape)


@meaning
def vector_store(op: affine.VectorStore, run: Machine) -> None:
    view, value = run.memref(op.memref), run[op.value]
    for place, element in zip(_places(op, value.shape, run), value.flat):
        view.store(place, element)


@meaning
def hint(op: affine.Prefetch | affine.DmaWait, run: Machine) -> None:
    """Neither changes what is computed: a DMA is complete as soon as it is started."""


@meaning
def dma_start(op: affine.DmaStart, run: Machine) -> None:
    places = [(view, _results(map, inputs, run)) for view, map, inputs in op.places]
    transfer(places, run.indices(op.counts), run)
