"""Tensors: arrays that are copied when they are updated."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from minimlir.analysis.effects import is_pure
from minimlir.dialects import tensor
from minimlir.ir import Region, VectorType
from minimlir.semantics.interpreter.faults import Undefined, require_inside, require_shape, require_sizes
from minimlir.semantics.interpreter.machine import Machine
from minimlir.semantics.interpreter.meanings import meaning
from minimlir.semantics.interpreter.ops import shaped
from minimlir.semantics.interpreter.ops.arith import reinterpret
from minimlir.semantics.interpreter.unspecified import named
from minimlir.semantics.interpreter.values import (
    POISON,
    UNSPECIFIED,
    Array,
    Datum,
    array_of,
    as_array,
    filled,
)


@meaning
def empty(op: tensor.Empty, run: Machine) -> Array:
    return uninitialized_tensor(op.result.type, run.shape(op.result.type, op.dynamic_sizes), run)


def uninitialized_tensor(type: Any, shape: Sequence[int], run: Machine) -> Array:
    lanes = run.shape(type.element) if isinstance(type.element, VectorType) else None
    return filled(shape, UNSPECIFIED if lanes is None else filled(lanes, UNSPECIFIED))


@meaning
def splat(op: tensor.Splat, run: Machine) -> Array:
    return filled(run.shape(op.result.type, op.dynamic_sizes), run[op.input])


@meaning
def from_elements(op: tensor.FromElements, run: Machine) -> Array:
    return array_of(run.all(op.elements), op.result.type.static_shape)


def _generated(body: Region, shape: Sequence[int], run: Machine) -> Array:
    """A body that ignores its indices and cannot act on anything is run once."""
    ops = body.walk()
    if 0 not in shape and not any(index.is_used for index in body.arguments) and all(map(is_pure, ops)):
        return filled(shape, run.region(body, [0] * len(shape))[0])
    return array_of((run.region(body, point)[0] for point in np.ndindex(run.reserve(shape))), shape)


@meaning
def generate(op: tensor.Generate, run: Machine) -> Array:
    return _generated(op.body, run.shape(op.result.type, op.dynamic_sizes), run)


@meaning
def pad(op: tensor.Pad, run: Machine) -> Array:
    source, low, high = run.array(op.source), run.indices(op.low), run.indices(op.high)
    require_sizes([*low, *high])
    shape = run.reserve([sum(parts) for parts in zip(low, source.shape, high)])
    if shape == source.shape:
        return source
    padded = _generated(op.body, shape, run).copy()
    padded[tuple([slice(start, start + size) for start, size in zip(low, source.shape)])] = source
    return padded


@meaning
def extract(op: tensor.Extract, run: Machine) -> Datum:
    source, indices = run.array(op.tensor), run.indices(op.indices)
    require_inside(indices, source.shape)
    return named(source[tuple(indices)], run.resolved(op.result.type), (id(source), *indices))


@meaning
def insert(op: tensor.Insert, run: Machine) -> Array:
    target, indices = run.copy(run.array(op.dest)), run.indices(op.indices)
    require_inside(indices, target.shape)
    target[tuple(indices)] = run[op.scalar]
    return target


def slice_of(op: Any, whole: Array, run: Machine) -> tuple[Any, list[int]]:
    """The NumPy index of a slice, and its sizes."""
    offsets, sizes, strides = shaped.window(op, whole, run)
    if 0 in sizes:
        return None, sizes
    if all(stride > 0 for stride in strides):
        ranges = [slice(at, at + (n - 1) * step + 1, step) for at, n, step in zip(offsets, sizes, strides)]
        return (*ranges, ...), sizes
    run.reserve(sizes)
    return np.ix_(*[[at + k * step for k in range(n)] for at, n, step in zip(offsets, sizes, strides)]), sizes


@meaning
def extract_slice(op: tensor.ExtractSlice, run: Machine) -> Array:
    source = run.array(op.source)
    box, sizes = slice_of(op, source, run)
    kept = [sizes[axis] for axis in op.kept_axes]
    return filled(kept, POISON) if box is None else source[box].reshape(kept)


def insert_into(whole: Array, op: Any, run: Machine) -> Any:
    """Writes the slice that an op inserts into `whole`, and returns its NumPy index."""
    part = run.array(op.source)
    box, sizes = slice_of(op, whole, run)
    require_shape(part.shape, [sizes[axis] for axis in op.kept_axes])
    if box is not None:
        whole[box] = part.reshape(run.reserve(sizes))
    return box


@meaning
def insert_slice(op: tensor.InsertSlice, run: Machine) -> Array:
    whole = run.copy(run.array(op.dest))
    insert_into(whole, op, run)
    return whole


def _reshaped(source: Array, sizes: list[int], run: Machine) -> Array:
    if source.size and not any(source.strides):
        return filled(sizes, source.flat[0])
    return source.reshape(run.reserve(sizes))


@meaning
def collapse_shape(op: tensor.CollapseShape, run: Machine) -> Array:
    source = run.array(op.source)
    return _reshaped(source, shaped.collapsed_sizes(op, source.shape), run)


@meaning
def expand_shape(op: tensor.ExpandShape, run: Machine) -> Array:
    source = run.array(op.source)
    return _reshaped(source, shaped.expanded_sizes(op, source.shape, run), run)


@meaning
def reshape(op: tensor.Reshape, run: Machine) -> Array:
    source = run.array(op.source)
    return _reshaped(source, shaped.listed_sizes(op.shape, source.shape, run), run)


@meaning
def bitcast(op: tensor.Bitcast, run: Machine) -> Datum:
    return reinterpret(op.source, op.result, run)


@meaning
def concat(op: tensor.Concat, run: Machine) -> Array:
    parts = [run.array(value) for value in op.inputs]
    across = [None if axis == op.dim else size for axis, size in enumerate(parts[0].shape)]
    for part in parts:
        require_shape(part.shape, across)
        run.reserve(part.shape)
    return np.concatenate(parts, op.dim)


def _boxes(coordinates: Array, axes: Sequence[int], whole: Array, run: Machine) -> Iterator[tuple[Any, ...]]:
    """The slice that each row of coordinates picks."""
    run.spend(coordinates.size)
    for row in coordinates.reshape(-1, len(axes)):
        box = [slice(None)] * whole.ndim
        for axis, index in zip(axes, map(run.known, row)):
            require_inside([index], [whole.shape[axis]])
            box[axis] = slice(index, index + 1)
        yield tuple(box)


def _gathered_shape(coordinates: Array, axes: Sequence[int], whole: Array, rank: int) -> list[int]:
    """With or without the unit axes, whichever gives this rank."""
    require_shape(coordinates.shape[-1:], [len(axes)])
    keeps = rank == coordinates.ndim - 1 + whole.ndim
    inner = [
        1 if axis in axes else size for axis, size in enumerate(whole.shape) if keeps or axis not in axes
    ]
    return [*coordinates.shape[:-1], *inner]


@meaning
def gather(op: tensor.Gather, run: Machine) -> Array:
    source, coordinates, axes = run.array(op.source), run.array(op.indices), op.gather_dims
    shape = run.reserve(_gathered_shape(coordinates, axes, source, op.result.type.rank))
    boxes = list(_boxes(coordinates, axes, source, run))
    if op.unique:
        _require_unique(boxes)
    return array_of((element for box in boxes for element in source[box].flat), shape)


def _require_unique(boxes: Sequence[tuple[Any, ...]]) -> None:
    if len(set(map(str, boxes))) < len(boxes):
        raise Undefined("the coordinates are not unique")


@meaning
def scatter(op: tensor.Scatter, run: Machine) -> Array:
    source, target, coordinates = run.array(op.source), run.copy(run.array(op.dest)), run.array(op.indices)
    require_shape(source.shape, _gathered_shape(coordinates, op.scatter_dims, target, source.ndim))
    boxes = list(_boxes(coordinates, op.scatter_dims, target, run))
    _require_unique(boxes)
    for box, point in zip(boxes, np.ndindex(coordinates.shape[:-1])):
        target[box] = as_array(source[point]).reshape(target[box].shape)
    return target
