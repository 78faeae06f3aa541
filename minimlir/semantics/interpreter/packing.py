"""Reading many cells of a buffer at once."""

from collections.abc import Iterable
from math import prod
from typing import TYPE_CHECKING

import numpy as np

from minimlir.semantics.interpreter import work
from minimlir.semantics.interpreter.cells import Stretch, pack
from minimlir.semantics.interpreter.memory import Buffer, MemRef, uninitialized
from minimlir.semantics.interpreter.values import Array, Datum, array_of

if TYPE_CHECKING:
    from minimlir.semantics.interpreter.machine import Machine


def hull(spans: Iterable[range]) -> range:
    filled = [span for span in spans if span]
    return range(min(span.start for span in filled), max(span.stop for span in filled)) if filled else range(0)


def span_of(view: MemRef) -> range:
    """From the first cell of a view to the last."""
    if 0 in view.shape:
        return range(0)
    reaches = [stride * (size - 1) for size, stride in zip(view.shape, view.strides)]
    first = view.offset + sum(min(reach, 0) for reach in reaches)
    last = view.offset + sum(max(reach, 0) for reach in reaches)
    return range(view.base + first * prod(view.lanes), view.base + (last + 1) * prod(view.lanes))


def packed_range(
    buffer: Buffer, span: range, boxes: list[Datum], run: "Machine | None" = None
) -> tuple[Array, Array]:
    """What the cells hold, and which of them were written. Initial contents may have a `period`."""
    start, count, written = span.start, len(span), buffer.written
    period = min(count, 1 if buffer.initial is uninitialized else getattr(buffer.initial, "period", count))
    listed = written.others if isinstance(written, Stretch) else written
    if run is not None:
        run.spend_work(work.PACKED * count + work.COMPUTED * (period + len(listed)), count)
    first = pack(array_of(map(buffer.initial, span[:period]), [period]), buffer.cell, boxes)
    cells = np.tile(first.view(np.uint8), -(-count // max(period, 1))).view(first.dtype)[:count]
    is_written = np.zeros(count, bool)
    if isinstance(written, Stretch) and (shared := range(max(start, written.start), min(span.stop, written.span.stop))):
        old, new = (slice(shared.start - origin, shared.stop - origin) for origin in (written.start, start))
        is_written[new] = written.is_written[old]
        for field in ("bits", "state"):
            np.copyto(cells[field][new], written.cells[field][old], where=is_written[new])
    inside = {address - start: element for address, element in listed.items() if address in span}
    cells[list(inside)] = pack(array_of(inside.values(), [len(inside)]), buffer.cell, boxes)
    is_written[list(inside)] = True
    return cells, is_written
