"""Showing an error with its line and a caret."""

from __future__ import annotations

import sys

from minimlir.cli.terminal import write
from minimlir.ir.errors import IRError, printable
from minimlir.ir.locations import Location, Source

_STYLES = {"error": "bold red", "warning": "bold magenta", "remark": "bold blue", "note": "bold cyan"}
_WIDEST = 240


def report(error: IRError, source: Source | None = None, severity: str = "error", notes: bool = True) -> None:
    show(severity, error.message, error.location, source)
    for location, note in error.notes if notes else ():
        show("note", note, location, source)


def show(severity: str, message: str, location: Location | None = None, source: Source | None = None) -> None:
    parts = [
        (location.prefix() if location else "", "bold"),
        (f"{severity}: ", _STYLES[severity]),
        (message, "bold"),
    ]
    at = location.position if location else None
    if at is not None and source is not None and at.file == source.file and (line := source.line(at.line)):
        skipped = max(0, at.column - _WIDEST * 3 // 4)
        line = line[skipped : skipped + _WIDEST]
        before = printable(line[: at.column - 1 - skipped])
        margin = "".join([character if character == "\t" else " " for character in before])
        parts += [(f"\n{line}\n", ""), (f"{margin}^", "bold green")]
    write(parts, sys.stderr)
