"""What an SSA value is while its code is written: a few words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Final, NamedTuple

from minimlir.ir import MemRefType, TensorType, Type, VectorType
from minimlir.semantics.interpreter.cells import PLAIN, fits_cell
from minimlir.semantics.interpreter.compiled.code import Word

MODEST: Final = 1 << 29
"""Sizes, strides and offsets stay below this, so no address that is computed from them overflows."""

EITHER_ZERO_BOX: Final = 0
"""The position of `EITHER_ZERO` among the boxed objects of every run."""

Held = Any
"""A `Scalar`, a `Strided` or a `View`."""


class Declined(Exception):
    """The compiled code cannot tell what happens. The interpreter runs the loop from its start."""


class Scalar(NamedTuple):
    """The two fields of a cell."""

    bits: Word
    state: Word = PLAIN

    @property
    def words(self) -> list[Word]:
        return [self.bits, self.state]


@dataclass(frozen=True)
class Strided:
    """A tensor or a vector. The strides count cells."""

    address: Word
    shape: Sequence[Word]
    strides: Sequence[Word]
    is_owned: bool = False
    """No other live value shares its cells, which are in row-major order. Its last user may write them."""

    @property
    def words(self) -> list[Word]:
        return [self.address, *self.shape, *self.strides]


@dataclass(frozen=True)
class View:
    """A memref, with the fields of `MemRef`. `window` is the address of its buffer's description."""

    window: Word
    base: Word
    offset: Word
    shape: Sequence[Word]
    strides: Sequence[Word]
    lanes: tuple[int, ...] = ()

    @property
    def words(self) -> list[Word]:
        return [self.window, self.base, self.offset, *self.shape, *self.strides]


# The byte offsets of a window's words: its first address, how many cells from there on may be read and
# written, and where cell 0 would be: its contents, and when a parallel loop last read and wrote it.
FIRST, READABLE, WRITABLE, CONTENTS, READ_AT, WRITTEN_AT = range(0, 48, 8)


def word_count(type: Type) -> int:
    """Declines a type that compiled code cannot hold."""
    if isinstance(type, MemRefType):
        element = type.element
        is_lanes = isinstance(element, VectorType) and not element.is_scalable and fits_cell(element.element)
        if type.strided is not None and (is_lanes or fits_cell(element)):
            return 3 + 2 * type.rank
    elif isinstance(type, TensorType | VectorType):
        if fits_cell(type.element):
            return 1 + 2 * type.rank
    elif fits_cell(type):
        return 2
    raise Declined(f"values of type '{type}'")


def static_shape(type: TensorType | VectorType | MemRefType, vscale: int) -> Sequence[int | None]:
    if isinstance(type, VectorType):
        return [size * vscale if scalable else size for size, scalable in type.axes]
    return type.shape


def preferring(known: Sequence[int | None], found: Sequence[Word]) -> list[Word]:
    return [word if number is None else number for number, word in zip(known, found)]


def from_words(type: Type, words: Sequence[Word], vscale: int) -> Held:
    """What the type says is taken from the type, so that LLVM sees constants."""
    if not isinstance(type, TensorType | VectorType | MemRefType):
        return Scalar(*words)
    start = len(words) - 2 * type.rank
    shape, strides = preferring(static_shape(type, vscale), words[start:]), words[start + type.rank :]
    if not isinstance(type, MemRefType):
        return Strided(words[0], shape, strides)
    layout, lanes = type.strided, type.element.shape if isinstance(type.element, VectorType) else ()
    assert layout is not None
    (offset,) = preferring([layout.offset], words[2:])
    return View(words[0], words[1], offset, shape, preferring(layout.strides, strides), lanes)
