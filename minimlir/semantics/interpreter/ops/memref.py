"""Allocations, accesses and views."""

import zlib
from collections.abc import Sequence
from itertools import combinations, pairwise
from math import prod
from operator import mul

from minimlir.dialects import memref
from minimlir.ir import INDEX, DenseAttr, Value
from minimlir.ir.elements import ResourceAttr, SparseAttr
from minimlir.semantics.interpreter.bits import constant_value, stored_elements, width_of
from minimlir.semantics.interpreter.faults import (
    Undefined,
    Unsupported,
    require_equal,
    require_shape,
    require_sizes,
    require_window,
)
from minimlir.semantics.interpreter.machine import Machine
from minimlir.semantics.interpreter.meanings import meaning
from minimlir.semantics.interpreter.memory import (
    Contents,
    MemRef,
    Uniform,
    allocate,
    cell_type,
    row_major,
    uninitialized,
)
from minimlir.semantics.interpreter.ops import shaped
from minimlir.semantics.interpreter.resources import resource_value
from minimlir.semantics.interpreter.scalars import combiner
from minimlir.semantics.interpreter.unspecified import named
from minimlir.semantics.interpreter.values import POISON, UNSPECIFIED, Datum, as_array, signed

# Allocation.


@meaning
def allocation(op: memref.Allocation, run: Machine) -> MemRef:
    type = op.result.type
    view = allocate(type, type.element, run.shape(type, op.dynamic_sizes))
    if isinstance(op, memref.Alloca):
        view.buffer.is_on_stack = True
        run.stack.append(view.buffer)
    return view


@meaning
def realloc(op: memref.Realloc, run: Machine) -> MemRef:
    old, type = run.memref(op.source), op.result.type
    new = allocate(type, type.element, run.shape(type, op.operands[1:]))
    kept = min(old.shape[0], new.shape[0])
    run.compute(kept)
    for index in range(kept):
        new.store([index], old.load([index]))
    old.buffer.free()
    return new


@meaning
def dealloc(op: memref.Dealloc, run: Machine) -> None:
    run.memref(op.memref).buffer.free()


@meaning
def alloca_scope(op: memref.AllocaScope, run: Machine) -> list[Datum]:
    with run.allocation_scope():
        return run.region(op.body_region)


def _initial_contents(variable: memref.Global, run: Machine) -> Contents:
    value, type = variable.initial_value, variable.type
    if value is None:
        return run.world.contents(f"@{variable.sym_name}", cell_type(type.element))
    if isinstance(value, DenseAttr) and value.is_splat:
        return Uniform(stored_elements(value)[0])
    if not isinstance(value, DenseAttr | SparseAttr | ResourceAttr):
        return uninitialized
    run.compute(type.element_count)
    array = resource_value(value, variable, run) if isinstance(value, ResourceAttr) else constant_value(value)
    positions = allocate(type, type.element, type.static_shape).positions()
    cells = dict(zip(positions, as_array(array).flat))
    return lambda address: cells.get(address, UNSPECIFIED)


def _narrowed(contents: Contents, width: int) -> Contents:
    return lambda address: signed(found, width) if isinstance(found := contents(address), int) else found


@meaning
def get_global(op: memref.GetGlobal, run: Machine) -> MemRef:
    name = f"@{op.symbol}"
    if name not in run.globals:
        variable, type = run.program.symbol(op, op.symbol), op.result.type
        assert isinstance(variable, memref.Global)
        view = run.globals[name] = allocate(type, type.element, type.static_shape)
        view.buffer.name, view.buffer.is_read_only = name, variable.constant
        contents = _initial_contents(variable, run)
        is_narrowed = view.buffer.cell is INDEX and run.index_bitwidth != INDEX.width
        view.buffer.initial = _narrowed(contents, run.index_bitwidth) if is_narrowed else contents
    return run.globals[name]


# Access.


@meaning
def load(op: memref.Load, run: Machine) -> Datum:
    view, *indices = op.operands
    return load_element(run.memref(view), run.indices(indices), run)


def load_element(view: MemRef, indices: Sequence[int], run: Machine) -> Datum:
    position = view.position(indices)
    found, address = view.get(position), view.base + position
    if found is not UNSPECIFIED or address in view.buffer.written:
        return found
    return named(found, run.resolved(view.element), (view.buffer, view.element, address))


@meaning
def store(op: memref.Store, run: Machine) -> None:
    value, view, *indices = op.operands
    run.memref(view).store(run.indices(indices), run[value])


@meaning
def copy(op: memref.Copy, run: Machine) -> None:
    copy_elements(op.source, op.target, run)


def copy_elements(origin: Value, destination: Value, run: Machine) -> None:
    source, target = run.memref(origin), run.memref(destination)
    require_shape(source.shape, target.shape)
    elements = run.array(origin)
    if source.overlaps(target) and (source.base, source.positions()) != (target.base, target.positions()):
        raise Undefined("the source and the target of a copy overlap")
    target.write(elements)


@meaning
def hint(op: memref.Prefetch | memref.DmaWait, run: Machine) -> None:
    """Neither changes what is computed: a DMA is complete as soon as it is started."""


@meaning
def atomic_update(op: memref.AtomicRMW, run: Machine) -> Datum:
    view, indices = run.memref(op.memref), run.indices(op.indices)
    with run.races.atomic():
        old = view.load(indices)
        view.store(indices, combiner(op.kind, run.resolved(view.element))(old, run[op.value]))
    return old


@meaning
def generic_atomic_update(op: memref.GenericAtomicRMW, run: Machine) -> Datum:
    view, indices = run.memref(op.memref), run.indices(op.indices)
    with run.races.atomic():
        old = view.load(indices)
        view.store(indices, run.region(op.atomic_body, [old])[0])
    return old


def transfer(places: Sequence[tuple[Value, Sequence[int]]], numbers: Sequence[int], run: Machine) -> None:
    """How a DMA walks memory is the target's business, so it is an event like an unknown call."""
    flat = [*[index for _, indices in places for index in indices], *numbers]
    operands: list[Datum] = [*[run.memref(view) for view, _ in places], *flat]
    run.world.event(run, "a DMA", operands, [*[view.type for view, _ in places], *[INDEX] * len(flat)], ())


@meaning
def dma_start(op: memref.DmaStart, run: Machine) -> None:
    places = [
        (op.src_memref, op.src_indices),
        (op.dst_memref, op.dst_indices),
        (op.tag_memref, op.tag_indices),
    ]
    numbers = [each for each in (op.num_elements, op.stride, op.num_elements_per_stride) if each is not None]
    transfer([(view, run.indices(indices)) for view, indices in places], run.indices(numbers), run)


# Views.


@meaning
def same_view(op: memref.MemorySpaceCast | memref.AssumeAlignment, run: Machine) -> list[Datum]:
    return run.all(op.operands)


@meaning
def distinct_objects(op: memref.DistinctObjects, run: Machine) -> list[Datum]:
    """A memref that breaks the promise is poison, so that an access through it is undefined."""
    views = run.all(op.operands)
    broken = set()
    for (first, a), (second, b) in combinations(enumerate(views), 2):
        if isinstance(a, MemRef) and isinstance(b, MemRef) and a.buffer is b.buffer:
            run.compute(prod(a.shape) + prod(b.shape))
            broken |= {first, second} if a.overlaps(b) else set()
    return [POISON if position in broken else view for position, view in enumerate(views)]


@meaning
def subview(op: memref.SubView, run: Machine) -> MemRef:
    whole = run.memref(op.source)
    offsets, sizes, steps = shaped.window(op, whole, run)
    kept, offset = op.kept_axes, whole.offset + sum(map(mul, offsets, whole.strides))
    strides = [steps[axis] * whole.strides[axis] for axis in kept]
    if not all(map(run.fits_index, (offset, *strides))):
        raise Undefined("the offset or a stride of the view overflows")
    return whole.laid_out([sizes[axis] for axis in kept], strides, offset)


@meaning
def reinterpret_cast(op: memref.ReinterpretCast, run: Machine) -> MemRef:
    sizes, offset = run.indices(op.sizes), run.index(op.offsets[0])
    require_sizes([*sizes, offset])
    return run.memref(op.source).laid_out(sizes, run.indices(op.strides), offset)


@meaning
def transpose(op: memref.Transpose, run: Machine) -> MemRef:
    view, order = run.memref(op.source), op.order
    return view.laid_out([view.shape[a] for a in order], [view.strides[a] for a in order], view.offset)


@meaning
def collapse_shape(op: memref.CollapseShape, run: Machine) -> MemRef:
    view, strides = run.memref(op.source), []
    for group in op.groups:
        long = [axis for axis in group if view.shape[axis] != 1] or [group[-1]]
        for outer, inner in pairwise(long if 0 not in view.shape else ()):
            wanted = view.strides[inner] * view.shape[inner]
            require_equal(view.strides[outer], wanted, f"the stride of axis {outer}, which is merged,")
        strides.append(view.strides[long[-1]])
    return view.laid_out(shaped.collapsed_sizes(op, view.shape), strides, view.offset)


@meaning
def expand_shape(op: memref.ExpandShape, run: Machine) -> MemRef:
    view = run.memref(op.source)
    sizes = shaped.expanded_sizes(op, view.shape, run)
    strides = [
        stride * inner
        for stride, group in zip(view.strides, op.groups)
        for inner in row_major([sizes[axis] for axis in group])
    ]
    return view.laid_out(sizes, strides or [1] * len(sizes), view.offset)


@meaning
def reshape(op: memref.Reshape, run: Machine) -> MemRef:
    view = run.memref(op.source)
    sizes = shaped.listed_sizes(op.shape, view.shape, run)
    if not view.is_contiguous:
        raise Undefined("the source of a reshape is not contiguous")
    return view.laid_out(sizes, row_major(sizes), view.offset)


@meaning
def view(op: memref.View, run: Machine) -> MemRef:
    source, shift, type = run.memref(op.source), run.index(op.byte_shift), op.result.type
    if source.buffer.cell is not source.element:
        raise Unsupported("a view of bytes that are themselves a view of wider elements is not supported")
    if run.index_bitwidth != INDEX.width and cell_type(type.element) is INDEX:
        raise Unsupported("a view of bytes as indices of 32 bits is not supported")
    shape = run.shape(type, op.sizes)
    found = MemRef(
        source.buffer, type.element, shape, row_major(shape), 0, source.base + source.offset + shift
    )
    require_window(source.shape, [shift], [prod(shape) * found.cells_per_element], [1])
    return found


@meaning
def extract_strided_metadata(op: memref.ExtractStridedMetadata, run: Machine) -> list[Datum]:
    view = run.memref(op.source)
    numbers = [n if run.fits_index(n) else POISON for n in (view.offset, *view.shape, *view.strides)]
    return [view.laid_out((), (), 0), *numbers]


@meaning
def pointer(op: memref.ExtractAlignedPointerAsIndex, run: Machine) -> Datum:
    """The address of a buffer from outside follows from its name. That of any other is not known."""
    view = run.memref(op.source)
    if not view.buffer.name and run.world.is_observed:
        raise Unsupported("the address of an allocation is not known")
    start = zlib.crc32(view.buffer.name.encode()) << 16 if view.buffer.name else id(view.buffer) << 12
    return signed(start + view.base * -(-width_of(view.buffer.cell) // 8), run.index_bitwidth)
