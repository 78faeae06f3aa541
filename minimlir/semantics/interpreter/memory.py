"""Buffers, and the strided views that memrefs are."""

from collections.abc import Callable, Iterator, MutableMapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from math import prod

import numpy as np

from minimlir.ir import MemRefType, Type, VectorType
from minimlir.semantics.interpreter import packing
from minimlir.semantics.interpreter.bits import regroup, width_of
from minimlir.semantics.interpreter.faults import (
    Undefined,
    Unsupported,
    require_equal,
    require_inside,
    require_shape,
    require_sizes,
    require_within,
)
from minimlir.semantics.interpreter.races import READ, WRITE, Races
from minimlir.semantics.interpreter.values import UNSPECIFIED, Array, Datum, Reference, array_of, as_array

Contents = Callable[[int], Datum]
UNBOUNDED = 1 << 62
"""The size of a buffer that came from outside: a caller's allocation may reach beyond what it passes."""


@dataclass(frozen=True, eq=False)
class Uniform:
    """Contents that are the same at every address."""

    element: Datum
    period = 1

    def __call__(self, address: int) -> Datum:
        return self.element


uninitialized = Uniform(UNSPECIFIED)


class Buffer:
    """One allocation, as a row of scalar cells. Only written cells are stored, so its size is free."""

    def __init__(self, cell: Type, size: int, initial: Contents = uninitialized, name: str = "") -> None:
        self.cell = cell
        self.size = size
        self.initial = initial
        self.written: MutableMapping[int, Datum] = {}
        # Arguments and globals have a name, by which two runs are matched up.
        self.name = name
        self.is_freed = False
        self.is_on_stack = False
        self.is_read_only = False
        # A read-only copy for which the original may stand in.
        self.may_alias = False
        # Set once the buffer is used inside a parallel loop.
        self.races: Races | None = None

    def read(self, address: int) -> Datum:
        if self.is_freed or not 0 <= address < self.size:
            self._refuse(address)
        if self.races is not None:
            self.races.record((self, address), READ)
        found = self.written.get(address)
        return self.initial(address) if found is None else found

    def peek(self, address: int) -> Datum:
        """What a cell holds, whether or not the program may read it."""
        return self.written[address] if address in self.written else self.initial(address)

    def write(self, address: int, value: Datum) -> None:
        if self.is_freed or self.is_read_only or not 0 <= address < self.size:
            self._refuse(address)
        if self.races is not None:
            self.races.record((self, address), WRITE)
        self.written[address] = value

    def _refuse(self, address: int) -> None:
        if self.is_freed:
            raise Undefined("the memory has been freed")
        require_within(address, self.size)
        raise Undefined("the memory is read-only")

    def free(self) -> None:
        if self.is_freed:
            raise Undefined("the memory has been freed already")
        if self.is_on_stack or self.name.startswith("@"):
            raise Undefined("the memory is not on the heap")
        self.is_freed = True

    def copy(self) -> "Buffer":
        twin = Buffer(self.cell, self.size)
        vars(twin).update(vars(self), written=copy(self.written), races=None)
        return twin


@dataclass(frozen=True, eq=False)
class MemRef(Reference):
    """`offset` and `strides` count elements from `base`, which counts the buffer's cells."""

    buffer: Buffer
    element: Type
    shape: tuple[int, ...]
    strides: tuple[int, ...]
    offset: int = 0
    base: int = 0

    @cached_property
    def lanes(self) -> tuple[int, ...]:
        """The shape of one element."""
        return lanes_of(self.element)

    @cached_property
    def cells_per_element(self) -> int:
        cell, scalar = self.buffer.cell, cell_type(self.element)
        if scalar is cell:
            return prod(self.lanes)
        if width_of(scalar) % width_of(cell):
            raise Unsupported(f"viewing memory of '{cell}' as '{scalar}' is not supported")
        return prod(self.lanes) * width_of(scalar) // width_of(cell)

    def position(self, indices: Sequence[int]) -> int:
        require_inside(indices, self.shape)
        position = self.offset
        for index, stride in zip(indices, self.strides):
            position += index * stride
        return position

    def get(self, position: int) -> Datum:
        buffer = self.buffer
        if self.element is buffer.cell:
            return buffer.read(self.base + position)
        count, scalar = self.cells_per_element, cell_type(self.element)
        cells = [buffer.read(self.base + position * count + part) for part in range(count)]
        scalars = cells if scalar is buffer.cell else regroup(cells, buffer.cell, scalar)
        return scalars[0] if scalar is self.element else array_of(scalars, self.lanes)

    def put(self, position: int, value: Datum) -> None:
        buffer = self.buffer
        if self.element is buffer.cell:
            buffer.write(self.base + position, value)
            return
        scalar = cell_type(self.element)
        scalars = [value] if scalar is self.element else list(as_array(value).flat)
        cells = scalars if scalar is buffer.cell else regroup(scalars, scalar, buffer.cell)
        for address, cell in enumerate(cells, self.base + position * len(cells)):
            buffer.write(address, cell)

    def load(self, indices: Sequence[int]) -> Datum:
        return self.get(self.position(indices))

    def store(self, indices: Sequence[int], value: Datum) -> None:
        self.put(self.position(indices), value)

    def positions(self) -> list[int]:
        """Of each element, in row-major order."""
        found = [] if 0 in self.shape else [self.offset]
        for size, stride in zip(self.shape, self.strides):
            found = [start + index * stride for start in found for index in range(size)]
        return found

    def overlaps(self, other: "MemRef") -> bool:
        if self.buffer is not other.buffer or 0 in self.shape or 0 in other.shape:
            return False
        return not self._addresses().isdisjoint(other._addresses())

    def _addresses(self) -> set[int]:
        count = self.cells_per_element
        return {self.base + position * count + part for position in self.positions() for part in range(count)}

    def read(self) -> Array:
        if packing.is_dense(self):
            return packing.read_dense(self)
        return array_of(map(self.get, self.positions()), self.shape)

    def write(self, array: Array) -> None:
        require_shape(array.shape, self.shape)
        if packing.is_dense(self) and not self.buffer.is_read_only:
            packing.write_dense(self, array)
            return
        for position, value in zip(self.positions(), array.flat):
            self.put(position, value)

    @property
    def is_contiguous(self) -> bool:
        pairs = zip(self.shape, self.strides, row_major(self.shape))
        return 0 in self.shape or all(size == 1 or found == wanted for size, found, wanted in pairs)

    def wrapped_into_rows(self, indices: Sequence[int]) -> list[int]:
        """An index past the end of its row moves on to the next row, if that follows without a gap."""
        moved = list(indices)
        for axis in reversed(range(1, len(moved))):
            size = self.shape[axis]
            if moved[axis] >= size > 0 and self.strides[axis - 1] == size * self.strides[axis]:
                moved[axis - 1 : axis + 1] = moved[axis - 1] + moved[axis] // size, moved[axis] % size
        return moved

    def laid_out(self, shape: Sequence[int], strides: Sequence[int], offset: int) -> "MemRef":
        return MemRef(self.buffer, self.element, tuple(shape), tuple(strides), offset, self.base)

    def typed(self, type: MemRefType) -> "MemRef":
        """The view must be what its type says. A stride that is never used is taken from the type."""
        require_shape(self.shape, type.shape)
        layout, is_empty = type.strided, 0 in self.shape
        if layout is None:
            return self
        strides = row_major(self.shape) if type.layout is None else layout.strides
        if layout.offset is not None and not is_empty:
            require_equal(self.offset, layout.offset, "the offset")
        for axis, (size, found, wanted) in enumerate(zip(self.shape, self.strides, strides)):
            if wanted is not None and found != wanted and size > 1 and not is_empty:
                require_equal(found, wanted, f"the stride of axis {axis}")
        return replace(
            self,
            strides=tuple([old if new is None else new for old, new in zip(self.strides, layout.strides)]),
            offset=self.offset if layout.offset is None else layout.offset,
        )


def cell_type(element: Type) -> Type:
    return element.element if isinstance(element, VectorType) else element


def lanes_of(element: Type) -> tuple[int, ...]:
    if not isinstance(element, VectorType):
        return ()
    if element.is_scalable:
        raise Unsupported("scalable vectors as elements are not supported")
    return element.shape


def row_major(shape: Sequence[int]) -> tuple[int, ...]:
    return tuple([prod(shape[axis + 1 :]) for axis in range(len(shape))])


def choose_layout(type: Type, shape: Sequence[int], gap: int = 0) -> tuple[tuple[int, ...], int]:
    """Strides and an offset that fit the type. Those that it leaves open are spread out by `gap`.

    A layout that has no strides is only ever indexed, so any one-to-one layout stands in for it.
    """
    if not isinstance(type, MemRefType) or type.layout is None or type.strided is None:
        return row_major(shape), 0
    given = type.strided.strides
    span = 1 + sum(abs(stride) * max(size - 1, 0) for size, stride in zip(shape, given) if stride)
    strides = []
    for size, stride in zip(reversed(shape), reversed(given)):
        if stride is None:
            stride = span + gap
            span += stride * max(size - 1, 0)
        strides.append(stride)
    return tuple(reversed(strides)), gap if type.strided.offset is None else type.strided.offset


def allocate(type: Type, element: Type, shape: Sequence[int]) -> MemRef:
    """Uninitialised memory for a memref of this type."""
    require_sizes(shape)
    if prod(filter(None, shape)) >= UNBOUNDED:
        raise Undefined(f"no memory holds the shape {list(shape)}", [(max(shape), 2)])
    strides, offset = choose_layout(type, shape)
    last = offset + sum(max(stride, 0) * (size - 1) for size, stride in zip(shape, strides))
    buffer = Buffer(cell_type(element), 0 if 0 in shape else (last + 1) * prod(lanes_of(element)))
    return MemRef(buffer, element, tuple(shape), strides, offset)


def elements_of(value: Array | MemRef) -> Array:
    """The elements of a tensor, vector or memref."""
    return value if isinstance(value, np.ndarray) else value.read()


def block_at(start: Sequence[int], shape: Sequence[int]) -> Iterator[Sequence[int]]:
    """The indices of each lane of a vector whose axes run along the innermost axes of the memory."""
    if prod(shape[: max(len(shape) - len(start), 0)]) != 1:
        raise Undefined("the vector has more axes than the memory")
    sizes = [*[1] * len(start), *shape][len(shape) :]
    return product(*[range(index, index + size) for index, size in zip(start, sizes)])
