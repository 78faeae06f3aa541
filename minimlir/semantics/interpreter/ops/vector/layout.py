"""Ops that build vectors and move their elements."""

from collections.abc import Sequence
from math import gcd
from typing import Any

import numpy as np

from minimlir.dialects import vector
from minimlir.ir import VectorType
from minimlir.semantics.interpreter.bits import regroup, width_of
from minimlir.semantics.interpreter.faults import require_window
from minimlir.semantics.interpreter.machine import Machine
from minimlir.semantics.interpreter.ops.arith import reinterpret, with_any_nan_bits
from minimlir.semantics.interpreter.ops.vector.scalable import vector_meaning
from minimlir.semantics.interpreter.values import (
    POISON,
    Array,
    Datum,
    Unspecified,
    array_of,
    as_array,
    filled,
    signed,
)


@vector_meaning
def vscale(op: vector.VScale, run: Machine) -> int:
    return run.vscale


@vector_meaning
def step(op: vector.Step, run: Machine) -> Array:
    shape, width = run.shape(op.result.type), width_of(run.scalar_type(op.result))
    return array_of((signed(lane, width) for lane in range(shape[0])), shape)


def _mask(shape: tuple[int, ...], bounds: Sequence[int]) -> Array:
    mask = filled(shape or (1,), 0).copy()
    mask[tuple([slice(max(bound, 0)) for bound in bounds])] = -1
    return mask.reshape(shape)


@vector_meaning
def create_mask(op: vector.CreateMask, run: Machine) -> Datum:
    if any(bound is POISON for bound in run.all(op.bounds)):
        return run.poison(op.result.type)
    return _mask(run.shape(op.result.type), run.indices(op.bounds))


@vector_meaning
def constant_mask(op: vector.ConstantMask, run: Machine) -> Array:
    type = op.result.type
    scales = [run.vscale if scalable else 1 for scalable in type.scalable] or [1]
    return _mask(run.shape(type), [bound * scale for bound, scale in zip(op.bounds, scales)])


def _position(op: vector.Extract | vector.Insert, whole: Array, run: Machine) -> tuple[int, ...] | None:
    """`None` where the result is poison."""
    given = [run[item] for item in op.position if not isinstance(item, int)]
    if any(each is POISON or (isinstance(each, Unspecified) and each.is_any) for each in given):
        return None
    position = tuple(run.indices(op.position))
    return position if all(0 <= index < size for index, size in zip(position, whole.shape)) else None


@vector_meaning
def extract(op: vector.Extract, run: Machine) -> Datum:
    source, type = run[op.source], op.result.type
    if (position := _position(op, source, run)) is None:
        return run.poison(type)
    part = as_array(source[position])
    return part.reshape(run.shape(type)) if isinstance(type, VectorType) else part.flat[0]


@vector_meaning
def insert(op: vector.Insert, run: Machine) -> Datum:
    target = run.copy(run[op.dest])
    if (position := _position(op, target, run)) is None:
        return run.poison(op.result.type)
    place: Any = (*position, ...)
    target[place] = as_array(run[op.value]).reshape(target.shape[len(position) :])
    return target


@vector_meaning
def to_elements(op: vector.ToElements, run: Machine) -> list[Datum]:
    return list(run[op.source].flat)


@vector_meaning
def from_elements(op: vector.FromElements, run: Machine) -> Array:
    return array_of(run.all(op.elements), op.result.type.shape)


def _lanes(whole: Array, part: VectorType, start: int, run: Machine) -> slice:
    """The position of a scalable part is scaled too."""
    start, (size,) = start * run.vscale if part.is_scalable else start, run.shape(part)
    require_window(whole.shape, [start], [size], [1])
    return slice(start, start + size)


@vector_meaning
def scalable_extract(op: vector.ScalableExtract, run: Machine) -> Datum:
    return run.array(op.source)[_lanes(run[op.source], op.result.type, op.pos, run)]


@vector_meaning
def scalable_insert(op: vector.ScalableInsert, run: Machine) -> Array:
    target = run.copy(run[op.dest])
    target[_lanes(target, op.value.type, op.pos, run)] = run[op.value]
    return target


@vector_meaning
def broadcast(op: vector.Broadcast, run: Machine) -> Array:
    return np.broadcast_to(as_array(run[op.source]), run.shape(op.result.type))


@vector_meaning
def shape_cast(op: vector.ShapeCast, run: Machine) -> Datum:
    return run.array(op.source).reshape(run.shape(op.result.type))


@vector_meaning
def bitcast(op: vector.BitCast, run: Machine) -> Datum:
    source, old, new = run[op.source], run.scalar_type(op.source), run.scalar_type(op.result)
    if width_of(old) == width_of(new):
        return reinterpret(op.source, op.result, run)
    run.spend(source.size)
    # A group is the least run of elements that is whole on both sides.
    count = width_of(new) // gcd(width_of(old), width_of(new))
    groups = ([with_any_nan_bits(each, old, run) for each in group] for group in source.reshape(-1, count))
    return array_of(
        (each for group in groups for each in regroup(group, old, new)), run.shape(op.result.type)
    )


@vector_meaning
def transpose(op: vector.Transpose, run: Machine) -> Datum:
    return run.array(op.source).transpose(op.permutation)


@vector_meaning
def shuffle(op: vector.Shuffle, run: Machine) -> Array:
    lhs, rhs = np.atleast_1d(run[op.lhs]), np.atleast_1d(run[op.rhs])
    # The position -1 picks the last row, which is poison.
    return np.concatenate([lhs, rhs, filled((1, *lhs.shape[1:]), POISON)])[list(op.mask)]


@vector_meaning
def interleave(op: vector.Interleave, run: Machine) -> Array:
    return np.stack([run[op.lhs], run[op.rhs]], -1).reshape(run.shape(op.result.type))


@vector_meaning
def deinterleave(op: vector.Deinterleave, run: Machine) -> list[Array]:
    return [run[op.source][..., 0::2], run[op.source][..., 1::2]]


def _box(whole: VectorType, offsets: Sequence[int], sizes: Sequence[int]) -> tuple[slice, ...]:
    """A scalable axis can only be taken whole."""
    boxes = zip(whole.scalable, offsets, sizes)
    return tuple([slice(None) if scalable else slice(start, start + size) for scalable, start, size in boxes])


@vector_meaning
def extract_strided_slice(op: vector.ExtractStridedSlice, run: Machine) -> Datum:
    return run.array(op.source)[_box(op.source.type, op.offsets, op.sizes)]


@vector_meaning
def insert_strided_slice(op: vector.InsertStridedSlice, run: Machine) -> Array:
    target, part = run.copy(run[op.dest]), run[op.value]
    sizes = (1,) * (target.ndim - part.ndim) + part.shape
    require_window(target.shape, op.offsets, sizes, [1] * target.ndim)
    target[tuple([slice(start, start + size) for start, size in zip(op.offsets, sizes)])] = part
    return target
