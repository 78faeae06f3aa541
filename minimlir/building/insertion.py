"""Where new ops go, and which location they get."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Self

from minimlir.dialects.builtin import Module
from minimlir.ir import Block, Location, Operation
from minimlir.ir.insertion import pop_inserter, push_inserter
from minimlir.ir.locations import FileLocation, NamedLocation

_location: ContextVar[Location | None] = ContextVar("location", default=None)


class InsertionPoint:
    """The end of a block or of a module's body, or the place before any other op."""

    def __init__(self, place: Block | Operation) -> None:
        place = place.body.entry if isinstance(place, Module) else place
        self.before = None if isinstance(place, Block) else place
        self.block = place if isinstance(place, Block) else _block_of(place)

    @classmethod
    def at_start(cls, block: Block) -> Self:
        point = cls(block)
        point.before = block.first_op
        return point

    @classmethod
    def after(cls, op: Operation) -> Self:
        point = cls(_block_of(op))
        point.before = op.next_op
        return point

    def _insert(self, op: Operation) -> None:
        op.location = current_location()
        self.block.insert(op, self.before)

    def __enter__(self) -> Self:
        push_inserter(self._insert)
        return self

    def __exit__(self, *_: object) -> None:
        pop_inserter()


@contextmanager
def located(place: Location | str, line: int | None = None, column: int = 1) -> Iterator[None]:
    """New ops get this location: a `Location`, a file with a line, or a name."""
    if isinstance(place, str):
        place = (
            NamedLocation(place, current_location()) if line is None else FileLocation(place, line, column)
        )
    outer = _location.set(place)
    try:
        yield
    finally:
        _location.reset(outer)


def current_location() -> Location:
    """Unless one is given, it is the user's line of Python, so that the verifier's errors point there."""
    if (given := _location.get()) is not None:
        return given
    frame = sys._getframe()
    while frame.f_back and frame.f_globals.get("__name__", "").startswith(("minimlir.", "contextlib")):
        frame = frame.f_back
    return FileLocation(frame.f_code.co_filename, frame.f_lineno, 1)


def _block_of(op: Operation) -> Block:
    if op.parent_block is None:
        raise ValueError(f"'{op.name}' is in no block, so nothing can be inserted beside it")
    return op.parent_block
