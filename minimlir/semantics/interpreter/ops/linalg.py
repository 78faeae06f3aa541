"""Structured ops, whose loops run in order with the last one innermost; packing; softmax."""

import math
from collections.abc import Sequence
from typing import Any, Final

import numpy as np

from minimlir.dialects import linalg
from minimlir.ir import AffineMap, MemRefType, ShapedType, TensorType, Value
from minimlir.ir.affine.flatten import coefficients
from minimlir.ir.traits import Elementwise
from minimlir.semantics.interpreter import floats
from minimlir.semantics.interpreter.faults import (
    Undefined,
    Unsupported,
    require_equal,
    require_inside,
    require_shape,
    require_within,
)
from minimlir.semantics.interpreter.machine import Machine
from minimlir.semantics.interpreter.meanings import meaning
from minimlir.semantics.interpreter.memory import MemRef
from minimlir.semantics.interpreter.ops.affine import exact_values
from minimlir.semantics.interpreter.ops.arith import float_type
from minimlir.semantics.interpreter.ops.scf import grid
from minimlir.semantics.interpreter.values import (
    OPAQUE,
    POISON,
    Array,
    Datum,
    Unspecified,
    array_of,
    as_array,
    filled,
)

# From this many independent points on, running the body once on whole arrays is faster.
_MIN_VECTORIZED: Final = 16


def _is_array(value: Value) -> bool:
    return isinstance(value.type, TensorType | MemRefType)


def loop_sizes(op: linalg.Structured, run: Machine) -> list[int]:
    """The operands must fit them. An index that is not linear is left to be checked point by point."""
    sizes = [run.shaped(value).shape[axis] for value, axis in op.loop_axes]
    for value, map in zip(op.operands, op.indexing_maps):
        for axis, loop in enumerate(map.dim_positions):
            if loop is not None:
                require_equal(run.shaped(value).shape[axis], sizes[loop], f"the length of loop {loop}")
    for value, map in zip(op.operands, op.indexing_maps) if 0 not in sizes else ():
        for axis, index in enumerate(map.results):
            if index.as_dim is None and (factors := coefficients(index, len(sizes), 0)):
                reaches = [factor * (size - 1) for factor, size in zip(factors, sizes)]
                for farthest in max, min:
                    end = factors[-1] + sum([farthest(reach, 0) for reach in reaches])
                    require_within(end, run.shaped(value).shape[axis])
    return sizes


@meaning
def structured(op: linalg.Structured, run: Machine) -> list[Datum]:
    sizes = loop_sizes(op, run)
    if 0 in sizes:
        return run.all(op.inits) if op.results else []
    return (_on_arrays if _is_vectorizable(op, sizes, run) else _point_by_point)(op, sizes, run)


@meaning
def loop_index(op: linalg.LoopIndex, run: Machine) -> Datum:
    return run.points[op.parent_op][op.loop]


def _point_by_point(op: linalg.Structured, sizes: list[int], run: Machine) -> list[Datum]:
    run.afford(math.prod(sizes) * len(op.operands))
    inits = run.all(op.inits)
    targets = [run.copy(init) for init in inits] if op.results else inits
    operands, maps = [*run.all(op.inputs), *targets], list(map(exact_values, op.indexing_maps))
    indexed = list(map(_is_array, op.operands))
    for point in grid(list(map(range, sizes))):
        run.spend(len(operands))
        run.points[op], places = point, [evaluate(point) or [] for evaluate in maps]
        elements = [
            _load(each, at) if is_array else each for each, at, is_array in zip(operands, places, indexed)
        ]
        for target, place, element in zip(targets, places[len(op.inputs) :], run.region(op.body, elements)):
            if isinstance(target, MemRef):
                target.store(place, element)
            else:
                target[tuple(place)] = element
    return targets if op.results else []


def _load(whole: MemRef | Array, place: Sequence[int]) -> Datum:
    require_equal(len(place), len(whole.shape), "the number of indices that are not poison")
    if isinstance(whole, MemRef):
        return whole.load(place)
    require_inside(place, whole.shape)
    element: Datum = whole[tuple(place)]
    return element


def _is_vectorizable(op: linalg.Structured, sizes: list[int], run: Machine) -> bool:
    """Whether all the points that differ in the one init's place can be computed at once."""
    if len(op.inits) != 1 or not all(map(_is_projected_permutation, op.indexing_maps)):
        return False
    *body, _ = op.body.entry.ops
    values = [*op.body.arguments, *[value for inner in body for value in inner.results]]
    is_scalar = not any(isinstance(value.type, ShapedType) for value in values)
    is_plain = all(
        each.info.is_constant or isinstance(each, linalg.LoopIndex) or each.info.has(Elementwise)
        for each in body
    )
    *inputs, init = run.all(op.operands)
    is_shared = isinstance(init, MemRef) and any(
        getattr(each, "buffer", None) is init.buffer for each in inputs
    )
    return is_scalar and is_plain and not is_shared and math.prod(init.shape) >= _MIN_VECTORIZED


def _is_projected_permutation(map: AffineMap) -> bool:
    loops = map.dim_positions
    return None not in loops and len(set(loops)) == len(loops)


def _over_loops(array: Array, loops: Sequence[int | None], sizes: list[int]) -> Array:
    """A view with an axis for each loop, of an array whose axes run along some of them."""
    ordered = array.transpose(np.argsort([loop or 0 for loop in loops]))
    return np.broadcast_to(
        ordered[(*[slice(None) if at in loops else None for at in range(len(sizes))], ...)], sizes
    )


def _on_arrays(op: linalg.Structured, sizes: list[int], run: Machine) -> list[Datum]:
    *maps, written = [map.dim_positions for map in op.indexing_maps]
    (init,), kept = op.inits, [loop or 0 for loop in written]
    summed = [loop for loop in range(len(sizes)) if loop not in kept]

    def laid_out(array: Array, loops: Sequence[int | None]) -> Array:
        return _over_loops(array, loops, sizes).transpose([*summed, *kept])

    inputs = [
        laid_out(run.array(value) if _is_array(value) else as_array(run[value]), loops)
        for value, loops in zip(op.inputs, maps)
    ]
    run.reserve([sum(sizes)])
    counters = [laid_out(array_of(range(size), [size]), [loop]) for loop, size in enumerate(sizes)]
    run.afford(math.prod(sizes) if summed else 0, 2)
    total: Datum = run.array(init)
    shape = run.shaped(init).shape
    for point in grid([range(sizes[loop]) for loop in summed]):
        run.points[op] = [counter[point] for counter in counters]
        (total,) = run.region(op.body, [*[each[point] for each in inputs], total])
    return _stored_in_init(np.broadcast_to(as_array(total), shape), init, run)


def _stored_in_init(array: Array, init: Value, run: Machine) -> list[Datum]:
    """The result for a tensor; a memref is written instead."""
    target = run.shaped(init)
    require_shape(array.shape, target.shape)
    if not isinstance(target, MemRef):
        return [array]
    run.compute(array.size)
    target.write(array)
    return []


# Packing.


def _tiling(
    op: linalg.Relayout, plain: Sequence[int], packed: Sequence[int], run: Machine
) -> tuple[list[int], list[int]]:
    """The plain shape rounded up to whole tiles, and the packed axes in the order of the plain elements."""
    tiles = dict(zip(op.inner_dims_pos, run.indices(op.inner_tiles)))
    if (least := min(tiles.values(), default=1)) <= 0:
        raise Undefined(f"the tile size {least} is not positive", [(least, 2)])
    for found, tile in zip(packed[len(plain) :], tiles.values()):
        require_equal(found, tile, "the size of a tile")
    counts = [-(-size // tiles.get(axis, 1)) for axis, size in enumerate(plain)]
    for found, axis in zip(packed, op.outer_order):
        if found != counts[axis]:
            hints = [(plain[axis], found * tiles.get(axis, 1)), (found, counts[axis])]
            raise Undefined(f"axis {axis} makes {counts[axis]} tiles, but there are {found}", hints)
    inner = {axis: [len(plain) + position] for position, axis in enumerate(tiles)}
    order = [at for axis in range(len(plain)) for at in [op.outer_order.index(axis), *inner.get(axis, [])]]
    return [count * tiles.get(axis, 1) for axis, count in enumerate(counts)], order


def _corner(shape: Sequence[int]) -> tuple[Any, ...]:
    return (*map(slice, shape), ...)


def _relayout_source(op: linalg.Relayout, run: Machine) -> Array:
    source, dest = run.shaped(op.source), run.shaped(op.dest)
    if isinstance(source, MemRef) and isinstance(dest, MemRef) and source.overlaps(dest):
        raise Unsupported(f"a '{op.name}' between memrefs that overlap has no stated meaning")
    return run.array(op.source)


@meaning
def pack(op: linalg.Pack, run: Machine) -> list[Datum]:
    source, packed = _relayout_source(op, run), run.reserve(run.shaped(op.dest).shape)
    rounded, order = _tiling(op, source.shape, packed, run)
    if op.padding_value is None:
        require_shape(source.shape, rounded)
    padded = filled(rounded, POISON if op.padding_value is None else run[op.padding_value]).copy()
    padded[_corner(source.shape)] = source
    tiled = padded.reshape([packed[axis] for axis in order]).transpose(np.argsort(order))
    return _stored_in_init(tiled, op.dest, run)


@meaning
def unpack(op: linalg.Unpack, run: Machine) -> list[Datum]:
    source, plain = _relayout_source(op, run), run.shaped(op.dest).shape
    rounded, order = _tiling(op, plain, run.reserve(source.shape), run)
    return _stored_in_init(as_array(source.transpose(order).reshape(rounded)[_corner(plain)]), op.dest, run)


@meaning
def softmax(op: linalg.Softmax, run: Machine) -> list[Datum]:
    source, rounded = (
        np.moveaxis(run.array(op.source), op.dimension, -1),
        floats.rounding(float_type(op.source)),
    )
    run.spend(source.size)

    def normalized(row: list[Any]) -> list[Datum]:
        if POISON in row:
            return [POISON] * len(row)
        if any(isinstance(each, Unspecified) for each in row):
            return [OPAQUE] * len(row)
        with np.errstate(all="ignore"):
            powers = np.exp(np.array(row) - np.max(row))
            return list(map(rounded, (powers / powers.sum()).tolist()))

    rows = source.reshape(-1, source.shape[-1]).tolist() if source.size else []
    found = array_of((each for row in rows for each in normalized(row)), source.shape)
    return _stored_in_init(np.moveaxis(found, -1, op.dimension), op.dest, run)
