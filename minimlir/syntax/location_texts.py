"""Locations, which differ from op to op, read apart from the lines that they stand in."""

from __future__ import annotations

import re
from typing import Final

from minimlir.ir.locations import FileLocation, Location, place_in_file
from minimlir.regexes import regex
from minimlir.syntax.definitions import Definitions
from minimlir.syntax.lines import IN_FILE, LOCATION, TRIVIA

_DEFINITION: Final = regex(rf"(#[A-Za-z_]\w*+) = ({LOCATION}){TRIVIA}", re.ASCII).match
_IN_FILE: Final = regex(f"loc{IN_FILE}").match


class LocationTexts:
    """The most common form, `loc("file":1:2)` or an alias of it, is read without the tables."""

    def __init__(self, definitions: Definitions) -> None:
        self.definitions = definitions
        self.aliases: dict[str, object] = definitions.aliases
        self.lexer = definitions.machine.lexer
        self.known: dict[str, Location] = {}
        self.files: dict[str, str] = {}

    def read_all(self, texts: list[str], offset: int) -> list[Location] | None:
        """Those of the line at `offset`. `None` if one does not end where it seemed to."""
        locations: list[Location] = []
        for text in texts:
            location = self._read(text, offset)
            if location is None:
                return None
            locations.append(location)
        return locations

    def read_definitions(self, offset: int) -> int:
        """Reads aliases of locations for as long as they follow each other, and returns where they end."""
        while True:
            match = _DEFINITION(self.lexer.text, offset)
            if match is None:
                return offset
            name: str = match[1]
            location = None if name in self.aliases else self._read(match[2], offset)
            if location is None:
                return offset
            if isinstance(location, FileLocation):
                self.aliases[name] = location
            else:
                self.definitions.machine.act("alias_definition", [name, location], offset)
            offset = match.end()

    def _read(self, text: str, offset: int) -> Location | None:
        location = self.known.get(text)
        if location is not None:
            return location
        if text[4] == "#":
            name = text[4:-1]
            defined = self.aliases.get(name)
            if isinstance(defined, Location):
                return defined
            ahead = self.definitions.offset_of(name) if defined is None and name[1:].isalnum() else -1
            match = None if ahead < 0 else _IN_FILE(self.lexer.text, ahead)
        else:
            match = _IN_FILE(text)
        if match is not None:
            spelled: str = match[0]
            return self.known.get(spelled) or self._in_file(spelled)
        start = self.lexer.text.index(text, offset)
        self.lexer.seek(start)
        read: Location = self.definitions.machine.read("location")
        if self.lexer.previous_end != start + len(text):
            return None
        self.known[text] = read
        return read

    def _in_file(self, text: str) -> Location:
        start, line, column = text[:-1].rsplit(":", 2)
        if start not in self.files:
            self.files[start] = start[5:-1]
        location = self.known[text] = place_in_file(self.files[start], int(line), int(column))
        return location
