"""Vectors. None is ever overwritten, so an op that only picks lanes gives a view."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any

from minimlir.dialects import vector
from minimlir.ir import FloatType, Operation, Type, VectorType
from minimlir.semantics.interpreter import floats
from minimlir.semantics.interpreter.cells import BOXED, PLAIN
from minimlir.semantics.interpreter.compiled.code import Condition, Word
from minimlir.semantics.interpreter.compiled.compiler import Compiler, emitter
from minimlir.semantics.interpreter.compiled.formulas import SIGN
from minimlir.semantics.interpreter.compiled.ops.elementwise import applied, combined, converted
from minimlir.semantics.interpreter.compiled.values import (
    EITHER_ZERO_BOX,
    Declined,
    Held,
    Scalar,
    Strided,
    View,
)
from minimlir.semantics.interpreter.scalars import neutral_element

Lane = list[Word]

# Reading and writing.


def _of_scalars(base: Held) -> Held:
    if isinstance(base, View) and base.lanes:
        raise Declined("a vector access to a memref of vectors")
    return base


def _read(
    base: Held,
    shape: Sequence[Word],
    place: Callable[[Lane], tuple[Condition, Lane]],
    fallback: Callable[[Lane], Scalar],
    c: Compiler,
) -> Strided:
    """`place` says whether a lane is active, and where it lies."""
    result = c.arrays.fresh(shape)
    with c.code.each(shape) as lane:
        is_active, indices = place(lane)
        with c.code.when(is_active):
            c.arrays.require_inside(indices, base.shape)
            c.arrays.store(result, lane, c.arrays.load(_of_scalars(base), indices))
        if is_active is not True:
            with c.code.unless(is_active):
                c.arrays.store(result, lane, fallback(lane))
    return result


def _write(base: Held, value: Strided, place: Callable[[Lane], tuple[Condition, Lane]], c: Compiler) -> None:
    with c.code.each(value.shape) as lane:
        is_active, indices = place(lane)
        with c.code.when(is_active):
            c.arrays.require_inside(indices, base.shape)
            c.arrays.store(_of_scalars(base), indices, c.arrays.load(value, lane))


def _in_block(start: Sequence[Word], mask: Strided | None, c: Compiler, lane: Lane) -> tuple[Condition, Lane]:
    if len(lane) > len(start):
        raise Declined("a vector with more axes than the memory")
    indices = list(map(c.code.add, start, [0] * (len(start) - len(lane)) + lane))
    return mask is None or c.decide(c.arrays.load(mask, lane)), indices


def load_block(base: View, start: Sequence[Word], shape: Sequence[Word], c: Compiler) -> Strided:
    return _read(base, shape, partial(_in_block, start, None, c), lambda lane: Scalar(0), c)


def store_block(base: View, start: Sequence[Word], value: Strided, c: Compiler) -> None:
    _write(base, value, partial(_in_block, start, None, c), c)


def _start(op: vector.Access, c: Compiler) -> list[Word]:
    """Far enough from the ends of the integers that adding a lane does not wrap."""
    start = c.indices(op.indices)
    c.arrays.require_modest([c.code.add(index, 1 << 20) for index in start])
    return start


@emitter
def load(op: vector.Load, c: Compiler) -> Strided:
    return load_block(c[op.base], _start(op, c), c.shape(op.result.type), c)


@emitter
def store(op: vector.Store, c: Compiler) -> None:
    store_block(c[op.base], _start(op, c), c[op.value], c)


def _masked_block(op: vector.MaskedAccess, c: Compiler) -> Callable[[Lane], tuple[Condition, Lane]]:
    if c[op.mask].shape != c.shape(op.vector.type):
        raise Declined("a mask of another length")
    return partial(_in_block, _start(op, c), c[op.mask], c)


@emitter
def masked_load(op: vector.MaskedLoad, c: Compiler) -> Strided:
    others = c[op.pass_thru]
    return _read(c[op.base], others.shape, _masked_block(op, c), partial(c.arrays.load, others), c)


@emitter
def masked_store(op: vector.MaskedStore, c: Compiler) -> None:
    _write(c[op.base], c[op.value], _masked_block(op, c), c)


def _mask_lane(op: vector.Transfer, mask: Strided, lane: Lane) -> Lane:
    axes = op.permutation_map.dim_positions
    moved = sorted(axis for axis in axes if axis is not None)
    return [lane[axes.index(axis)] for axis in moved] or [0] * len(mask.shape)


def _transferred(op: vector.Transfer, c: Compiler) -> Callable[[Lane], tuple[Condition, Lane]]:
    code, start, limits = c.code, _start(op, c), _of_scalars(c[op.base]).shape
    masks = [mask for mask in (None if op.mask is None else c[op.mask], c.masks.get(op)) if mask is not None]
    if not masks:
        fixed = [axis for axis in range(len(start)) if axis not in op.permutation_map.dim_positions]
        c.arrays.require_inside([start[axis] for axis in fixed], [limits[axis] for axis in fixed])

    def place(lane: Lane) -> tuple[Condition, Lane]:
        indices, conditions = list(start), []
        for axis, is_promised, step in zip(op.permutation_map.dim_positions, op.in_bounds, lane):
            if axis is not None:
                indices[axis] = code.add(indices[axis], step)
                conditions.append(is_promised or code.compare("slt", indices[axis], limits[axis]))
        conditions += [c.decide(c.arrays.load(mask, _mask_lane(op, mask, lane))) for mask in masks]
        return code.all(conditions), indices

    return place


@emitter
def transfer_read(op: vector.TransferRead, c: Compiler) -> Strided:
    return _read(c[op.base], c.shape(op.result.type), _transferred(op, c), lambda lane: c[op.padding], c)


@emitter
def transfer_write(op: vector.TransferWrite, c: Compiler) -> Held:
    target = c.writable(op.base, op) if op.results else c[op.base]
    _write(target, c[op.value], _transferred(op, c), c)
    return target if op.results else None


@emitter
def mask(op: vector.Mask, c: Compiler) -> list[Held]:
    inner, maskable = (
        op.masked_op,
        (vector.Transfer, vector.Contract, vector.Reduction, vector.MultiReduction),
    )
    if op.passthru is not None or not isinstance(inner, (*maskable, vector.OuterProduct)):
        raise Declined("this masked op")
    c.masks[inner] = c[op.mask]
    last = c.body(op.body.entry)
    return [c.taken(v, last) if isinstance(c[v], Strided) else c[v] for v in last.operands]


@emitter
def type_cast(op: vector.TypeCast, c: Compiler) -> View:
    view, type = c.arrays.by_lane(c[op.source]), op.result.type
    lanes = type.element.shape if isinstance(type.element, VectorType) else ()
    c.reaches_beyond_views = True
    shape = type.static_shape
    return View(view.window, c.code.add(view.base, view.offset), 0, shape, c.arrays.row_major(shape), lanes)


# Layout.


@emitter
def create_mask(op: vector.CreateMask, c: Compiler) -> Strided:
    code, bounds = c.code, c.indices(op.bounds)

    def flag(lane: Lane) -> Scalar:
        return Scalar(
            code.select(code.all([code.compare("slt", *pair) for pair in zip(lane or [0], bounds)]), -1, 0)
        )

    return c.arrays.made(c.shape(op.result.type), flag)


def _as_array(held: Held, c: Compiler) -> Strided:
    return c.arrays.splat(held, ()) if isinstance(held, Scalar) else held


def _at(op: vector.Extract | vector.Insert, whole: Strided, c: Compiler) -> Strided:
    position = c.indices(op.position)
    c.arrays.require_inside(position, whole.shape)
    return c.arrays.part(whole, position, whole.shape[len(position) :], whole.strides[len(position) :])


@emitter
def extract(op: vector.Extract, c: Compiler) -> Any:
    part = _at(op, c[op.source], c)
    if not isinstance(op.result.type, VectorType):
        return c.arrays.load(part, [0] * len(part.shape))
    return part if part.shape == c.shape(op.result.type) else NotImplemented


@emitter
def insert(op: vector.Insert, c: Compiler) -> Any:
    target, value = c.arrays.copied(c[op.dest]), _as_array(c[op.value], c)
    part = _at(op, target, c)
    if list(part.shape) != list(value.shape):
        return NotImplemented
    c.arrays.copy(value, part)
    return target


def _lanes(shape: Sequence[Any]) -> list[tuple[int, ...]]:
    return list(product(*map(range, shape)))


@emitter
def to_elements(op: vector.ToElements, c: Compiler) -> list[Held]:
    return [c.arrays.load(c[op.source], lane) for lane in _lanes(c[op.source].shape)]


@emitter
def from_elements(op: vector.FromElements, c: Compiler) -> Strided:
    result = c.arrays.fresh(c.shape(op.result.type))
    for lane, element in zip(_lanes(result.shape), c.all(op.elements)):
        c.arrays.store(result, lane, element)
    return result


@emitter
def broadcast(op: vector.Broadcast, c: Compiler) -> Strided:
    source, shape = _as_array(c[op.source], c), c.shape(op.result.type)
    strides = [0 if size == 1 else stride for size, stride in zip(source.shape, source.strides)]
    if any(old not in (1, new) for old, new in zip(source.shape[::-1], shape[::-1])):
        raise Declined("a broadcast between fixed and scalable axes")
    return Strided(source.address, shape, [0] * (len(shape) - len(strides)) + strides)


@emitter
def shape_cast(op: vector.ShapeCast, c: Compiler) -> Any:
    shape = c.shape(op.result.type)
    if c.code.mul(*shape) != c.code.mul(*c[op.source].shape):
        return NotImplemented
    return replace(c.arrays.contiguous(c[op.source]), shape=shape, strides=c.arrays.row_major(shape))


@emitter
def transpose(op: vector.Transpose, c: Compiler) -> Strided:
    source, order = c[op.source], op.permutation
    return Strided(source.address, [source.shape[a] for a in order], [source.strides[a] for a in order])


@emitter
def shuffle(op: vector.Shuffle, c: Compiler) -> Any:
    lhs, rhs = c[op.lhs], c[op.rhs]
    if not lhs.shape or min(op.mask) < 0:
        return NotImplemented
    result = c.arrays.fresh(c.shape(op.result.type))

    def row(whole: Strided, position: int) -> Strided:
        return c.arrays.part(whole, [position], whole.shape[1:], whole.strides[1:])

    for position, picked in enumerate(op.mask):
        source = row(lhs, picked) if picked < lhs.shape[0] else row(rhs, picked - lhs.shape[0])
        c.arrays.copy(source, row(result, position))
    return result


@emitter
def extract_strided_slice(op: vector.ExtractStridedSlice, c: Compiler) -> Strided:
    source = c[op.source]
    return c.arrays.part(source, op.offsets, c.shape(op.result.type), source.strides)


@emitter
def insert_strided_slice(op: vector.InsertStridedSlice, c: Compiler) -> Strided:
    target, part = c.arrays.copied(c[op.dest]), c[op.value]
    skipped = len(target.shape) - len(part.shape)
    lasts = [c.code.add(at, size, -1) for at, size in zip(op.offsets, [1] * skipped + list(part.shape))]
    c.arrays.require_inside(lasts, target.shape)
    c.arrays.copy(part, c.arrays.part(target, op.offsets, part.shape, target.strides[skipped:]))
    return target


# Reductions.


def _reduce(
    op: Any,
    totals: Strided,
    kept: Sequence[int | None],
    sizes: Sequence[Word],
    part: Callable[[Lane], Scalar],
    c: Compiler,
) -> None:
    """Folds into `totals`, whose axes run along the loops `kept`."""
    arrays, type = c.arrays, c.run.scalar_type(op.results[0])
    targets = arrays.over_loops(totals, kept, sizes)
    order = sorted(range(len(sizes)), key=lambda loop: loop in kept)
    with c.code.each(sizes, order) as point, c.code.when(_is_active(op, point, sizes, c)):
        arrays.store(targets, point, combined(c, op.kind, arrays.load(targets, point), part(point), type))


def _is_active(op: Operation, point: Lane, shape: Sequence[Word], c: Compiler) -> Condition:
    if op in c.masks and list(c.masks[op].shape) != list(shape):
        raise Declined("a mask of another shape")
    return op not in c.masks or c.decide(c.arrays.load(c.masks[op], point))


def _result(op: Operation, totals: Strided, c: Compiler) -> Held:
    return totals if isinstance(op.results[0].type, VectorType) else c.arrays.load(totals, ())


def _neutral(kind: str, type: Type, shape: Sequence[Word], c: Compiler) -> Strided:
    return c.arrays.made(shape, lambda lane: c.constant(neutral_element(kind, type), type))


@emitter
def reduction(op: vector.Reduction, c: Compiler) -> Any:
    code, source, type = c.code, c[op.source], c.run.scalar_type(op.result)
    if {"nnan", "ninf"} & set(op.fastmath or ()):
        return NotImplemented
    is_open = (
        op.acc is None and op.kind == "add" and isinstance(type, FloatType) and type.format.has_negative_zero
    )
    if op.acc is None and not is_open:
        totals = _neutral(op.kind, type, (), c)
    else:
        totals = c.arrays.splat(Scalar(SIGN) if op.acc is None else c[op.acc], ())
    _reduce(op, totals, (), source.shape, partial(c.arrays.load, source), c)
    total = c.arrays.load(totals, ())
    # A sum that starts at either zero differs from one that starts at -0.0 only if it ends at -0.0.
    is_either = is_open and code.equal(total, [SIGN, PLAIN])
    return Scalar(
        code.select(is_either, EITHER_ZERO_BOX, total.bits), code.select(is_either, BOXED, total.state)
    )


@emitter
def multi_reduction(op: vector.MultiReduction, c: Compiler) -> Held:
    source, totals = c[op.source], c.arrays.copied(_as_array(c[op.acc], c))
    kept = [axis for axis in range(len(source.shape)) if axis not in op.reduction_dims]
    _reduce(op, totals, kept, source.shape, partial(c.arrays.load, source), c)
    return _result(op, totals, c)


@emitter
def contract(op: vector.Contract, c: Compiler) -> Held:
    arrays, type, start = c.arrays, c.run.scalar_type(op.result), _as_array(c[op.acc], c)
    sizes = [size * c.run.vscale if scalable else size for size, scalable in op.loop_axes]
    loops = [map.dim_positions for map in op.indexing_maps]
    for array, axes in zip((c[op.lhs], c[op.rhs], start), loops):
        if None in axes or len(set(axes)) < len(axes) or list(array.shape) != [sizes[at or 0] for at in axes]:
            raise Declined("this contraction")

    def multiplied(point: Lane) -> Scalar:
        lhs, rhs = (
            converted(
                c,
                arrays.load(arrays.over_loops(c[value], axes, sizes), point),
                c.run.scalar_type(value),
                type,
            )
            for value, axes in zip((op.lhs, op.rhs), loops)
        )
        return combined(c, "mul", lhs, rhs, type)

    totals = _neutral(op.kind, type, start.shape, c)
    _reduce(op, totals, loops[2], sizes, multiplied, c)
    with c.code.each(start.shape) as lane:
        arrays.store(
            totals, lane, combined(c, op.kind, arrays.load(start, lane), arrays.load(totals, lane), type)
        )
    return _result(op, totals, c)


@emitter
def outer_product(op: vector.OuterProduct, c: Compiler) -> Any:
    arrays, type, shape = c.arrays, c.run.scalar_type(op.result), c.shape(op.result.type)
    lhs, rhs = c[op.lhs], _as_array(c[op.rhs], c)
    if (op.acc is None and op in c.masks) or [*lhs.shape, *rhs.shape] != shape:
        return NotImplemented
    result = arrays.fresh(shape) if op.acc is None else arrays.copied(c[op.acc])
    with c.code.each(shape) as lane, c.code.when(_is_active(op, lane, shape, c)):
        a, b = arrays.load(lhs, lane[:1]), arrays.load(rhs, lane[1:])
        if op.acc is None:
            found = combined(c, "mul", a, b, type)
        elif op.kind == "add" and isinstance(type, FloatType):
            found = applied(
                c,
                lambda formula, *words: formula.fused_multiply_add(*words, type),
                lambda a, b, addend: floats.fused_multiply_add(a, b, addend, type),
                [a, b, arrays.load(result, lane)],
                type,
            )
        else:
            found = combined(c, op.kind, arrays.load(result, lane), combined(c, "mul", a, b, type), type)
        arrays.store(result, lane, found)
    return result
