"""The `{-# #-}` section at the end of a file, which holds large constants as text."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Any

from minimlir.ir.errors import IRError
from minimlir.ir.locations import Location
from minimlir.ir.strings import bare_or_quoted

_SECTIONS = ("dialect_resources", "external_resources")


def add_resources(resources: dict[str, Any], sections: dict[str, Any], location: Location) -> None:
    for section, owners in sections.items():
        if section not in _SECTIONS or not isinstance(owners, dict):
            raise IRError(f"expected a group called {' or '.join(_SECTIONS)}, found '{section}'", location)
        for owner, entries in owners.items():
            if not isinstance(entries, dict) or not all(isinstance(text, str) for text in entries.values()):
                raise IRError(f"expected '{owner}' to be a group of strings", location)
            if (section, owner) == (_SECTIONS[0], "builtin"):
                entries = {key: _blob(key, text, location) for key, text in entries.items()}
            resources.setdefault(section, {}).setdefault(owner, {}).update(entries)


def _blob(key: str, text: str, location: Location) -> str:
    """The first four bytes are the alignment."""
    if not re.fullmatch(r'"0x[0-9a-fA-F]{8,}+"', text) or len(text) % 2:
        raise IRError(
            f"expected the resource '{key}' to be a hexadecimal string of 4 bytes or more", location
        )
    return f'"0x{text[3:].upper()}'


def resources_text(resources: Mapping[str, Any], used: Iterable[str]) -> str:
    """Of the builtin blobs, only those that are `used` are written."""
    dialects = dict(resources.get(_SECTIONS[0], {}))
    blobs = dialects.pop("builtin", {})
    dialects = {"builtin": {key: blobs[key] for key in used if key in blobs}} | dialects
    body = _group({_SECTIONS[0]: dialects, _SECTIONS[1]: resources.get(_SECTIONS[1], {})}, "  ")
    return f"\n{{-#\n{body}\n#-}}\n" if body else ""


def _group(entries: Mapping[str, Any], indent: str) -> str:
    lines = []
    for key, value in entries.items():
        if isinstance(value, str):
            lines.append(f"{indent}{bare_or_quoted(key)}: {value}")
        elif inner := _group(value, f"{indent}  "):
            lines.append(f"{indent}{bare_or_quoted(key)}: {{\n{inner}\n{indent}}}")
    return ",\n".join(lines)
