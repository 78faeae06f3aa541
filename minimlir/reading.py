"""From text to a verified module."""

from __future__ import annotations

import re
from collections.abc import Iterator

from minimlir.analysis.verifier import verify_as_read
from minimlir.ir.errors import IRError
from minimlir.ir.graph import Operation
from minimlir.ir.locations import Source
from minimlir.syntax.parser import parse

SPLIT_MARKER = "// -----"


def split(text: str, file: str, marker: str | None) -> Iterator[Source]:
    line = 1
    for part in [text] if marker is None else re.split(f"{re.escape(marker)}(?!-)", text):
        yield Source(part, file, line)
        line += part.count("\n")


def read_module(
    source: Source, allow_unregistered: bool = True, keep_unknown_ops: bool = False
) -> tuple[Operation, list[IRError]]:
    """The module, and the warnings about its text. Valid MLIR 22 never meets `minimlir.compat` unasked."""
    if keep_unknown_ops:
        from minimlir.compat import read_keeping_unknown_ops

        return read_keeping_unknown_ops(source)
    try:
        module = parse(source.text, source.file, allow_unregistered, source.first_line)
        verify_as_read(module, source)
        return module, []
    except IRError as error:
        refusal = error
    from minimlir.compat import read_older

    return read_older(source, allow_unregistered, refusal)
