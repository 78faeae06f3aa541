"""Where an op came from."""

from __future__ import annotations

import re
from bisect import bisect_right
from functools import lru_cache
from typing import ClassVar

from minimlir.ir.caching import cached_property
from minimlir.ir.interned import Attribute, Show, Spelled, creating, remember
from minimlir.ir.strings import quoted
from minimlir.regexes import regex

_RESULTS = regex(r"%[^=]*=\s*").match
_quoted_file = lru_cache(maxsize=256)(quoted)


class Location(Attribute):
    alias: ClassVar[str] = "loc"

    def spell(self, show: Show) -> str:
        def nested(part: Spelled) -> str:
            text = show(part)
            return text[4:-1] if isinstance(part, Location) and text.startswith("loc(") else text

        return f"loc({self.spell_inside(nested)})"

    def spell_inside(self, show: Show) -> str:
        raise NotImplementedError

    @property
    def position(self) -> FileLocation | None:
        """The first place in a file that this location mentions."""
        return None

    def prefix(self) -> str:
        """How a diagnostic at this location starts."""
        at = self.position
        return f"{at.file}:{at.line}:{at.column}: " if at else "<unknown>:0: "


class UnknownLocation(Location):
    def spell_inside(self, show: Show) -> str:
        return "unknown"


class FileLocation(Location):
    file: str
    line: int
    column: int
    end: tuple[int, int] | None = None

    def spell(self, show: Show) -> str:
        if self.end is None or self.end == (self.line, self.column):
            return f"loc({_quoted_file(self.file)}:{self.line}:{self.column})"
        end = f"{'' if self.end[0] == self.line else self.end[0]}:{self.end[1]}"
        return f"loc({_quoted_file(self.file)}:{self.line}:{self.column} to {end})"

    def spell_inside(self, show: Show) -> str:
        return self.spell(show)[4:-1]

    @property
    def position(self) -> FileLocation:
        return self


def place_in_file(file: str, line: int, column: int) -> FileLocation:
    """`FileLocation(file, line, column)`, for where each op has a new one."""
    key, table = (file, line, column, None), FileLocation._table
    with creating:
        if key in table:
            return FileLocation(*key)
        place = object.__new__(FileLocation)
        place.file, place.line, place.column = file, line, column
        remember(table, key, place)
        return place


class NamedLocation(Location):
    name: str
    child: Location

    def spell_inside(self, show: Show) -> str:
        return quoted(self.name) + ("" if self.child is UNKNOWN_LOCATION else f"({show(self.child)})")

    @property
    def position(self) -> FileLocation | None:
        return self.child.position


class CallSiteLocation(Location):
    callee: Location
    caller: Location

    def spell_inside(self, show: Show) -> str:
        return f"callsite({show(self.callee)} at {show(self.caller)})"

    @property
    def position(self) -> FileLocation | None:
        return self.callee.position or self.caller.position


class FusedLocation(Location):
    parts: tuple[Location, ...]
    metadata: Attribute | None = None

    def spell_inside(self, show: Show) -> str:
        metadata = "" if self.metadata is None else f"<{show(self.metadata)}>"
        return f"fused{metadata}[{', '.join(map(show, self.parts))}]"

    @property
    def position(self) -> FileLocation | None:
        return next((at for part in self.parts if (at := part.position)), None)


UNKNOWN_LOCATION = UnknownLocation()


def fuse(locations: tuple[Location, ...], metadata: Attribute | None = None) -> Location:
    """One location for all of these, flattened and without repeats."""
    parts: dict[Location, None] = {}
    for location in locations:
        if isinstance(location, FusedLocation) and location.metadata is metadata:
            parts |= dict.fromkeys(location.parts)
        elif location is not UNKNOWN_LOCATION:
            parts[location] = None
    if metadata is None and len(parts) <= 1:
        return next(iter(parts), UNKNOWN_LOCATION)
    return FusedLocation(tuple(parts) or (UNKNOWN_LOCATION,), metadata)


class Source:
    """A text being read. Ops keep an offset into it; lines and columns are counted only on demand."""

    def __init__(self, text: str, file: str, first_line: int = 1) -> None:
        self.text = text
        self.file = file
        self.first_line = first_line

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *map(re.Match.end, re.finditer("\n", self.text))]

    def location(self, offset: int) -> FileLocation:
        line = bisect_right(self._line_starts, offset) - 1
        return place_in_file(self.file, line + self.first_line, offset - self._line_starts[line] + 1)

    def line(self, number: int) -> str:
        """The text of a line; empty if there is no such line."""
        index = number - self.first_line
        starts = self._line_starts[index : index + 2] if index >= 0 else []
        return self.text[starts[0] : starts[1] if starts[1:] else None].rstrip("\r\n") if starts else ""

    def op_location(self, offset: int) -> FileLocation:
        """An op is located at its name, past the results that it defines."""
        results = _RESULTS(self.text, offset)
        return self.location(results.end() if results else offset)

    def value_location(self, offset: int, name: str) -> FileLocation:
        """The first mention of a value from `offset` on."""
        text, goes_on = self.text, re.compile(r"[\w$.-]").match
        mention = text.find(name, offset)
        while mention >= 0 and goes_on(text, mention + len(name)):
            mention = text.find(name, mention + 1)
        return self.location(max(mention, offset))
