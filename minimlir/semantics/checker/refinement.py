"""Where a second run fails to stand in for a first. It may only turn poison into something else.

The functions here yield each difference as they come to it, and raise `Stopped` if the data is too large.
"""

import heapq
import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest
from typing import Any, Final, NamedTuple

import numpy as np

from minimlir.ir import ComplexType, FloatType, Operation, Type, element_type
from minimlir.ir.symbols import symbol_name
from minimlir.semantics.checker.laps import Endless
from minimlir.semantics.checker.observation import Event, Observation
from minimlir.semantics.checker.signatures import all_correspond
from minimlir.semantics.interpreter import cells, packing, unspecified, work
from minimlir.semantics.interpreter.faults import OutOfSteps, Undefined, Unsupported
from minimlir.semantics.interpreter.memory import Buffer, MemRef, uninitialized
from minimlir.semantics.interpreter.showing import MAX_SHOWN, show
from minimlir.semantics.interpreter.values import POISON, Array, Datum, Unspecified

_MAX_READ: Final = 1 << 18

Place = tuple[int, ...]


class Undecided(Unsupported):
    """The runs differ in a way that may be right, so other inputs that agree are no reason to pass."""

    def __init__(self, message: str, advice: str) -> None:
        super().__init__(message)
        self.advice = advice


class Difference(NamedTuple):
    """In words. The runs end differently, have other events, or give another shape or another buffer."""

    subject: str
    """What differs: `result 0`, `the memory of %arg1`."""
    before: str
    after: str
    element: str = ""
    """If those are whole arrays, their first element that differs."""


class Mismatch(NamedTuple):
    """One element has another value."""

    subject: str
    place: Place
    old: Any
    new: Any
    type: Type
    wholes: tuple[Any, Any] | None = None
    """The arrays or views that hold it."""

    @property
    def is_of_floats(self) -> bool:
        return isinstance(self.old, float) and isinstance(self.new, float)

    def described(self) -> Difference:
        before, after = show(self.old, self.type), show(self.new, self.type)
        if self.wholes is not None and math.prod(self.wholes[0].shape) <= MAX_SHOWN:
            old, new = (show(each, self.type) for each in self.wholes)
            if old != new and self.place:
                return Difference(
                    self.subject, old, new, f"{list(self.place)} was {before}, and is now {after}"
                )
        return Difference(
            f"{self.subject} at {list(self.place)}" if self.place else self.subject, before, after
        )


Differences = Iterator[Difference | Mismatch]


def differences(first: Observation, second: Observation) -> Differences:
    """`first` must have returned or aborted, or be endless."""
    for number, (old, new) in enumerate(zip(first.events, second.events), 1):
        yield from _events(f"event {number}", old, new)
    if isinstance(second.stop, Undefined | OutOfSteps) or _ending(first) != _ending(second):
        yield Difference("the end of the run", _ending(first), _ending(second))
        return
    for number, (old, new) in enumerate(zip_longest(first.events, second.events), 1):
        if old is None or new is None:
            yield Difference(f"event {number}", _event_text(old), _event_text(new))
    if first.stop is None or isinstance(first.stop, Endless):
        for position, (before, after, type) in enumerate(zip(first.results, second.results, first.types)):
            if isinstance(before, MemRef) and isinstance(after, MemRef) and _is_cloned(before, after):
                yield from _contents(f"result {position}", before, after, element_type(type), ())
            else:
                yield from _values(f"result {position}", before, after, type)
        for name in first.memory | second.memory:
            # The buffer that took the place of a tensor is the function's to overwrite.
            if name in first.memory or name.startswith("@"):
                yield from _memory(name, first.memory.get(name), second.memory.get(name))
        if any(map(_is_cloned, first.results, second.results)):
            reason = "it returns a clone of the buffer, which is right only if no caller writes to either"
            raise Undecided(reason, "--function can leave it out")


def _is_cloned(old: Any, new: Any) -> bool:
    """Buffer deallocation does this, so that the caller owns each result."""
    return (
        isinstance(old, MemRef)
        and isinstance(new, MemRef)
        and new.buffer.may_alias > old.buffer.may_alias
        and bool(old.buffer.name)
    )


def _events(subject: str, old: Event, new: Event) -> Differences:
    if old.name != new.name or not all_correspond(old.types, new.types):
        yield Difference(subject, _event_text(old), _event_text(new))
        return
    for position, parts in enumerate(zip(old.operands, new.operands, old.types)):
        yield from _values(f"operand {position} of {old.name} ({subject})", *parts)


def _values(subject: str, old: Datum, new: Datum, type: Type, place: Place = ()) -> Differences:
    if old is POISON or old is new:
        return
    if isinstance(old, MemRef) and isinstance(new, MemRef):
        yield from _views(subject, old, new, type)
    elif isinstance(old, np.ndarray | MemRef) and isinstance(new, np.ndarray | MemRef):
        yield from _contents(subject, old, new, element_type(type), place)
    elif isinstance(old, complex) and isinstance(new, complex) and isinstance(type, ComplexType):
        yield from _values(f"the real part of {subject}", old.real, new.real, type.element, place)
        yield from _values(f"the imaginary part of {subject}", old.imag, new.imag, type.element, place)
    elif not _refines(old, new):
        yield Mismatch(subject, place, old, new, type)


def _refines(old: Datum, new: Datum) -> bool:
    if new is POISON:
        return isinstance(old, np.ndarray) and all(each is POISON for each in old.flat)
    if isinstance(old, Unspecified) or isinstance(new, Unspecified):
        return unspecified.refines(old, new, _is_same)
    return _is_same(old, new)


def _is_same(old: Datum, new: Datum) -> bool:
    """Any NaN is as good as another, but the zeros differ."""
    if isinstance(old, Operation) and isinstance(new, Operation):
        return symbol_name(old) == symbol_name(new)
    if isinstance(old, float) and isinstance(new, float):
        return math.copysign(1, old) == math.copysign(1, new) if old == new else old != old and new != new
    return bool(old == new)


def _contents(
    subject: str, old: Array | MemRef, new: Array | MemRef, type: Type, outer: Place
) -> Differences:
    """The elements of two vectors, tensors or views, wherever those lie."""
    if isinstance(old, MemRef) and old.buffer.is_freed:
        return
    if old.shape != new.shape:
        yield Difference(f"the shape of {subject}", str(list(old.shape)), str(list(new.shape)))
        return
    if isinstance(new, MemRef) and new.buffer.is_freed and 0 not in new.shape:
        yield Difference(subject, "live memory", "freed memory")
        return
    before, after = _elements(old), _elements(new)
    for place in _unequal_places(before, after, type):
        for found in _values(subject, before[place], after[place], type, (*outer, *place)):
            yield found._replace(wholes=(old, new)) if isinstance(found, Mismatch) else found


def _elements(whole: Array | MemRef) -> Array:
    if not isinstance(whole, MemRef):
        return whole
    if math.prod(whole.shape) > _MAX_READ and not packing.is_dense(whole):
        raise OutOfSteps("the memory is too large to compare")
    return whole.read()


def _unequal_places(old: Array, new: Array, type: Type) -> Iterator[Place]:
    """In row-major order, each place at which the elements may differ."""
    # Axes along which both are splats need one look.
    once = tuple([slice(None) if a or b else slice(1) for a, b in zip(old.strides, new.strides)])
    old, new = old[(*once, ...)], new[(*once, ...)]
    if work.BULK <= old.size <= work.MAX_PACKED and cells.fits_cell(type):
        boxes: list[Datum] = []
        places = _suspects(cells.pack(old, type, boxes), cells.pack(new, type, boxes), type)
        yield from (tuple(map(int, np.unravel_index(position, old.shape))) for position in places)
        return
    if old.size > _MAX_READ * 16:
        raise OutOfSteps("the results are too large to compare")
    for position, (before, after) in enumerate(zip(old.flat, new.flat)):
        if before is not after and not (
            isinstance(before, int | float) and before and _is_same(before, after)
        ):
            yield tuple(map(int, np.unravel_index(position, old.shape)))


def _suspects(old: Array, new: Array, type: Type) -> Array:
    """The positions of the packed cells that need a closer look."""
    suspects = cells.unequal(old, new) & (old["state"] != cells.POISONED)
    suspects &= (old["state"] != cells.ANY) | (new["state"] == cells.POISONED)
    if isinstance(type, FloatType):
        suspects &= ~(np.isnan(old["bits"].view(float)) & np.isnan(new["bits"].view(float)))
    return np.flatnonzero(suspects)


# Memory.


def _views(subject: str, old: MemRef, new: MemRef, type: Type) -> Differences:
    if old.buffer.is_freed or (old.shape == new.shape and 0 in old.shape):
        return
    if old.shape == new.shape and not old.buffer.may_alias and _place(old) != _place(new):
        yield Difference(subject, _place(old), _place(new))
        return
    is_alike = old.shape == new.shape and _place(old) == _place(new) and not new.buffer.is_freed
    if is_alike and old.buffer.initial == new.buffer.initial:
        if old.buffer.name:
            yield from _memory(old.buffer.name, old, new, f", as {subject} shows it,")
            return
        if next(_cells("", old, new), None) is None:
            return
    is_blank = old.buffer.initial is uninitialized and not old.buffer.written
    if not (is_alike and is_blank and math.prod(old.shape) > _MAX_READ):
        yield from _contents(subject, old, new, element_type(type), ())


def _memory(name: str, old: MemRef | None, new: MemRef | None, when: str = "") -> Differences:
    """A global that one of the runs never asked for is as it was at the start."""
    old, new = old or _untouched(new), new or _untouched(old)
    subject = f"the memory of {name}{when}"
    if new.buffer.is_freed and not old.buffer.is_freed:
        yield Difference(subject, "live", "freed")
    elif not old.buffer.is_freed:
        yield from _cells(subject, old, new)


def _cells(subject: str, old: MemRef, new: MemRef) -> Differences:
    """All that was written to the buffers of two views, whether or not the views show it."""
    before, after = old.buffer, new.buffer
    for address in _unequal_addresses(before, after):
        for found in _values(subject, before.peek(address), after.peek(address), before.cell):
            if not isinstance(found, Mismatch):
                yield found
            elif (place := _indices(old, address)) is None:
                yield found._replace(subject=f"{found.subject} at offset {address}")
            else:
                yield found._replace(place=place, wholes=(old, new))


def _unequal_addresses(old: Buffer, new: Buffer) -> Iterator[int]:
    """In order, each address at which the cells may differ."""
    span = packing.hull(map(packing.packed_span, (old, new)))
    if not span or len(span) > work.MAX_PACKED or old.cell is not new.cell:
        return iter(sorted(old.written.keys() | new.written.keys()))
    boxes: list[Datum] = []
    (before, was_written), (after, is_written) = (
        packing.packed_range(each, span, boxes) for each in (old, new)
    )
    inside = _suspects(before, after, old.cell)
    inside = inside[(was_written | is_written)[inside]] + span.start
    outside = {at for each in (old, new) for at in packing.listed_cells(each) if at not in span}
    return heapq.merge(map(int, inside), sorted(outside))


def _indices(view: MemRef, address: int) -> Place | None:
    """Where a view shows a cell of its buffer; `None` if that is not plain to see."""
    if view.element is not view.buffer.cell:
        return None
    rest, indices = address - view.base - view.offset, [0] * len(view.shape)
    for axis in sorted(range(len(indices)), key=lambda axis: -view.strides[axis]):
        if view.shape[axis] > 1 and view.strides[axis] > 0:
            indices[axis], rest = divmod(rest, view.strides[axis])
    is_inside = not rest and all(0 <= index < size for index, size in zip(indices, view.shape))
    return tuple(indices) if is_inside else None


def _untouched(view: MemRef | None) -> MemRef:
    assert view is not None
    return replace(view, buffer=Buffer(view.buffer.cell, view.buffer.size, view.buffer.initial))


def _place(view: MemRef) -> str:
    """Which elements of which memory a view shows. The stride of a unit axis does not matter."""
    strides = [stride if size > 1 else 0 for size, stride in zip(view.shape, view.strides)]
    start = view.base + view.offset * view.cells_per_element
    return f"{view.buffer.name or 'an allocation'} from offset {start} with strides {strides}"


def _ending(seen: Observation) -> str:
    if seen.stop is None:
        return "it returns"
    if isinstance(seen.stop, Undefined):
        return f"undefined behaviour: {seen.stop.message}"
    return seen.stop.message


def _event_text(event: Event | None) -> str:
    if event is None:
        return "nothing"
    return f"{event.name}({', '.join(map(show, event.operands, event.types))})"
