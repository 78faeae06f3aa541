"""One run of compiled code: values go in and out through the mailbox, and its sites are served."""

import ctypes
from collections.abc import Iterator, Sequence
from itertools import islice
from math import prod
from struct import pack as pack_bytes
from struct import unpack as unpack_bytes
from typing import Any, NamedTuple

import numpy as np

from minimlir.ir import FloatType, MemRefType, TensorType, Type, VectorType
from minimlir.semantics.interpreter import cells, work
from minimlir.semantics.interpreter.cells import BOXED, CELL, PLAIN
from minimlir.semantics.interpreter.compiled.code import DECLINED, OUT_OF_WORK, RAISED, TOO_LARGE, Code
from minimlir.semantics.interpreter.compiled.compiler import Compiler, Site, listed
from minimlir.semantics.interpreter.compiled.formulas import bits_of
from minimlir.semantics.interpreter.compiled.jit import Callback, machine_code, slowdown
from minimlir.semantics.interpreter.compiled.values import MODEST, Declined, static_shape, word_count
from minimlir.semantics.interpreter.compiled.windows import Window
from minimlir.semantics.interpreter.elementwise import compact
from minimlir.semantics.interpreter.faults import OutOfSteps, Stopped, TooLarge
from minimlir.semantics.interpreter.machine import Machine
from minimlir.semantics.interpreter.memory import UNBOUNDED, Buffer, MemRef, cell_type
from minimlir.semantics.interpreter.packing import hull, span_of
from minimlir.semantics.interpreter.unspecified import EITHER_ZERO
from minimlir.semantics.interpreter.values import Array, Datum, Unspecified


class Finished(NamedTuple):
    """What the action of a site gives when the nest has run to its end."""

    values: list[Datum]
    exit: Any = None


class Execution:
    def __init__(self, compiler: Compiler, text: str, run: Machine) -> None:
        self.compiler, self.text, self.run = compiler, text, run
        self.mailbox = (ctypes.c_int64 * compiler.code.mailbox_words)()
        self.boxes: list[Datum] = [EITHER_ZERO]
        self.windows: dict[Buffer, Window] = {}
        self._buffers: dict[int, Buffer] = {}
        self._spans: dict[Buffer, range] = {}
        # The arrays that each site last handed to the code, which has only their addresses.
        self._kept: dict[int | None, list[Array]] = {}
        self._error: BaseException | None = None
        self._slowdown = slowdown(text)
        self._served = 0
        """The cost of the sites, which the code counts too, so that it can tell early if it will not end."""

    def finish(self, given: Sequence[Datum], types: Sequence[Type]) -> Finished:
        run, compiler = self.run, self.compiler
        constants = [listed(run.prepare(op)(run))[0] for op in compiler.constants]
        self._find_spans([*given, *(run.values.values() if compiler.reaches_beyond_views else ())])
        self._send([*given, *constants], [*types, *[op.results[0].type for op in compiler.constants]], None)
        run.spend_work(work.CALLBACK + compiler.arrays.scratch_cells)
        scratch, allowance = np.zeros(compiler.arrays.scratch_cells + 1, CELL), run.work_limit - run.work
        self.mailbox[0], self.mailbox[1] = min(allowance // self._slowdown, 1 << 62), scratch.ctypes.data
        granted = self.mailbox[0]
        number = machine_code(self.text)(ctypes.addressof(self.mailbox), Callback(self._serve))
        run.work += (granted - self.mailbox[0] - self._served) * self._slowdown
        run.entered.update([block for block, cell in compiler.marks.items() if scratch["bits"][cell]])
        if number == RAISED:
            raise self._error or KeyboardInterrupt
        if number == TOO_LARGE:
            raise TooLarge(f"the loops are too long for the limit of {run.step_limit} steps")
        if number == OUT_OF_WORK:
            run.steps = run.step_limit
            raise OutOfSteps(f"the limit of {run.step_limit} steps is reached")
        if number == DECLINED:
            raise Declined("an unusual case")
        finished: Finished = self._act(compiler.sites[number])
        for window in self.windows.values():
            window.write_back(self.boxes)
        return finished

    def _find_spans(self, values: Sequence[Datum]) -> None:
        for view in values:
            if isinstance(view, MemRef):
                buffer = view.buffer
                is_whole = buffer.size < UNBOUNDED and (self.compiler.reaches_beyond_views or buffer.name)
                span = range(buffer.size) if is_whole else span_of(view)
                self._spans[buffer] = hull([self._spans.get(buffer, span), span])

    # Sites.

    def _serve(self, number: int, mailbox: int) -> None:
        """No exception can pass through the compiled code, so it is told to return."""
        try:
            site, before = self.compiler.sites[number], self.run.work
            if site.action is None:
                count = self.mailbox[Code.HEADER_WORDS]
                self.run.spend_work(work.CALLBACK + work.PACKED * count, count)
                self._kept[number] = [np.zeros(count + 1, CELL)]
                self.mailbox[Code.HEADER_WORDS] = self._kept[number][0].ctypes.data
            else:
                self._send(self._act(site), site.outputs, number)
            cost = (self.run.work - before) // self._slowdown + 1
            self._served += cost
            self.mailbox[1] = cost
        except BaseException as error:
            self._error = error

    def _act(self, site: Site) -> Any:
        assert site.action is not None
        run, words = (
            self.run,
            iter(self.mailbox[Code.HEADER_WORDS : Code.HEADER_WORDS + sum(map(word_count, site.inputs))]),
        )
        given = [self._datum(type, words) for type in site.inputs]
        values, steps, limit, run.steps = run.values, run.steps, run.step_limit, 0
        try:
            outcome = site.action(run, given)
        except Stopped as stop:
            stop.location = stop.location or (site.op.location if site.op else None)
            raise
        finally:
            spent, run.values, run.steps, run.step_limit = run.steps, values, steps, limit
        is_sampled = any(isinstance(each, Unspecified) and not each.is_complete for each in given)
        run.spend_work(work.CALLBACK * (10 if is_sampled else 1) + work.PER_STEP * spent)
        for view in given:
            if isinstance(view, MemRef):
                self.windows[view.buffer].refresh()
        return outcome

    # From words to values.

    def _datum(self, type: Type, words: Iterator[int]) -> Datum:
        if isinstance(type, MemRefType):
            window, base, offset = islice(words, 3)
            shape, strides = tuple(islice(words, type.rank)), tuple(islice(words, type.rank))
            return MemRef(self._buffers[window], type.element, shape, strides, offset, base)
        if isinstance(type, TensorType | VectorType):
            address, shape, strides = (
                next(words),
                tuple(islice(words, type.rank)),
                tuple(islice(words, type.rank)),
            )
            return self._array(type.element, address, shape, strides)
        bits, state = islice(words, 2)
        if state != PLAIN:
            return self.boxes[bits] if state == BOXED else cells.SPECIALS[state]
        return unpack_bytes("d", pack_bytes("q", bits))[0] if isinstance(type, FloatType) else bits

    def _array(self, element: Type, address: int, shape: tuple[int, ...], strides: tuple[int, ...]) -> Array:
        if 0 in shape:
            return np.empty(shape, object)
        distinct = [size if stride else 1 for size, stride in zip(shape, strides)]
        self.run.spend_work(work.BOXED * prod(distinct), prod(distinct))
        extent = 1 + sum(stride * (size - 1) for size, stride in zip(shape, strides))
        memory = (ctypes.c_char * (extent * CELL.itemsize)).from_address(address)
        packed = np.ndarray(
            distinct, CELL, memoryview(memory), 0, [stride * CELL.itemsize for stride in strides]
        )
        return np.broadcast_to(cells.unpack(packed, element, self.boxes), shape)

    # From values to words.

    def _send(self, values: Sequence[Datum], types: Sequence[Type], site: int | None) -> None:
        kept = self._kept[site] = list[Array]()
        words: list[Any] = [
            word for value, type in zip(values, types) for word in self._words(value, type, kept)
        ]
        self.mailbox[Code.HEADER_WORDS : Code.HEADER_WORDS + len(words)] = words

    def _words(self, value: Any, type: Type, kept: list[Array]) -> Sequence[int]:
        if not isinstance(type, MemRefType | TensorType | VectorType):
            state = cells.state_of(value)
            if state == BOXED:
                self.boxes.append(value)
                return len(self.boxes) - 1, BOXED
            return (0, state) if state else (bits_of(value) if isinstance(type, FloatType) else value, PLAIN)
        if not isinstance(value, MemRef if isinstance(type, MemRefType) else np.ndarray):
            raise Declined("an array or a memref that is poison as a whole")
        sizes = static_shape(type, self.run.vscale)
        if len(sizes) != len(value.shape) or any(
            size not in (None, found) for size, found in zip(sizes, value.shape)
        ):
            raise Declined("a shape that belies its type")
        if isinstance(value, MemRef):
            if cell_type(value.element) is not value.buffer.cell:
                raise Declined("a view of memory of another type")
            numbers = [value.base, value.offset, *value.shape, *value.strides]
            _require_modest(numbers)
            return [self._window(value.buffer), *numbers]
        _require_modest(value.shape)
        distinct = compact(value)
        self.run.spend_work(work.BOXED * distinct.size, distinct.size)
        kept.append(packed := cells.pack(distinct, type.element, self.boxes))
        strides = [stride // CELL.itemsize * (size > 1) for size, stride in zip(packed.shape, packed.strides)]
        return [packed.ctypes.data, *value.shape, *strides]

    def _window(self, buffer: Buffer) -> int:
        if buffer not in self.windows:
            span, has_times = (
                self._spans.get(buffer, range(buffer.size)),
                self.compiler.arrays.has_parallel_loops,
            )
            self.windows[buffer] = Window(buffer, span, has_times, self.boxes, self.run)
            self._buffers[self.windows[buffer].words.ctypes.data] = buffer
        address: int = self.windows[buffer].words.ctypes.data
        return address


def _require_modest(numbers: Sequence[int]) -> None:
    if not all(0 <= number < MODEST for number in numbers):
        raise Declined("a size or stride that is negative or very large")
