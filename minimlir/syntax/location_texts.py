"""Locations, which differ from op to op, read apart from the lines that they stand in."""

from __future__ import annotations

import re
from typing import Final

from minimlir.ir.locations import FileLocation, Location
from minimlir.syntax.definitions import Definitions
from minimlir.syntax.lines import LOCATION, TRIVIA

_IN_FILE: Final = r'loc\("[^"\\\n]*+":[0-9]{1,18}+:[0-9]{1,18}+\)'


class LocationTexts:
    """The most common form, `loc("file":1:2)` or an alias of it, is read without the tables."""

    def __init__(self, definitions: Definitions) -> None:
        self.definitions = definitions
        self.aliases: dict[str, object] = definitions.aliases
        self.lexer = definitions.machine.lexer
        # These are compiled only for a file that has locations.
        self.match_definition = re.compile(rf"(#[A-Za-z_]\w*+) = ({LOCATION}){TRIVIA}", re.ASCII).match
        self.is_in_file = re.compile(_IN_FILE).fullmatch
        self.known: dict[str, Location] = {}
        self.files: dict[str, str] = {}
        # The text of each alias in that form, as most are used before they are defined.
        self.ahead: dict[str, str] = dict(re.findall(rf"\n(#\w++) = ({_IN_FILE})", self.lexer.text, re.ASCII))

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
            match = self.match_definition(self.lexer.text, offset)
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
            if defined is None and name in self.ahead:
                return self._read(self.ahead[name], offset)
        if self.is_in_file(text) is not None:
            file, line, column = text[5:-1].rsplit(":", 2)
            file = file[:-1]
            location = FileLocation(self.files.setdefault(file, file), int(line), int(column), None)
        else:
            start = self.lexer.text.index(text, offset)
            self.lexer.seek(start)
            location = self.definitions.machine.read("location")
            if self.lexer.previous_end != start + len(text):
                return None
        assert location is not None
        self.known[text] = location
        return location
