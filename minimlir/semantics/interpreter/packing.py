"""Reading and writing many cells of a buffer at once."""

from collections.abc import Iterable
from math import prod
from typing import TYPE_CHECKING, Final

import numpy as np

from minimlir.semantics.interpreter import work
from minimlir.semantics.interpreter.cells import BOXED, CELL, Stretch, fits_cell, pack, unpack
from minimlir.semantics.interpreter.values import Array, Datum, array_of

if TYPE_CHECKING:
    from minimlir.semantics.interpreter.memory import Buffer, MemRef

# Packing pays if at least one in so many of the packed cells is wanted.
_SPARSEST: Final = 32


def hull(spans: Iterable[range]) -> range:
    filled = [span for span in spans if span]
    return (
        range(min(each.start for each in filled), max(each.stop for each in filled)) if filled else range(0)
    )


def span_of(view: "MemRef") -> range:
    """From the first cell of a view to the last."""
    if 0 in view.shape:
        return range(0)
    reaches = [stride * (size - 1) for size, stride in zip(view.shape, view.strides)]
    first = view.offset + sum(min(reach, 0) for reach in reaches)
    last = view.offset + sum(max(reach, 0) for reach in reaches)
    return range(view.base + first * prod(view.lanes), view.base + (last + 1) * prod(view.lanes))


def packed_span(buffer: "Buffer") -> range:
    return buffer.written.span if isinstance(buffer.written, Stretch) else range(0)


def listed_cells(buffer: "Buffer") -> dict[int, Datum]:
    """Those that were written, and are not packed."""
    written = buffer.written
    return written.others if isinstance(written, Stretch) else written if isinstance(written, dict) else {}


def _period(buffer: "Buffer", span: range) -> int:
    """Contents that repeat say so in an attribute."""
    return min(len(span), getattr(buffer.initial, "period", len(span)))


def packing_work(buffer: "Buffer", span: range) -> int:
    return work.PACKED * len(span) + work.COMPUTED * (_period(buffer, span) + len(listed_cells(buffer)))


def _repeated(unit: Array, size: int) -> Array:
    """By doubling, which is much faster than `np.tile` for a short unit."""
    row, done = np.empty(size, np.uint8), len(unit)
    row[:done] = unit
    while done < size:
        row[done : 2 * done] = row[: min(done, size - done)]
        done *= 2
    return row


def packed_range(buffer: "Buffer", span: range, boxes: list[Datum]) -> tuple[Array, Array]:
    """What the cells hold, and which of them were written."""
    start, count, written, period = span.start, len(span), buffer.written, _period(buffer, span)
    first = pack(array_of(map(buffer.initial, span[:period]), [period]), buffer.cell, boxes)
    cells = _repeated(first.view(np.uint8), count * CELL.itemsize).view(CELL)
    is_written = np.zeros(count, bool)
    if isinstance(written, Stretch):
        shared = range(max(start, written.start), min(span.stop, written.span.stop))
        old, new = (
            slice(shared.start - at, shared.start - at + len(shared)) for at in (written.start, start)
        )
        is_written[new] = written.is_written[old]
        if is_written[new].all():
            cells[new].view(np.uint8)[:] = written.cells[old].view(np.uint8)
        else:
            for field in ("bits", "state"):
                np.copyto(cells[field][new], written.cells[field][old], where=is_written[new])
    inside = {
        address - start: element for address, element in listed_cells(buffer).items() if address in span
    }
    cells[list(inside)] = pack(array_of(inside.values(), [len(inside)]), buffer.cell, boxes)
    is_written[list(inside)] = True
    return cells, is_written


def store_range(buffer: "Buffer", start: int, cells: Array, is_written: Array, boxes: list[Datum]) -> None:
    """The range must include all that is packed so far."""
    others = {at: element for at, element in listed_cells(buffer).items() if not 0 <= at - start < len(cells)}
    for at in np.flatnonzero((cells["state"] == BOXED) & is_written).tolist():
        others[start + at] = boxes[cells["bits"][at]]
    buffer.written = Stretch(buffer.cell, start, cells, is_written, others)


def is_dense(view: "MemRef") -> bool:
    """Whether the view is large, and can be accessed as a whole with no need to look at each address."""
    buffer, count = view.buffer, prod(view.shape)
    if count < work.BULK or view.element is not buffer.cell or not fits_cell(buffer.cell):
        return False
    span, is_watched = span_of(view), buffer.races is not None and buffer.races.is_active
    if buffer.is_freed or is_watched or span.start < 0 or span.stop > buffer.size:
        return False
    return len(hull([span, packed_span(buffer)])) <= min(_SPARSEST * count, work.MAX_PACKED)


def _through(view: "MemRef", row: Array, start: int) -> Array:
    strides = [stride * row.itemsize for stride in view.strides]
    return np.ndarray(view.shape, row.dtype, row, (view.base + view.offset - start) * row.itemsize, strides)


def read_dense(view: "MemRef") -> Array:
    boxes: list[Datum] = []
    cells, _ = packed_range(view.buffer, span := span_of(view), boxes)
    return unpack(_through(view, cells, span.start), view.element, boxes)


def write_dense(view: "MemRef", elements: Array) -> None:
    boxes: list[Datum] = []
    cells, is_written = packed_range(
        view.buffer, span := hull([span_of(view), packed_span(view.buffer)]), boxes
    )
    _through(view, cells, span.start)[...] = pack(elements, view.element, boxes)
    _through(view, is_written, span.start)[...] = True
    store_range(view.buffer, span.start, cells, is_written, boxes)
