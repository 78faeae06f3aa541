"""What `llvm-tblgen --dump-json` prints."""

from __future__ import annotations

import json
import os
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from typing import Any

from minimlir.files import display_name, read_text
from minimlir.ir import IRError
from minimlir.ir.locations import FileLocation

_PROGRAMS = ("llvm-tblgen-22", "llvm-tblgen")


class Untranslatable(Exception):
    """Says which part of a declaration is C++, or has no counterpart here."""


class Record:
    def __init__(self, records: Records, name: str) -> None:
        self.records, self.name = records, name
        self.fields: dict[str, Any] = records.data[name]

    def is_a(self, *classes: str) -> bool:
        return any(each in self.fields["!superclasses"] for each in classes)

    @property
    def is_anonymous(self) -> bool:
        return bool(self.fields["!anonymous"])

    def text(self, field: str) -> str:
        """Empty if the field is unset, or the record has none."""
        value = self.fields.get(field)
        return value.strip() if isinstance(value, str) else ""

    def flag(self, field: str) -> bool:
        return bool(self.fields.get(field))

    def __getitem__(self, field: str) -> Any:
        """A record in the place of each reference, and for a dag its pairs of value and name."""
        return self._resolved(self.fields.get(field))

    def _resolved(self, value: Any) -> Any:
        if isinstance(value, list):
            return [self._resolved(each) for each in value]
        if isinstance(value, dict) and value.get("kind") == "def":
            return Record(self.records, value["def"])
        if isinstance(value, dict) and value.get("kind") == "dag":
            return [(self._resolved(each), name or "") for each, name in value["args"]]
        return value


class Records:
    """Those of one file."""

    def __init__(self, file: str, data: dict[str, Any]) -> None:
        self.file, self.data = file, data

    def all(self, kind: str) -> list[Record]:
        return [Record(self, name) for name in self.data["!instanceof"].get(kind, ())]


def traits_of(record: Record) -> Iterator[Record]:
    """With the members of each list of traits, and the interfaces that each interface builds on."""
    for trait in [*(record["traits"] or ()), *(record["baseInterfaces"] or ())]:
        yield trait
        yield from traits_of(trait)


def last_name(cpp: str) -> str:
    """`Type` of `::mlir::Type`."""
    return cpp.strip().rpartition("::")[2]


def read_records(path: str, includes: Sequence[str] = (), tblgen: str | None = None) -> Records:
    """A `.td` file goes through `tblgen` first."""
    file = display_name(path)
    text = _dump(path, includes, tblgen) if path.endswith(".td") else read_text(path)
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        cause = f"expected a .td file, or the JSON of llvm-tblgen --dump-json: {error.msg}"
        raise IRError(cause, FileLocation(file, error.lineno, error.colno)) from None
    if not isinstance(data, dict) or not isinstance(data.get("!instanceof"), dict):
        raise IRError("this JSON is not what llvm-tblgen --dump-json prints", FileLocation(file, 1, 1))
    return Records(file, data)


def _dump(path: str, includes: Sequence[str], tblgen: str | None) -> str:
    read_text(path)  # A missing file gets the error that it gets everywhere.
    program = next(filter(None, map(shutil.which, [tblgen] if tblgen else _PROGRAMS)), None)
    if program is None:
        raise IRError(
            f"reading '{path}' needs {tblgen or _PROGRAMS[-1]}, which was not found;"
            " name it with --tblgen, or pass the JSON that its --dump-json prints"
        )
    folders = [f"-I{folder}" for folder in [*includes, os.path.dirname(path) or "."]]
    command = [program, "--dump-json", *folders, os.path.join(".", path)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        notes = [(None, line) for line in done.stderr.splitlines() if "error" in line][:3]
        raise IRError(f"{os.path.basename(program)} refused '{path}'", notes=notes)
    return done.stdout
