"""Ops that combine elements, in row-major order, after the accumulator; a contraction adds it last."""

from collections.abc import Sequence
from itertools import accumulate
from math import prod

import numpy as np

from minimlir.dialects import vector
from minimlir.ir import AffineMap, FloatType, Operation, Type, VectorType
from minimlir.semantics.interpreter import floats
from minimlir.semantics.interpreter.elementwise import across, strict
from minimlir.semantics.interpreter.faults import Unsupported
from minimlir.semantics.interpreter.machine import Machine
from minimlir.semantics.interpreter.meanings import Kernel, scalar_meaning
from minimlir.semantics.interpreter.ops.arith import choose, float_type
from minimlir.semantics.interpreter.ops.vector.scalable import vector_meaning
from minimlir.semantics.interpreter.scalars import combiner, convert, neutral_element, with_fastmath
from minimlir.semantics.interpreter.unspecified import EITHER_ZERO
from minimlir.semantics.interpreter.values import POISON, Array, Datum, array_of, as_array, filled


@scalar_meaning
def fused_multiply_add(op: vector.FMA) -> Kernel:
    type = float_type(op.result)
    return lambda a, b, c: floats.fused_multiply_add(a, b, c, type)


def _reduce(
    kernel: Kernel, start: Array, parts: Array, axes: Sequence[int], op: Operation, run: Machine
) -> Datum:
    """Folds the axes of `parts` into `start`, and leaves out the lanes that the op's mask turns off."""
    run.compute(parts.size)
    order = [*[axis for axis in range(parts.ndim) if axis not in axes], *sorted(axes)]
    mask = run.masks.get(op, filled(parts.shape, -1)).reshape(parts.shape)
    rows, flags = (each.transpose(order).reshape(start.size, -1).tolist() for each in (parts, mask))
    totals = []
    for total, row, row_flags in zip(start.flat, rows, flags):
        for element, flag in zip(row, row_flags):
            if flag != 0:
                total = kernel(total, element) if flag == -1 else choose(flag, kernel(total, element), total)
        totals.append(total)
    return array_of(totals, start.shape) if isinstance(op.results[0].type, VectorType) else totals[0]


@vector_meaning
def reduction(op: vector.Reduction, run: Machine) -> Datum:
    type, source = run.scalar_type(op.result), run[op.source]
    start = neutral_element(op.kind, type) if op.acc is None else run[op.acc]
    if op.acc is None and op.kind == "add" and isinstance(type, FloatType) and type.format.has_negative_zero:
        start = EITHER_ZERO  # LLVM starts at 0.0, and MLIR folds the sum of -0.0 alone to -0.0.
    if op.fastmath:
        source = across(strict(with_fastmath(lambda element: element, op.fastmath), [type], [type]), source)
    kernel = combiner(op.kind, type, None if op.acc is None else op.fastmath)
    return _reduce(kernel, as_array(start), source, range(source.ndim), op, run)


@vector_meaning
def multi_reduction(op: vector.MultiReduction, run: Machine) -> Datum:
    if len({*op.reduction_dims} & {*range(op.source.type.rank)}) < len(op.reduction_dims):
        raise Unsupported("a reduction along a dimension that is missing or repeated has no meaning")
    kernel = combiner(op.kind, run.scalar_type(op.source))
    return _reduce(kernel, as_array(run[op.acc]), run[op.source], op.reduction_dims, op, run)


@vector_meaning
def scan(op: vector.Scan, run: Machine) -> list[Array]:
    """An inclusive scan does not use the initial value; an exclusive one starts with it."""
    source, kernel = (
        np.moveaxis(run[op.source], op.reduction_dim, 0),
        combiner(op.kind, run.scalar_type(op.source)),
    )
    run.compute(source.size)
    parts = [source[index, ...] for index in range(len(source))]
    first, *rest = parts if op.inclusive else [run[op.initial_value], *parts[:-1]]
    totals = list(accumulate(rest, lambda total, part: across(kernel, total, part), initial=first))
    return [np.stack(totals, op.reduction_dim), totals[-1]]


@vector_meaning
def outer_product(op: vector.OuterProduct, run: Machine) -> Datum:
    type, shape = run.scalar_type(op.result), run.shape(op.result.type)
    run.compute(2 * prod(shape))
    lhs, rhs = run[op.lhs], as_array(run[op.rhs])
    lhs, rhs = np.broadcast_to(lhs.reshape(-1, *[1] * rhs.ndim), shape), np.broadcast_to(rhs, shape)
    if op.acc is None:
        start, found = filled(shape, POISON), across(combiner("mul", type), lhs, rhs)
    elif op.kind == "add" and isinstance(type, FloatType):
        fused = strict(lambda a, b, c: floats.fused_multiply_add(a, b, c, type), [type] * 3, [type])
        start = run[op.acc]
        found = across(fused, lhs, rhs, start)
    else:
        start = run[op.acc]
        found = across(combiner(op.kind, type), start, across(combiner("mul", type), lhs, rhs))
    return across(choose, run.masks[op], found, start) if op in run.masks else found


def _over_loops(array: Array, map: AffineMap, loops: Sequence[int]) -> Array:
    """The element that each point of the loops reads."""
    points = np.indices(loops, sparse=True)
    return np.broadcast_to(array[tuple([points[result.as_dim or 0] for result in map.results])], loops)


def _widened(array: Array, source: Type, target: Type) -> Array:
    kernel = strict(lambda number: convert(number, source, target), [source], [target])
    return array if source is target else as_array(across(kernel, array))


@vector_meaning
def contract(op: vector.Contract, run: Machine) -> Datum:
    type, maps = run.scalar_type(op.result), op.indexing_maps
    loops = run.reserve([size * run.vscale if scalable else size for size, scalable in op.loop_axes])
    run.compute(prod(loops))
    lhs, rhs = (
        _over_loops(_widened(run[value], run.scalar_type(value), type), map, loops)
        for value, map in zip((op.lhs, op.rhs), maps)
    )
    kept = [result.as_dim or 0 for result in maps[2].results]
    summed = [axis for axis in range(len(loops)) if axis not in kept]
    start, products = (
        as_array(run[op.acc]).transpose(np.argsort(kept)),
        as_array(across(combiner("mul", type), lhs, rhs)),
    )
    kernel = combiner(op.kind, type)
    found = _reduce(kernel, filled(start.shape, neutral_element(op.kind, type)), products, summed, op, run)
    totals = as_array(across(kernel, start, found))
    return totals.transpose([sorted(kept).index(axis) for axis in kept]) if kept else totals[()]
