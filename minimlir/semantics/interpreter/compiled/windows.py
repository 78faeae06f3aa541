"""The part of a buffer that compiled code works on, as packed cells."""




import numpy as np

from minimlir.semantics.interpreter.cells import BOXED, CELL, Stretch, unequal
from minimlir.semantics.interpreter.compiled.values import MODEST, Declined
from minimlir.semantics.interpreter.machine import Machine
from minimlir.semantics.interpreter.memory import Buffer
from minimlir.semantics.interpreter.packing import hull, packed_range
from minimlir.semantics.interpreter.values import Datum


class Window:
    def __init__(self, buffer: Buffer, span: range, has_times: bool, boxes: list[Datum], run: Machine) -> None:
        if isinstance(buffer.written, Stretch):
            span = hull([span, buffer.written.span])
        span = range(max(span.start, 0), max(min(span.stop, buffer.size), span.start, 0))
        if span.stop >= MODEST:
            raise Declined("so large a buffer")
        self.buffer, self.start = buffer, span.start
        self._initial, self._is_written = packed_range(buffer, span, boxes, run)
        self._cells = [self._initial.copy(), *[np.zeros(len(span), CELL) for _ in range(2 * has_times)]]
        origins = [each.ctypes.data - span.start * CELL.itemsize for each in self._cells]
        self.words = np.array([span.start, 0, 0, *origins], np.int64)
        self.refresh()

    def refresh(self) -> None:
        """Takes over what the buffer allows."""
        count = 0 if self.buffer.is_freed else len(self._initial)
        self.words[1:3] = count, 0 if self.buffer.is_read_only else count
        if self.buffer.is_freed:
            self._cells, self._initial = [], self._initial[:0].copy()

    def write_back(self, boxes: list[Datum]) -> None:
        if self.buffer.is_freed or not (changed := unequal(self._cells[0], self._initial)).any():
            return
        cells, written, is_written = self._cells[0], self.buffer.written, self._is_written | changed
        listed = written.others if isinstance(written, Stretch) else written
        others = {at: element for at, element in listed.items() if not 0 <= at - self.start < len(cells)}
        for at in np.flatnonzero((cells["state"] == BOXED) & is_written).tolist():
            others[self.start + at] = boxes[cells["bits"][at]]
        self.buffer.written = Stretch(self.buffer.cell, self.start, cells, is_written, others)
