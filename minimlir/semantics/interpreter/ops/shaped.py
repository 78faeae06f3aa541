"""What tensor and memref ops share."""

from math import prod

from minimlir.dialects import shaped
from minimlir.ir import Value
from minimlir.semantics.interpreter.faults import (
    Undefined,
    require_modest_rank,
    require_sizes,
    require_window,
    require_within,
)
from minimlir.semantics.interpreter.machine import Machine
from minimlir.semantics.interpreter.meanings import meaning
from minimlir.semantics.interpreter.memory import MemRef
from minimlir.semantics.interpreter.values import Array, Datum


@meaning
def dim(op: shaped.Dim, run: Machine) -> Datum:
    shape, axis = run.shaped(op.source).shape, run.index(op.index)
    require_within(axis, len(shape))
    if not run.fits_index(shape[axis]):
        raise Undefined(f"the size {shape[axis]} does not fit an index")
    return shape[axis]


@meaning
def rank(op: shaped.Rank, run: Machine) -> int:
    return len(run.shaped(op.source).shape)


@meaning
def cast(op: shaped.Cast, run: Machine) -> list[Datum]:
    """The machine checks each result against its type."""
    return [run[op.source]]


def window(op: shaped.Window, whole: Array | MemRef, run: Machine) -> tuple[list[int], list[int], list[int]]:
    offsets, sizes, strides = run.indices(op.offsets), run.indices(op.sizes), run.indices(op.strides)
    require_window(whole.shape, offsets, sizes, strides)
    return offsets, sizes, strides


def require_count(sizes: list[int], count: int) -> None:
    """The sizes must make up so many elements."""
    require_sizes(sizes)
    if (found := prod(sizes)) != count:
        hints = [(count, found), *[(size, count * size // found) for size in sizes if found]]
        raise Undefined(f"the sizes {sizes} do not make up {count} elements", hints)


def collapsed_sizes(op: shaped.CollapseShape, shape: tuple[int, ...]) -> list[int]:
    if not op.groups:
        require_count(list(shape), 1)
    return [prod(shape[axis] for axis in group) for group in op.groups]


def expanded_sizes(op: shaped.ExpandShape, shape: tuple[int, ...], run: Machine) -> list[int]:
    sizes = run.indices(op.output_shape)
    for size, group in zip(shape, op.groups):
        require_count([sizes[axis] for axis in group], size)
    if not op.groups:
        require_count(sizes, 1)
    return sizes


def listed_sizes(listing: Value, shape: tuple[int, ...], run: Machine) -> list[int]:
    """The new shape of a reshape, from the tensor or memref that holds it."""
    sizes = [run.known(size) for size in run.array(listing).flat]
    require_count(sizes, prod(shape))
    require_modest_rank(len(sizes))
    return sizes
