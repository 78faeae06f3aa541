"""The part of a buffer that compiled code works on, as packed cells."""

import numpy as np

from minimlir.semantics.interpreter import work
from minimlir.semantics.interpreter.cells import CELL, unequal
from minimlir.semantics.interpreter.compiled.values import MODEST, Declined
from minimlir.semantics.interpreter.machine import Machine
from minimlir.semantics.interpreter.memory import Buffer
from minimlir.semantics.interpreter.packing import hull, packed_range, packed_span, packing_work, store_range
from minimlir.semantics.interpreter.values import Datum


class Window:
    def __init__(
        self, buffer: Buffer, span: range, has_times: bool, boxes: list[Datum], run: Machine
    ) -> None:
        span = hull([span, packed_span(buffer)])
        span = range(span.start, max(min(span.stop, buffer.size), span.start))
        if span.start < 0 or span.stop >= MODEST:
            raise Declined("so large a buffer")
        run.spend_work(work.WINDOW + packing_work(buffer, span) * (1 + has_times), len(span))
        self.buffer, self.start = buffer, span.start
        self._initial, self._is_written = packed_range(buffer, span, boxes)
        self._cells = [
            self._initial.view(np.uint8).copy().view(CELL),
            *[np.zeros(len(span), CELL) for _ in range(2 * has_times)],
        ]
        origins = [each.ctypes.data - span.start * CELL.itemsize for each in self._cells]
        self.words = np.array([span.start, 0, 0, *origins], np.int64)
        self.refresh()

    def refresh(self) -> None:
        """Takes over what the buffer allows."""
        if self.buffer.is_freed:
            self._cells, self._initial, self._is_written = [], np.zeros(0, CELL), np.zeros(0, bool)
        self.words[1:3] = len(self._initial), 0 if self.buffer.is_read_only else len(self._initial)

    def write_back(self, boxes: list[Datum]) -> None:
        if not self.buffer.is_freed and (changed := unequal(self._cells[0], self._initial)).any():
            store_range(self.buffer, self.start, self._cells[0], self._is_written | changed, boxes)
