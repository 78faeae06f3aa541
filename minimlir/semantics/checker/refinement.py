"""Whether a second run may stand in for a first: it may only turn poison into something else."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Final, NamedTuple

import numpy as np

from minimlir.ir import FloatType, Operation, Type, element_type
from minimlir.ir.symbols import symbol_name
from minimlir.semantics.checker.observation import Event, Observation
from minimlir.semantics.checker.survey import Leeway
from minimlir.semantics.interpreter.faults import OutOfSteps, Undefined
from minimlir.semantics.interpreter.memory import Buffer, MemRef, uninitialized
from minimlir.semantics.interpreter.showing import MAX_SHOWN, show
from minimlir.semantics.interpreter.values import POISON, Array, Datum

_MAX_READ: Final = 1 << 18


class Difference(NamedTuple):
    subject: str
    """What differs: `result 0`, `the memory of %arg1`."""
    before: str
    after: str


class Judge:
    """Its methods give the first difference, or `None`. They raise `Stopped` if the data is too large."""

    def __init__(self, leeway: Leeway) -> None:
        self.leeway = leeway

    def runs(self, first: Observation, second: Observation, types: Sequence[Type]) -> Difference | None:
        """`first` must have returned or aborted."""
        return next(filter(None, self._differences(first, second, types)), None)

    def _differences(
        self, first: Observation, second: Observation, types: Sequence[Type]
    ) -> Iterator[Difference | None]:
        for number, (old, new) in enumerate(zip(first.events, second.events), 1):
            yield self._events(f"event {number}", old, new)
        if isinstance(second.stop, Undefined | OutOfSteps) or _ending(first) != _ending(second):
            yield Difference("the end of the run", _ending(first), _ending(second))
        for number, (old, new) in enumerate(zip_longest(first.events, second.events), 1):
            if old is None or new is None:
                yield Difference(f"event {number}", _event_text(old), _event_text(new))
        if first.stop is None:
            for position, (before, after, type) in enumerate(zip(first.results, second.results, types)):
                yield self.values(f"result {position}", before, after, type)
            for name in first.memory | second.memory:
                yield self._memory(name, first.memory.get(name), second.memory.get(name))

    def _events(self, subject: str, old: Event, new: Event) -> Difference | None:
        if old.name != new.name or list(old.types) != list(new.types):
            return Difference(subject, _event_text(old), _event_text(new))
        found = (
            self.values(f"operand {position} of {old.name} ({subject})", *parts)
            for position, parts in enumerate(zip(old.operands, new.operands, old.types))
        )
        return next(filter(None, found), None)

    def values(self, subject: str, old: Datum, new: Datum, type: Type) -> Difference | None:
        if old is POISON or old is new:
            return None
        if isinstance(old, MemRef) and isinstance(new, MemRef):
            return self._views(subject, old, new, type)
        if isinstance(old, np.ndarray) and isinstance(new, np.ndarray) and old.shape == new.shape:
            place = self._first_mismatch(old, new, element_type(type))
            if place is None:
                return None
            if old.size > MAX_SHOWN:
                return self.values(f"{subject} at {list(place)}", old[place], new[place], element_type(type))
        elif self._allows(old, new, type):
            return None
        return Difference(subject, show(old, type), show(new, type))

    def _allows(self, old: Datum, new: Datum, type: Type) -> bool:
        if old is POISON or new is POISON:
            return old is POISON or (isinstance(old, np.ndarray) and all(each is POISON for each in old.flat))
        if isinstance(old, np.ndarray | MemRef):
            return old.shape == new.shape and self.values("", old, new, type) is None
        if isinstance(old, Operation) and isinstance(new, Operation):
            return symbol_name(old) == symbol_name(new)
        if isinstance(old, complex):
            return repr(old) == repr(new)
        return self._is_close(old, new, type) if isinstance(type, FloatType) else bool(old == new)

    def _is_close(self, old: float, new: float, type: FloatType) -> bool:
        """Any NaN is as good as another."""
        leeway, format = self.leeway, type.format
        if old == new:
            return bool(old) or leeway.ignores_zero_sign or math.copysign(1, old) == math.copysign(1, new)
        if not (math.isfinite(old) and math.isfinite(new)):
            return (old != old and new != new) or (leeway.is_reordered and not math.isfinite(old))
        if leeway.is_reordered:
            return math.isclose(old, new, rel_tol=(slack := 2.0 ** -(leeway.precision // 2)), abs_tol=slack)
        slack, floor = 2.0 ** (4 - format.precision), 2.0 ** (format.min_exponent - format.precision + 4)
        return leeway.is_approximate and math.isclose(old, new, rel_tol=slack, abs_tol=floor)

    def _first_mismatch(self, old: Array, new: Array, type: Type) -> tuple[int, ...] | None:
        # Axes along which both are splats need one look.
        once = tuple([slice(None) if a or b else slice(1) for a, b in zip(old.strides, new.strides)])
        old, new = old[(*once, ...)], new[(*once, ...)]
        if old.size > _MAX_READ * 16:
            raise OutOfSteps("the results are too large to compare")
        for position, (before, after) in enumerate(zip(old.flat, new.flat)):
            if before is not after and not self._allows(before, after, type):
                return tuple(map(int, np.unravel_index(position, old.shape)))
        return None

    # Memory.

    def _views(self, subject: str, old: MemRef, new: MemRef, type: Type) -> Difference | None:
        if old.buffer.is_freed:
            return None
        if old.shape != new.shape:
            return Difference(f"the shape of {subject}", str(list(old.shape)), str(list(new.shape)))
        if 0 in old.shape:
            return None
        if not old.buffer.may_alias and _place(old) != _place(new):
            return Difference(subject, _place(old), _place(new))
        if new.buffer.is_freed:
            return Difference(subject, "live memory", "freed memory")
        if _place(old) == _place(new) and old.buffer.initial == new.buffer.initial:
            same = self._cells(old.buffer, new.buffer) is None
            if same or old.buffer.name:
                return None if same else self._memory(old.buffer.name, old, new, f", at {subject}")
        return self._contents(subject, old, new, type)

    def _contents(self, subject: str, old: MemRef, new: MemRef, type: Type) -> Difference | None:
        if old.buffer.initial is uninitialized and not old.buffer.written:
            return None
        if math.prod(old.shape) > _MAX_READ:
            raise OutOfSteps("the memory is too large to compare")
        return self.values(subject, old.read(), new.read(), type)

    def _cells(self, old: Buffer, new: Buffer) -> int | None:
        """The first address that was written and differs."""
        for address in sorted(old.written.keys() | new.written.keys()):
            if not self._allows(old.peek(address), new.peek(address), old.cell):
                return address
        return None

    def _memory(self, name: str, old: MemRef | None, new: MemRef | None, when: str = "") -> Difference | None:
        """A global that one of the runs never asked for is as it was at the start."""
        old, new = old or _untouched(new), new or _untouched(old)
        subject = f"the memory of {name}{when}"
        if old.buffer.is_freed:
            return None
        if new.buffer.is_freed:
            return Difference(subject, "live", "freed")
        address = self._cells(old.buffer, new.buffer)
        if address is None:
            return None
        before, after = show(old, old.element), show(new, new.element)
        if math.prod(old.shape) <= MAX_SHOWN and before != after:
            return Difference(subject, before, after)
        cell = old.buffer.cell
        return self.values(
            f"{subject} at offset {address}", old.buffer.peek(address), new.buffer.peek(address), cell
        )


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
