"""Affine maps, and the loops and accesses that use them.

Where a subexpression overflows an index, or a divisor is not positive, the behaviour is undefined. The target
of a comparison is held to less, as MLIR reorders affine expressions at will: there a map is computed on
unbounded integers, and gives poison if a result does not fit or a divisor is not positive.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from math import inf, prod
from operator import itemgetter, mul
from typing import Any, TypeVar

from minimlir.dialects import affine
from minimlir.dialects.affine.control import Limit
from minimlir.ir import AffineExpr, AffineMap, Value, VectorType
from minimlir.ir.affine.expr import AddExpr, BinaryExpr, DimExpr, MulExpr, SymbolExpr
from minimlir.semantics.interpreter.elementwise import across
from minimlir.semantics.interpreter.faults import Undefined, require_inside
from minimlir.semantics.interpreter.machine import Machine
from minimlir.semantics.interpreter.meanings import Kernel, meaning, scalar_meaning, sees_poison
from minimlir.semantics.interpreter.memory import block_at
from minimlir.semantics.interpreter.ops.memref import load_element, transfer
from minimlir.semantics.interpreter.ops.scf import grid, in_parallel
from minimlir.semantics.interpreter.scalars import combiner, neutral_element
from minimlir.semantics.interpreter.values import POISON, UNSPECIFIED, Datum, array_of, filled, fits

T = TypeVar("T")
_Formula = Callable[[Sequence[int]], int]
_DIVISIONS: dict[str, Callable[[int, int], int]] = {
    "floordiv": lambda lhs, rhs: lhs // rhs,
    "ceildiv": lambda lhs, rhs: -(-lhs // rhs),
    "mod": lambda lhs, rhs: lhs % rhs,
}


def allows_negative_divisor(expr: BinaryExpr) -> bool:
    """A quotient by a negative literal can be written, and is what it looks like."""
    return expr.operator != "mod" and expr.rhs.as_constant is not None


def _overflow(number: int) -> Undefined:
    return Undefined(f"an affine computation gives {number}, which overflows an index")


def _require_divisor(divisor: int, may_be_negative: bool) -> None:
    if divisor == 0 or (divisor < 0 and not may_be_negative):
        raise Undefined(f"the affine divisor {divisor} is not positive", [(divisor, 2)])


def _formula(expr: AffineExpr, num_dims: int, width: int | None) -> _Formula:
    """With a width, each subexpression must fit it."""
    if isinstance(expr, DimExpr | SymbolExpr):
        return itemgetter(expr.position + num_dims * isinstance(expr, SymbolExpr))
    limit = inf if width is None else 1 << width - 1

    def checked(number: int) -> int:
        if -limit <= number < limit:
            return number
        raise _overflow(number)

    if not isinstance(expr, BinaryExpr):
        number = expr.evaluate()
        return lambda inputs: checked(number)
    if isinstance(expr, AddExpr):
        terms = [_formula(term, num_dims, width) for term in expr.summands()]

        def total(inputs: Sequence[int]) -> int:
            number = 0
            for term in terms:
                number += term(inputs)
                if not -limit <= number < limit:
                    raise _overflow(number)
            return number

        return total
    lhs, rhs = _formula(expr.lhs, num_dims, width), _formula(expr.rhs, num_dims, width)
    if isinstance(expr, MulExpr):
        return lambda inputs: checked(lhs(inputs) * rhs(inputs))
    divide, may_be_negative = _DIVISIONS[expr.operator], allows_negative_divisor(expr)
    negates = expr.operator == "ceildiv"

    def quotient(inputs: Sequence[int]) -> int:
        dividend, divisor = lhs(inputs), rhs(inputs)
        if divisor <= 0 and width is not None:
            _require_divisor(divisor, may_be_negative)
        if negates:  # The lowering of `ceildiv` negates a negative dividend.
            checked(-dividend)
        return checked(divide(dividend, divisor if may_be_negative else max(divisor, 0)))

    return quotient


def _used_inputs(map: AffineMap) -> list[int]:
    return [*map.used_dims, *[map.num_dims + position for position in map.used_symbols]]


@lru_cache(maxsize=4096)
def exact_values(map: AffineMap, width: int | None = None) -> Callable[[Sequence[Datum]], list[int] | None]:
    """The function that gives a map's results, or `None` for poison. An unused input may be poison."""
    formulas = [_formula(result, map.num_dims, width) for result in map.results]
    used = _used_inputs(map)

    def evaluate(inputs: Sequence[Any]) -> list[int] | None:
        if POISON in inputs and any(inputs[position] is POISON for position in used):
            return None
        try:
            return [formula(inputs) for formula in formulas]
        except ZeroDivisionError:
            return None

    return evaluate


@lru_cache(maxsize=4096)
def risky_divisions(map: AffineMap) -> list[BinaryExpr]:
    """Those whose divisor is not a positive number."""
    nodes = [node for result in map.results for node in result.walk() if isinstance(node, BinaryExpr)]
    return [node for node in nodes if node.operator in _DIVISIONS and (node.rhs.as_constant or 0) <= 0]


def deciding_part(division: BinaryExpr) -> AffineExpr:
    """What must have a value for it not to trap. A quotient by -1 traps on the least index, so on poison."""
    return division if division.rhs.as_constant == -1 else division.rhs


def _require_divisors(map: AffineMap, inputs: Sequence[Datum], width: int | None) -> None:
    """A division traps even if its result is poison or is not needed."""
    for division in risky_divisions(map) if width is not None else ():
        part = deciding_part(division)
        found = exact_values(map.with_results([part]), width)(inputs)
        if found is None:
            raise Undefined("an affine division depends on poison in a way that may trap")
        if part is not division:
            _require_divisor(found[0], allows_negative_divisor(division))


def _checked_width(run: Machine) -> int | None:
    return None if run.is_target else run.index_bitwidth


def _numbers(map: AffineMap, inputs: Sequence[Value], run: Machine) -> list[Datum]:
    """An input that the map uses must be a number or poison."""
    numbers = run.numbers(inputs)
    for position, number in enumerate(numbers):
        if type(number) is not int and number is not POISON and position in _used_inputs(map):
            run.known(number)
    return numbers


def _results(map: AffineMap, inputs: Sequence[Value], run: Machine) -> list[int]:
    found = exact_values(map, _checked_width(run))(_numbers(map, inputs, run))
    if found is None:
        raise Undefined("an affine map that gives poison is used as an index or a bound")
    return found


@scalar_meaning
def apply(op: affine.Apply | affine.Min | affine.Max, run: Machine) -> Kernel:
    map, width, checked_width = op.map, run.index_bitwidth, _checked_width(run)
    evaluate = exact_values(map, checked_width)
    pick = max if isinstance(op, affine.Max) else min

    @sees_poison
    def kernel(*inputs: Datum) -> Datum:
        found = evaluate(inputs)
        if found is None:
            _require_divisors(map, inputs, checked_width)
        return pick(found) if found and fits(pick(found), width) else POISON

    return kernel


def _require_indices(numbers: Sequence[int], width: int | None) -> None:
    for number in numbers if width is not None else ():
        if not fits(number, width or 0):
            raise _overflow(number)


def with_basis(op: affine.LinearizeIndex | affine.DelinearizeIndex, dynamic: Sequence[T]) -> list[int | T]:
    given = iter(dynamic)
    return [size if isinstance(size, int) else next(given) for size in op.basis]


@scalar_meaning
def delinearize(op: affine.DelinearizeIndex, run: Machine) -> Kernel:
    """An outer bound promises that the first result lies below it; a bound of 1, that it is 0."""
    count, width, checked_width = len(op.results), run.index_bitwidth, _checked_width(run)

    poison = POISON if count == 1 else (POISON,) * count

    @sees_poison
    def kernel(linear: Any, *dynamic: Any) -> Datum | tuple[Datum, ...]:
        basis, digits = with_basis(op, dynamic), []
        if POISON in basis:
            raise Undefined("the basis is poison")
        if min(basis, default=1) <= 0:
            raise Undefined(f"the basis {basis} is not positive", [(min(basis), 2)])
        if linear is POISON:
            return poison
        _require_indices([prod(basis)], checked_width)
        for size in basis[::-1][: count - 1]:
            linear, digit = divmod(linear, size)
            digits.append(digit)
        is_kept = len(basis) < count or (linear == 0 if basis[0] == 1 else linear < basis[0])
        if not is_kept or not fits(prod(basis), width):
            return poison
        found: tuple[Datum, ...] = (linear, *digits[::-1])
        return found if count > 1 else found[0]

    return kernel


@scalar_meaning
def linearize(op: affine.LinearizeIndex, run: Machine) -> Kernel:
    """`disjoint` promises that each index lies below its bound, and that only the first may be negative."""
    count, width, checked_width = len(op.indices), run.index_bitwidth, _checked_width(run)

    def kernel(*operands: int) -> Datum:
        indices, basis = operands[:count] or (0,), with_basis(op, operands[count:])
        strides = list(accumulate(basis[::-1][: len(indices) - 1], mul, initial=1))[::-1]
        terms = list(map(mul, indices, strides))
        _require_indices([*strides, *terms, *accumulate(terms)], checked_width)
        is_below = all(index < size for index, size in zip(indices[::-1], basis[::-1]))
        if op.disjoint and not (is_below and min([*indices[1:], *basis], default=0) >= 0):
            return POISON
        return sum(terms) if fits(sum(terms), width) else POISON

    return kernel


# Control flow.


def _trips(lower: Limit, upper: Limit, step: int, run: Machine) -> range:
    return run.trips(max(_results(*lower, run)), min(_results(*upper, run)), step)


@meaning
def for_loop(op: affine.For, run: Machine) -> list[Datum]:
    carried, body = run.all(op.inits), op.body
    for index in _trips(op.lower, op.upper, op.step, run):
        carried = run.region(body, [index if run.fits_index(index) else POISON, *carried])
    return carried


@meaning
def parallel(op: affine.Parallel, run: Machine) -> list[Datum]:
    kinds = list(zip(op.reductions, map(run.scalar_type, op.results)))
    totals = [neutral_element(*kind) for kind in kinds]
    totals = [
        filled(run.shape(type), total) if isinstance(type, VectorType) else total
        for total, type in zip(totals, op.result_types)
    ]
    axes = [_trips(*op.limits_of(axis), step, run) for axis, step in enumerate(op.steps)]
    for iteration, point in enumerate(in_parallel(grid(axes), run)):
        for position, (part, (kind, type)) in enumerate(zip(run.region(op.body, point), kinds)):
            # An `assign` is defined for one iteration only.
            join = _unspecified if kind == "assign" and iteration else combiner(kind, type)
            totals[position] = across(join, totals[position], part)
    return totals


def _unspecified(total: Datum, part: Datum) -> Datum:
    return UNSPECIFIED


@meaning
def conditional(op: affine.If, run: Machine) -> list[Datum]:
    values = zip(_results(op.condition.as_map, op.inputs, run), op.condition.equalities)
    holds = all(value == 0 if is_equality else value >= 0 for value, is_equality in values)
    return run.region(op.then_region if holds else op.else_region)


# Memory.


@meaning
def load(op: affine.Load, run: Machine) -> Datum:
    return load_element(run.memref(op.operands[0]), _results(op.map, op.operands[1:], run), run)


@meaning
def store(op: affine.Store, run: Machine) -> None:
    run.memref(op.operands[1]).store(_results(op.map, op.operands[2:], run), run[op.operands[0]])


def _places(
    op: affine.VectorLoad | affine.VectorStore, shape: Sequence[int], run: Machine
) -> Iterator[Sequence[int]]:
    run.spend(prod(shape))
    view, start = run.memref(op.memref), _results(op.map, op.inputs, run)
    require_inside(start, view.shape)
    return map(view.wrapped_into_rows, block_at(start, shape))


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
    places = op.places if isinstance(op, affine.DmaWait) else [(op.memref, op.map, op.inputs)]
    for _, map, inputs in places:
        if risky_divisions(map):
            _require_divisors(map, _numbers(map, inputs, run), _checked_width(run))


@meaning
def dma_start(op: affine.DmaStart, run: Machine) -> None:
    places = [(view, _results(map, inputs, run)) for view, map, inputs in op.places]
    transfer(places, run.indices(op.counts), run)
