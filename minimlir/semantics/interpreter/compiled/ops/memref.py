"""Accesses and views. The interpreter allocates and frees all but temporaries."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from math import prod

from minimlir.dialects import func, memref
from minimlir.ir import (
    FloatType,
    IntegerType,
    LoopLikeOpInterface,
    MemRefType,
    Operation,
    Value,
    constant_int,
)
from minimlir.semantics.interpreter.compiled.code import Word
from minimlir.semantics.interpreter.compiled.compiler import Compiler, ancestor_in, emitter
from minimlir.semantics.interpreter.compiled.ops import shaped
from minimlir.semantics.interpreter.compiled.values import Held, Scalar, View
from minimlir.semantics.interpreter.memory import allocate, cell_type
from minimlir.semantics.interpreter.values import UNSPECIFIED


def _lanes_at(view: View, indices: Sequence[Word], c: Compiler) -> Held:
    offset = c.code.add(view.offset, c.code.dot(indices, view.strides))
    return c.arrays.by_lane(replace(view, offset=offset, shape=(), strides=()))


def load_element(source: Value[MemRefType], indices: Sequence[Word], c: Compiler) -> Held:
    view = c[source]
    c.arrays.require_inside(indices, view.shape)
    if view.lanes:
        return c.arrays.copied(_lanes_at(view, indices, c))
    return shaped.loaded(c.arrays.load(view, indices), source.type.element, c)


def store_element(view: View, indices: Sequence[Word], element: Held, c: Compiler) -> None:
    c.arrays.require_inside(indices, view.shape)
    if view.lanes:
        c.arrays.copy(element, _lanes_at(view, indices, c))
    else:
        c.arrays.store(view, indices, element)


@emitter
def allocation(op: memref.Allocation, c: Compiler) -> Held:
    if not is_temporary(op):
        return NotImplemented
    type = op.result.type
    return _reused(type, type.static_shape, type.element_count, c)


@emitter
def view_of_bytes(op: memref.View, c: Compiler) -> Held:
    """The only view of a temporary takes its place. Promotion keeps its tiles in such memory."""
    source, type = op.source, op.result.type
    users = [user for user in source.users if not isinstance(user, memref.Dealloc)]
    is_sole = users == [op] and is_temporary(source.producer) and source.parent_block is op.parent_block
    width = type.element.width if isinstance(type.element, IntegerType | FloatType) else 0
    if not is_sole or width not in (8, 16, 32, 64) or constant_int(op.byte_shift) != 0:
        return NotImplemented
    shape, capacity = c.shape(type, op.sizes), source.type.element_count * 8 // width
    c.require(c.code.compare("ule", c.arrays.count(shape), capacity))
    return _reused(type, shape, capacity, c)


def _reused(type: MemRefType, shape: Sequence[Word], count: int, c: Compiler) -> Held:
    """Memory that cannot outlive its iteration is allocated once, and blanked for each later one."""
    code, row = c.code, MemRefType((count,), type.element)
    window = code.variable(0, is_kept=True)
    with code.unless(code.compare("ne", code.get(window), 0), is_rare=True):
        (made,) = c.ask(lambda run, given: [allocate(row, row.element, [count])], (), (), [row])
        code.set(window, made.window)
    view = c.rebuilt(type, [code.get(window), 0, 0, *shape, *c.arrays.row_major(shape)])
    c.arrays.blank(view.window, count * prod(view.lanes), c.constant(UNSPECIFIED, cell_type(type.element)))
    return view


@emitter
def dealloc(op: memref.Dealloc, c: Compiler) -> Held:
    return None if is_temporary(op.memref.producer) else NotImplemented


def is_temporary(op: Operation | None) -> bool:
    """Whether it allocates a fixed shape that no other iteration sees, and that nothing uses once freed."""
    if not isinstance(op, memref.Allocation) or op.operands or op.result.type.layout is not None:
        return False
    users = list(dict.fromkeys(_users_of_views(op.result)))
    if any(each.info.is_terminator or isinstance(each, func.Call | LoopLikeOpInterface) for each in users):
        return False
    frees = [each for each in users if isinstance(each, memref.Dealloc)]
    if not frees:
        return True
    free, block = frees[0], op.parent_block
    if isinstance(op, memref.Alloca) or free.memref is not op.result or free.parent_block is not block:
        return False
    others = [ancestor_in(block, each) for each in users if each is not free]
    return len(frees) == 1 and all(each is not None and each.is_before(free) for each in others)


def _users_of_views(view: Value) -> Iterator[Operation]:
    for user in view.users:
        yield user
        for result in user.results:
            yield from _users_of_views(result) if isinstance(result.type, MemRefType) else ()


@emitter
def load(op: memref.Load, c: Compiler) -> Held:
    return load_element(op.operands[0], c.indices(op.operands[1:]), c)


@emitter
def store(op: memref.Store, c: Compiler) -> None:
    store_element(c[op.operands[1]], c.indices(op.operands[2:]), c[op.operands[0]], c)


@emitter
def copy(op: memref.Copy, c: Compiler) -> None:
    code, source, target = c.code, c.arrays.by_lane(c[op.source]), c.arrays.by_lane(c[op.target])
    c.require(code.equal(source.shape, target.shape))
    starts = [code.add(view.base, view.offset) for view in (source, target)]
    lasts = [code.sub(size, 1) for size in source.shape]
    ends = [code.add(start, code.dot(lasts, view.strides)) for start, view in zip(starts, (source, target))]
    apart = [code.compare("slt", end, start) for end, start in zip(ends, starts[::-1])]
    c.require(
        code.any(
            [code.compare("ne", source.window, target.window), code.equal(source.words, target.words), *apart]
        )
    )
    c.arrays.copy(source, target)


@emitter
def prefetch(op: memref.Prefetch, c: Compiler) -> None:
    """It does not change what is computed."""


@emitter
def same_view(op: memref.MemorySpaceCast | memref.AssumeAlignment, c: Compiler) -> list[Held]:
    return c.all(op.operands)


@emitter
def subview(op: memref.SubView, c: Compiler) -> View:
    whole: View = c[op.source]
    offsets, sizes, strides = shaped.window(op, whole, c)
    offset = c.code.add(whole.offset, c.code.dot(offsets, whole.strides))
    return replace(whole, offset=offset, shape=sizes, strides=strides)


@emitter
def reinterpret_cast(op: memref.ReinterpretCast, c: Compiler) -> View:
    whole: View = c[op.source]
    c.reaches_beyond_views = True
    return replace(
        whole, offset=c.index(op.offsets[0]), shape=c.indices(op.sizes), strides=c.indices(op.strides)
    )


@emitter
def transpose(op: memref.Transpose, c: Compiler) -> View:
    view: View = c[op.source]
    return replace(view, shape=[view.shape[a] for a in op.order], strides=[view.strides[a] for a in op.order])


@emitter
def collapse_shape(op: memref.CollapseShape, c: Compiler) -> View:
    code, view, strides = c.code, c[op.source], []
    for group in op.groups:
        long = [axis for axis in group if view.shape[axis] != 1] or [group[-1]]
        for outer, inner in pairwise(long):
            c.require(
                code.compare("eq", view.strides[outer], code.mul(view.strides[inner], view.shape[inner]))
            )
        stride = view.strides[group[-1]]
        for axis in long:
            stride = code.select(code.compare("eq", view.shape[axis], 1), stride, view.strides[axis])
        strides.append(stride)
    found: View = replace(view, shape=shaped.collapsed_sizes(op, view.shape, c), strides=strides)
    return found


@emitter
def expand_shape(op: memref.ExpandShape, c: Compiler) -> View:
    view: View = c[op.source]
    sizes = shaped.expanded_sizes(op, view.shape, c)
    strides = [
        c.code.mul(stride, inner)
        for stride, group in zip(view.strides, op.groups)
        for inner in c.arrays.row_major([sizes[axis] for axis in group])
    ]
    return replace(view, shape=sizes, strides=strides or [1] * len(sizes))


@emitter
def extract_strided_metadata(op: memref.ExtractStridedMetadata, c: Compiler) -> list[Held]:
    view: View = c[op.source]
    c.reaches_beyond_views = True
    return [replace(view, offset=0, shape=(), strides=()), *map(Scalar, view.words[2:])]
