"""The `{-# #-}` section at the end of a file, which holds large constants."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from minimlir.ir.errors import IRError
from minimlir.ir.locations import Location
from minimlir.ir.strings import bare_or_quoted

DIALECT_RESOURCES, EXTERNAL_RESOURCES = _SECTIONS = ("dialect_resources", "external_resources")

_ALIGNMENT_BYTES = 4
_CHUNK = 1 << 20


class Blob:
    """The bytes of a resource. Those from bytecode are a view of the file's, so they exist only once."""

    def __init__(self, alignment: int, data: memoryview) -> None:
        self.alignment = alignment
        self.data = data

    @staticmethod
    def parse(text: str) -> Blob | None:
        """The text is a string of hexadecimal digits, whose first four bytes are the alignment."""
        if not re.fullmatch(r'"0x[0-9a-fA-F]{8,}+"', text) or len(text) % 2:
            return None
        data = memoryview(bytes.fromhex(text[3:-1]))
        return Blob(int.from_bytes(data[:_ALIGNMENT_BYTES], "little"), data[_ALIGNMENT_BYTES:])

    def chunks(self) -> Iterator[str]:
        """The text, in parts that need little memory."""
        yield '"0x' + self.alignment.to_bytes(_ALIGNMENT_BYTES, "little").hex().upper()
        for start in range(0, len(self.data), _CHUNK):
            yield self.data[start : start + _CHUNK].hex().upper()
        yield '"'

    def __str__(self) -> str:
        return "".join(self.chunks())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Blob) and (self.alignment, self.data) == (other.alignment, other.data)


Text = str | Blob
"""A part of a file's text. A blob is spelled out only as it is written."""


def add_resources(resources: dict[str, Any], sections: dict[str, Any], location: Location) -> None:
    for section, owners in sections.items():
        if section not in _SECTIONS or not isinstance(owners, dict):
            raise IRError(f"expected a group called {' or '.join(_SECTIONS)}, found '{section}'", location)
        for owner, entries in owners.items():
            if not isinstance(entries, dict) or not all(isinstance(text, str) for text in entries.values()):
                raise IRError(f"expected '{owner}' to be a group of strings", location)
            if (section, owner) == (DIALECT_RESOURCES, "builtin"):
                entries = {key: _blob(key, text, location) for key, text in entries.items()}
            resources.setdefault(section, {}).setdefault(owner, {}).update(entries)


def _blob(key: str, text: str, location: Location) -> Blob:
    blob = Blob.parse(text)
    if blob is None:
        raise IRError(
            f"expected the resource '{key}' to be a hexadecimal string of 4 bytes or more", location
        )
    return blob


def resources_text(resources: Mapping[str, Any], used: Iterable[str], longest: int | None) -> list[Text]:
    """Of the builtin blobs, only those that are `used` are written. Longer entries than `longest` are not."""
    dialects = dict(resources.get(DIALECT_RESOURCES, {}))
    blobs = dialects.pop("builtin", {})
    dialects = {"builtin": {key: blobs[key] for key in used if key in blobs}} | dialects
    sections = {DIALECT_RESOURCES: dialects, EXTERNAL_RESOURCES: resources.get(EXTERNAL_RESOURCES, {})}
    if not _group(sections, "", None):
        return []
    return ["\n{-#\n", *_group(sections, "  ", longest), "\n#-}\n"]


def _group(entries: Mapping[str, Any], indent: str, longest: int | None) -> list[Text]:
    pieces: list[Text] = []
    for key, value in entries.items():
        start = f"{indent}{bare_or_quoted(key)}: "
        if isinstance(value, Text):
            if longest is None or _length(value) <= longest:
                pieces += [",\n", start, value]
        elif inner := _group(value, f"{indent}  ", longest):
            pieces += [",\n", start, "{\n", *inner, f"\n{indent}}}"]
    return pieces[1:]


def _length(text: Text) -> int:
    return len(text) if isinstance(text, str) else len('"0x"') + 2 * (_ALIGNMENT_BYTES + len(text.data))
