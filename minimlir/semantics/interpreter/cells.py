"""Elements as machine words: how compiled code holds them, and how large memory is kept and compared."""

from collections.abc import Iterator, MutableMapping
from dataclasses import dataclass, replace
from typing import Final

import numpy as np

from minimlir.ir import FloatType, IndexType, IntegerType, Type
from minimlir.semantics.interpreter.faults import Unsupported
from minimlir.semantics.interpreter.values import OPAQUE, POISON, UNSPECIFIED, Array, Datum, boxed

CELL: Final = np.dtype([("bits", np.int64), ("state", np.uint8)])
"""The bits are those of a double, or an integer with its sign extended."""

PLAIN: Final = 0
POISONED: Final = 1
ANY: Final = 2
UNKNOWN: Final = 4
BOXED: Final = 8
"""Any other object. Its bits are its position in a list."""

SPECIALS: Final = {POISONED: POISON, ANY: UNSPECIFIED, UNKNOWN: OPAQUE}
_STATES: Final = {id(element): state for state, element in SPECIALS.items()}


def fits_cell(type: Type) -> bool:
    return isinstance(type, IntegerType | IndexType | FloatType) and 0 < type.width <= 64


def _dtype(type: Type) -> str:
    return "float64" if isinstance(type, FloatType) else "int64"


def state_of(element: Datum) -> int:
    return PLAIN if isinstance(element, int | float) else _STATES.get(id(element), BOXED)


def pack(elements: Array, type: Type, boxes: list[Datum]) -> Array:
    cells = np.zeros(elements.shape, CELL)
    try:
        cells["bits"] = elements.astype(_dtype(type)).view(np.int64)
    except (TypeError, Unsupported):
        cells["state"] = states = np.fromiter(map(state_of, elements.flat), np.uint8).reshape(elements.shape)
        cells["bits"][states == PLAIN] = elements[states == PLAIN].astype(_dtype(type)).view(np.int64)
        others = elements[states == BOXED]
        cells["bits"][states == BOXED] = np.arange(len(boxes), len(boxes) + len(others))
        boxes.extend(others)
    return cells


def unpack(cells: Array, type: Type, boxes: list[Datum]) -> Array:
    elements, states = cells["bits"].view(_dtype(type)).astype(object), cells["state"]
    if states.any():
        for state, element in SPECIALS.items():
            elements[states == state] = boxed(element)
        elements[states == BOXED] = np.fromiter((boxes[at] for at in cells["bits"][states == BOXED]), object)
    return elements


def unequal(lhs: Array, rhs: Array) -> Array:
    """Where two arrays of cells are not known to hold the same."""
    found: Array = (lhs["bits"] != rhs["bits"]) | (lhs["state"] != rhs["state"])
    return found


@dataclass(eq=False)
class Stretch(MutableMapping[int, Datum]):
    """The written cells of a buffer. A run of them, from `start` on, is packed, and never changes."""

    type: Type
    start: int
    cells: Array
    is_written: Array
    others: dict[int, Datum]
    """Cells outside the run, cells that are written later, and boxed objects."""

    @property
    def span(self) -> range:
        return range(self.start, self.start + len(self.cells))

    def __getitem__(self, address: int) -> Datum:
        if address in self.others:
            return self.others[address]
        at = address - self.start
        if not (0 <= at < len(self.cells) and self.is_written[at]):
            raise KeyError(address)
        element: Datum = unpack(self.cells[at : at + 1], self.type, [])[0]
        return element

    def __setitem__(self, address: int, element: Datum) -> None:
        self.others[address] = element

    def __delitem__(self, address: int) -> None:
        raise TypeError("a cell cannot be unwritten")

    def __iter__(self) -> Iterator[int]:
        yield from self.others
        packed = (np.flatnonzero(self.is_written) + self.start).tolist()
        yield from (address for address in packed if address not in self.others)

    def __len__(self) -> int:
        places = [at for address in self.others if 0 <= (at := address - self.start) < len(self.cells)]
        return int(self.is_written.sum() - self.is_written[places].sum()) + len(self.others)

    def __copy__(self) -> "Stretch":
        return replace(self, others=dict(self.others))
