"""Code that reads, writes and copies the elements of tensors, vectors and memrefs."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from math import prod
from typing import TYPE_CHECKING, Final, NamedTuple

from minimlir.semantics.interpreter.cells import CELL
from minimlir.semantics.interpreter.compiled import values
from minimlir.semantics.interpreter.compiled.code import Condition, Word
from minimlir.semantics.interpreter.compiled.values import MODEST, Held, Scalar, Strided, View
from minimlir.semantics.interpreter.races import READ, WRITE, Access, race

if TYPE_CHECKING:
    from minimlir.semantics.interpreter.compiled.compiler import Compiler

_MAX_SCRATCH_CELLS: Final = 1 << 14


class Iteration(NamedTuple):
    """What happened from `loop_start` up to `start` happened in other iterations of a parallel loop."""

    loop_start: Word
    start: Word


class Arrays:
    def __init__(self, compiler: "Compiler") -> None:
        self.compiler, self.code = compiler, compiler.code
        self.scratch_cells = 0
        self.iterations: list[Iteration] = []
        self.has_parallel_loops = False
        self._clock = self.code.variable()

    # Checks.

    def inside(self, indices: Sequence[Word], shape: Sequence[Word]) -> Condition:
        return self.code.all([self.code.compare("ult", index, size) for index, size in zip(indices, shape)])

    def require_inside(self, indices: Sequence[Word], shape: Sequence[Word]) -> None:
        self.compiler.require(self.inside(indices, shape))

    def require_modest(self, words: Sequence[Word]) -> None:
        self.require_inside(words, [MODEST] * len(words))

    def count(self, shape: Sequence[Word]) -> Word:
        count: Word = 1
        for size in shape:
            self.require_modest([size, count := self.code.mul(count, size)])
        return count

    # Storage. What an op makes lives until that op runs again.

    def row_major(self, shape: Sequence[Word]) -> list[Word]:
        return [self.code.mul(*shape[axis + 1 :]) for axis in range(len(shape))]

    def fresh(self, shape: Sequence[Word]) -> Strided:
        code, count = self.code, self.count(shape)
        if isinstance(count, int) and count <= _MAX_SCRATCH_CELLS:
            address = code.add(code.scratch, self.scratch_cells * CELL.itemsize)
            self.scratch_cells += count + 1
        else:
            held, capacity = code.variable(is_kept=True), code.variable(-1, is_kept=True)
            with code.unless(code.compare("sle", count, code.get(capacity)), is_rare=True):
                code.set(held, self.compiler.allocate(count))
                code.set(capacity, count)
            address = code.get(held)
        return Strided(address, shape, self.row_major(shape), is_owned=True)

    def made(self, shape: Sequence[Word], element: Callable[[list[Word]], Scalar]) -> Strided:
        result = self.fresh(shape)
        with self.code.each(shape) as index:
            self.store(result, index, element(index))
        return result

    def splat(self, element: Scalar, shape: Sequence[Word]) -> Strided:
        self.require_modest(shape)
        return Strided(self.made((), lambda index: element).address, shape, [0] * len(shape))

    def copied(self, source: Held) -> Strided:
        return self.made(source.shape, lambda index: self.load(source, index))

    def copy(self, source: Held, target: Held) -> None:
        with self.code.each(source.shape) as index:
            self.store(target, index, self.load(source, index))

    def contiguous(self, array: Strided) -> Strided:
        return array if list(array.strides) == self.row_major(array.shape) else self.copied(array)

    def part(
        self, whole: Strided, start: Sequence[Word], shape: Sequence[Word], strides: Sequence[Word]
    ) -> Strided:
        return Strided(self.address(whole, start), shape, strides)

    def over_loops(self, array: Strided, loops: Sequence[int | None], sizes: Sequence[Word]) -> Strided:
        """A view with an axis for each loop, of an array whose axes run along some of them."""
        strides = dict(zip(loops, array.strides))
        return Strided(array.address, sizes, [strides.get(loop, 0) for loop in range(len(sizes))])

    # Elements. The indices must lie inside the shape.

    def address(self, array: Strided, index: Sequence[Word]) -> Word:
        return self.code.add(array.address, self.code.mul(self.code.dot(index, array.strides), CELL.itemsize))

    def _cell(self, whole: Held, index: Sequence[Word], access: Access) -> Word:
        self.code.cost += 1
        if isinstance(whole, Strided):
            return self.address(whole, index)
        code, window = self.code, whole.window
        cell = code.add(whole.base, whole.offset, code.dot(index, whole.strides))
        limit = code.load(window, values.READABLE if access == READ else values.WRITABLE)
        self.compiler.require(code.compare("ult", code.sub(cell, code.load(window, values.FIRST)), limit))
        offset = code.mul(cell, CELL.itemsize)
        if self.iterations:
            times = [code.add(code.load(window, at), offset) for at in (values.READ_AT, values.WRITTEN_AT)]
            self.touch(times, access, self.iterations, "memory")
        return code.add(code.load(window, values.CONTENTS), offset)

    def load(self, whole: Held, index: Sequence[Word]) -> Scalar:
        address = self._cell(whole, index, READ)
        return Scalar(self.code.load(address), self.code.load(address, 8, "i8"))

    def store(self, whole: Held, index: Sequence[Word], element: Scalar) -> None:
        address = self._cell(whole, index, WRITE)
        self.code.store(element.bits, address)
        self.code.store(element.state, address, 8, "i8")

    def blank(self, window: Word, count: int, element: Scalar) -> None:
        """Makes an allocation as good as new, which no iteration of a parallel loop has touched."""
        code = self.code
        with code.each([count]) as (cell,):
            offset, code.cost = code.mul(cell, CELL.itemsize), code.cost + 1
            address = code.add(code.load(window, values.CONTENTS), offset)
            code.store(element.bits, address)
            code.store(element.state, address, 8, "i8")
            for times in (values.READ_AT, values.WRITTEN_AT) if self.iterations else ():
                code.store(0, code.add(code.load(window, times), offset))

    def by_lane(self, whole: Held) -> Held:
        """A memref of vectors as one of scalars, with an axis more for each axis of the vectors."""
        if not isinstance(whole, View) or not whole.lanes:
            return whole
        offset, *strides = [self.code.mul(each, prod(whole.lanes)) for each in (whole.offset, *whole.strides)]
        shape, strides = [*whole.shape, *whole.lanes], [*strides, *self.row_major(whole.lanes)]
        self.require_modest([offset, *strides])
        return replace(whole, offset=offset, shape=shape, strides=strides, lanes=())

    # Races.

    @contextmanager
    def in_parallel(self, axes: Sequence[tuple[Word, Word, Word]]) -> Iterator[list[Word]]:
        code, self.has_parallel_loops = self.code, True
        loop_start = code.add(code.get(self._clock), 1)
        with code.grid(axes) as point:
            code.set(self._clock, start := code.add(code.get(self._clock), 1))
            self.iterations.append(Iteration(loop_start, start))
            yield point
            self.iterations.pop()

    def touch(
        self, times: Sequence[Word], access: Access, iterations: Sequence[Iteration], what: str
    ) -> None:
        """`times` are the addresses of the times of a cell's read and write.

        One read is enough to remember, if a read by another iteration is never forgotten for a later one.
        """
        code, now = self.code, self.code.get(self._clock)
        code.cost += 1 + len(iterations)

        def is_concurrent(time: Word) -> Condition:
            spans = [(code.sub(time, first), code.sub(start, first)) for first, start in iterations]
            return code.any([code.compare("ult", *span) for span in spans])

        def forbid(time: Word, other: Access) -> None:
            self.compiler.fail_if(is_concurrent(time), lambda: race(access, other, what))

        read_at, written_at = (code.load(address) for address in times)
        forbid(written_at, WRITE)
        if access == READ:
            code.store(code.select(is_concurrent(read_at), read_at, now), times[0])
        else:
            forbid(read_at, READ)
            code.store(now, times[1])
