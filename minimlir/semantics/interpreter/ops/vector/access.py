"""Reading and writing vectors. A lane that is masked off touches nothing."""

from collections.abc import Iterator, Sequence
from itertools import chain, count, repeat
from math import prod
from operator import lt

import numpy as np

from minimlir.dialects import vector
from minimlir.ir import to_signed
from minimlir.semantics.interpreter.elementwise import across
from minimlir.semantics.interpreter.faults import Undefined, Unsupported, require_inside, require_within
from minimlir.semantics.interpreter.machine import Machine
from minimlir.semantics.interpreter.memory import MemRef, block_at, lanes_of, row_major
from minimlir.semantics.interpreter.ops.arith import choose
from minimlir.semantics.interpreter.ops.vector.scalable import MISMATCH, vector_meaning
from minimlir.semantics.interpreter.values import POISON, Array, Datum, array_of, as_array

Place = Sequence[int] | None
"""The indices of one lane, or `None` if it is left out."""


def _read(op: vector.Access, places: Iterator[Place], fallback: Datum, run: Machine) -> Array:
    """`fallback` gives the lanes that are left out: one element, or a vector of them."""
    base, shape = run.shaped(op.base), run.shape(op.vector.type)
    lanes = lanes_of(op.base.type.element)
    others = fallback.flat if isinstance(fallback, np.ndarray) and not lanes else repeat(fallback)
    found = [other if place is None else _load(base, place) for place, other in zip(places, others)]
    return array_of((each for part in found for each in as_array(part).flat) if lanes else found, shape)


def _load(base: MemRef | Array, place: Sequence[int]) -> Datum:
    if isinstance(base, MemRef):
        return base.load(place)
    require_inside(place, base.shape)
    element: Datum = base[tuple(place)]
    return element


def _write(op: vector.Access, places: Iterator[Place], run: Machine) -> Array | None:
    base, value, lanes = run.shaped(op.base), run[op.vector], lanes_of(op.base.type.element)
    parts = map(as_array, value.reshape(-1, *lanes)) if lanes else value.flat
    writes = [(place, part) for place, part in zip(places, parts) if place is not None]
    if isinstance(base, MemRef):
        for place, part in writes:
            base.store(place, part)
        return None
    updated = run.copy(base)
    for place, part in writes:
        require_inside(place, base.shape)
        updated[tuple(place)] = part
    return updated


def _outer_shape(op: vector.Access, run: Machine) -> tuple[int, ...]:
    """The axes of the vector that do not lie within one element of the base."""
    shape, lanes = run.shape(op.vector.type), lanes_of(op.base.type.element)
    if lanes and shape[-len(lanes) :] != lanes:
        raise Unsupported("the vector does not end in the shape of the base's elements")
    run.spend(prod(shape))
    return shape[: len(shape) - len(lanes)]


def _active(places: Iterator[Place], mask: Array | None, run: Machine) -> Iterator[Place]:
    if mask is None:
        return places
    return (place if run.decide(flag) else None for place, flag in zip(places, mask.flat))


def _block(op: vector.Access, run: Machine) -> Iterator[Place]:
    return _across_rows(op, block_at(run.indices(op.indices), _outer_shape(op, run)), run)


def _across_rows(op: vector.Access, places: Iterator[Place], run: Machine) -> Iterator[Place]:
    """Unlike a transfer, a plain access that starts before the end runs on from one row into the next."""
    base = run.shaped(op.base)
    if isinstance(base, MemRef) and all(map(lt, run.indices(op.indices), base.shape)):
        return (place and base.wrapped_into_rows(place) for place in places)
    return places


def _along_row(op: vector.Access, offsets: Iterator[int | None], run: Machine) -> Iterator[Place]:
    start = run.indices(op.indices)
    run.spend(prod(run.shape(op.vector.type)))
    for offset in offsets:
        if offset and not start:
            raise Undefined("memory of rank 0 has one element")
        # The lowering adds the two to a pointer without `inbounds`, so their sum wraps.
        last = [to_signed(index + (offset or 0), run.index_bitwidth) for index in start[-1:]]
        yield None if offset is None else [*start[:-1], *last]


def _require_distinct(offsets: list[int]) -> None:
    if len(set(offsets)) < len(offsets):
        raise Undefined("two lanes of a scatter have the same index")


def _masked_places(op: vector.MaskedAccess, run: Machine) -> Iterator[Place]:
    vectors = [each for value in op.operands[1:] if isinstance(each := run[value], np.ndarray)]
    if any(each.shape != run.shape(op.vector.type) for each in vectors):
        raise Unsupported(MISMATCH)
    flags = list(map(run.decide, run[op.mask].flat))
    if not any(flags):
        return iter([None] * len(flags))
    if isinstance(op, vector.ExpandLoad | vector.CompressStore):
        packed = count()
        return _across_rows(op, _along_row(op, (next(packed) if flag else None for flag in flags), run), run)
    if isinstance(op, vector.Gather | vector.Scatter):
        if op in run.masks:
            flags = [flag and run.decide(outer) for flag, outer in zip(flags, run.masks[op].flat)]
        offsets = [run.known(at) if flag else None for at, flag in zip(run[op.index_vector].flat, flags)]
        if isinstance(op, vector.Scatter):
            _require_distinct([at for at in offsets if at is not None])
        return _across_rows(op, _along_row(op, iter(offsets), run), run)
    shape = _outer_shape(op, run)
    inner = shape[max(len(shape) - len(op.indices), 0) :]
    # Lanes along axes that the memory lacks do no harm while they are off.
    block = block_at(run.indices(op.indices), shape if any(flags[prod(inner) :]) else inner)
    return _active(chain(_across_rows(op, block, run), repeat(None)), run[op.mask], run)


@vector_meaning
def load(op: vector.Load, run: Machine) -> Array:
    return _read(op, _block(op, run), POISON, run)


@vector_meaning
def store(op: vector.Store, run: Machine) -> None:
    _write(op, _block(op, run), run)


@vector_meaning
def masked_read(op: vector.MaskedLoad | vector.ExpandLoad | vector.Gather, run: Machine) -> Array:
    return _read(op, _masked_places(op, run), run[op.pass_thru], run)


@vector_meaning
def masked_write(
    op: vector.MaskedStore | vector.CompressStore | vector.Scatter, run: Machine
) -> Array | None:
    return _write(op, _masked_places(op, run), run)


def _lane_mask(op: vector.Transfer, shape: Sequence[int], mask: Array) -> Array:
    """A transfer's mask has the axes of the base in their order, and lacks those that are broadcast."""
    axes = op.permutation_map.dim_positions
    moved = sorted(axis for axis in axes if axis is not None)
    points = np.indices(shape, sparse=True)
    picked = mask[tuple([points[axes.index(axis)] for axis in moved])] if moved else as_array(mask.flat[0])
    return np.broadcast_to(picked, shape)


def _transferred(op: vector.Transfer, run: Machine) -> Iterator[Place]:
    shape, start, limits = _outer_shape(op, run), run.indices(op.indices), run.shaped(op.base).shape
    axes = list(zip(op.permutation_map.dim_positions, op.in_bounds))

    if op.mask is None and op not in run.masks:
        for axis in set(range(len(start))).difference(op.permutation_map.dim_positions):
            require_within(start[axis], limits[axis])

    def place(lane: Sequence[int]) -> Place:
        indices = list(start)
        for (axis, is_promised), step in zip(axes, lane):
            if axis is not None:
                indices[axis] += step
                if not is_promised and indices[axis] >= limits[axis]:
                    return None
        return indices

    places: Iterator[Place] = map(place, np.ndindex(shape))
    for mask in (None if op.mask is None else run[op.mask], run.masks.get(op)):
        places = _active(places, None if mask is None else _lane_mask(op, shape, mask), run)
    return places


@vector_meaning
def transfer_read(op: vector.TransferRead, run: Machine) -> Array:
    return _read(op, _transferred(op, run), run[op.padding], run)


@vector_meaning
def transfer_write(op: vector.TransferWrite, run: Machine) -> Array | None:
    return _write(op, _transferred(op, run), run)


@vector_meaning
def mask(op: vector.Mask, run: Machine) -> list[Datum]:
    inner, flags = op.masked_op, run[op.mask]
    if inner is not None:
        run.masks[inner] = flags
    results = run.region(op.body)
    if op.passthru is None:
        return results
    if not isinstance(results[0], np.ndarray):
        raise Unsupported("a mask does not say what becomes of a scalar")
    if isinstance(inner, vector.TransferRead):
        flags = _lane_mask(inner, results[0].shape, flags)
    return [across(choose, flags, results[0], run[op.passthru]), *results[1:]]


@vector_meaning
def type_cast(op: vector.TypeCast, run: Machine) -> MemRef:
    view, type = run.memref(op.source), op.result.type
    start = view.base + view.offset * view.cells_per_element
    return MemRef(view.buffer, type.element, type.static_shape, row_major(type.static_shape), 0, start)
