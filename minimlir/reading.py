"""From text to a verified module."""

from __future__ import annotations

from minimlir.analysis.verifier import verify
from minimlir.ir.errors import IRError
from minimlir.ir.graph import Operation
from minimlir.ir.locations import Source
from minimlir.syntax.parser import parse


def read_module(
    source: Source, allow_unregistered: bool = True, keep_unknown_ops: bool = False
) -> tuple[Operation, list[IRError]]:
    """The module, and the warnings about its text."""
    module = parse(source.text, source.file, allow_unregistered, source.first_line)
    verify(module)
    return module, []
