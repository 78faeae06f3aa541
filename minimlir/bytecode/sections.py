"""The header of a bytecode file, and the tables that its ops refer to."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from minimlir.bytecode import encoding
from minimlir.bytecode.encoding import Cursor, ResourceKind, Section, decoded
from minimlir.ir.errors import IRError
from minimlir.ir.strings import quoted
from minimlir.syntax.resources import DIALECT_RESOURCES, EXTERNAL_RESOURCES, Blob

_REQUIRED = (Section.STRING, Section.DIALECT, Section.ATTRIBUTE, Section.ATTRIBUTE_OFFSET, Section.IR)


class Entry(NamedTuple):
    """An attribute or a type that has not been decoded."""

    dialect: str
    is_text: bool
    start: int
    end: int


class Sections:
    def __init__(self, data: bytes) -> None:
        self.data = data
        file = Cursor(data, len(encoding.MAGIC), len(data))
        self.version = file.varint()
        self.producer = file.text()
        if self.version > encoding.VERSION:
            raise IRError(
                f"this is version {self.version} of MLIR's bytecode, written by {quoted(self.producer[:60])}"
                f"; the versions up to {encoding.VERSION} can be read"
            )
        found = _split(file)
        empty = Cursor(b"\1", 0, 1)  # A count of zero.
        self.strings = _strings(found[Section.STRING])
        self.dialects = list(found[Section.DIALECT].items(self._dialect))
        self.op_names = self._op_names(found[Section.DIALECT])
        self.attributes, self.types = self._entries(found[Section.ATTRIBUTE_OFFSET], found[Section.ATTRIBUTE])
        self.properties = list(found.get(Section.PROPERTY, empty.copy()).items(_sized))
        self.resources: dict[str, Any] = {}
        self.resource_keys: list[str] = []
        # Many resources may name one long string.
        self._quoted: dict[int, str] = {}
        if (Section.RESOURCE in found) != (Section.RESOURCE_OFFSET in found):
            raise file.damage("it has only one of the two sections for resources")
        self._read_resources(found.get(Section.RESOURCE_OFFSET, empty), found.get(Section.RESOURCE, empty))
        self.ir = found[Section.IR]

    @property
    def release(self) -> int | None:
        """The major version of the MLIR that wrote the file, if it says."""
        match = re.match(r"MLIR([0-9]{1,3})\.", self.producer)
        return None if match is None else int(match[1])

    def string(self, cursor: Cursor) -> str:
        return cursor.entry(self.strings, cursor.varint(), "string")

    def _flagged_string(self, cursor: Cursor, since: int) -> tuple[str, bool]:
        index, flag = cursor.flagged() if self.version >= since else (cursor.varint(), False)
        return cursor.entry(self.strings, index, "string"), flag

    def _dialect(self, cursor: Cursor) -> str:
        name, has_version = self._flagged_string(cursor, encoding.DIALECT_VERSIONS)
        if has_version:  # Only the dialect knows what it says.
            cursor.nested_section(Section.DIALECT_VERSION)
        return name

    def _grouped(self, cursor: Cursor) -> Iterator[str]:
        """The dialect of each item in the rest of a section; the caller reads the item."""
        while cursor.remaining:
            dialect = cursor.entry(self.dialects, cursor.varint(), "dialect")
            for _ in range(cursor.bounded(cursor.varint())):
                yield dialect

    def _op_names(self, cursor: Cursor) -> list[tuple[str, str, bool]]:
        """The dialect, the rest of the name, and whether the writer knew the op."""
        if self.version >= encoding.OPTIONAL_ARGUMENT_LOCATIONS:
            cursor.varint()  # Their number.
        return [(each, *self._flagged_string(cursor, encoding.PROPERTIES)) for each in self._grouped(cursor)]

    def _entries(self, offsets: Cursor, data: Cursor) -> tuple[list[Entry], list[Entry]]:
        attributes, types = offsets.varint(), offsets.varint()
        entries = []
        for dialect in self._grouped(offsets):
            size, is_encoded = offsets.flagged()
            part = data.part(size)
            entries.append(Entry(dialect, not is_encoded, part.at, part.end))
        if len(entries) != attributes + types:
            raise offsets.damage(f"expected {attributes + types} attributes and types, found {len(entries)}")
        return entries[:attributes], entries[attributes:]

    def _read_resources(self, offsets: Cursor, data: Cursor) -> None:
        for _ in range(offsets.bounded(offsets.varint())):
            self._read_group(EXTERNAL_RESOURCES, self.string(offsets), offsets, data)
        while offsets.remaining:
            dialect = offsets.entry(self.dialects, offsets.varint(), "dialect")
            self.resource_keys += self._read_group(DIALECT_RESOURCES, dialect, offsets, data)

    def _read_group(self, section: str, owner: str, offsets: Cursor, data: Cursor) -> list[str]:
        """The keys. An entry without data only declares its key."""
        keys = []
        for _ in range(offsets.bounded(offsets.varint())):
            key, content, kind = self.string(offsets), data.part(offsets.varint()), offsets.byte()
            keys.append(key)
            if not content.remaining:
                continue
            if (section, owner) == (DIALECT_RESOURCES, "builtin") and kind != ResourceKind.BLOB:
                raise content.damage(f"expected the resource {quoted(key)} to be a blob")
            self.resources.setdefault(section, {}).setdefault(owner, {})[key] = self._resource(kind, content)
        return keys

    def _resource(self, kind: int, cursor: Cursor) -> Blob | str:
        if kind == ResourceKind.BOOL:
            return "true" if cursor.byte() else "false"
        if kind == ResourceKind.STRING:
            index = cursor.varint()
            if index not in self._quoted:
                self._quoted[index] = quoted(cursor.entry(self.strings, index, "string"))
            return self._quoted[index]
        if kind != ResourceKind.BLOB:
            raise cursor.damage(f"there is no kind of resource {kind}")
        alignment, size = cursor.varint(), cursor.varint()
        cursor.align(alignment)
        return Blob(alignment, cursor.view(size))


def _split(file: Cursor) -> dict[Section, Cursor]:
    found: dict[Section, Cursor] = {}
    while file.remaining:
        kind, content = file.section()
        if found.setdefault(kind, content) is not content:
            raise content.damage(f"{kind.title} occurs twice")
    for kind in _REQUIRED:
        if kind not in found:
            raise file.damage(f"{kind.title} is missing")
    return found


def _strings(cursor: Cursor) -> list[str]:
    """The sizes come first, in reverse. Each counts a closing zero byte."""
    strings = [decoded(cursor.view(size)[:-1]) for size in reversed(cursor.items(Cursor.varint))]
    cursor.finish("the strings")
    return strings


def _sized(cursor: Cursor) -> Cursor:
    return cursor.part(cursor.varint())
