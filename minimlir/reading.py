"""From text or bytecode to a verified module."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator

from minimlir.analysis.verifier import Verifier, verify_as_read
from minimlir.files import decode, display_name, read_bytes
from minimlir.ir.errors import IRError
from minimlir.ir.graph import Operation
from minimlir.ir.locations import Source
from minimlir.ir.registry import from_plugins
from minimlir.ir.traits import CustomSyntaxAsText
from minimlir.syntax.parser import parse

SPLIT_MARKER = "// -----"


class Bytecode(Source):
    """An input that has bytes in the place of text, and so no lines to show or to split."""

    def __init__(self, data: bytes, file: str) -> None:
        super().__init__("", file)
        self.data = data


def is_bytecode(data: bytes) -> bool:
    return data.startswith(b"ML\xefR")


def read_source(path: str) -> Source:
    data, file = read_bytes(path), display_name(path)
    return Bytecode(data, file) if is_bytecode(data) else Source(decode(data, path), file)


def split(source: Source, marker: str | None) -> Iterator[Source]:
    if marker is None or isinstance(source, Bytecode):
        yield source
        return
    line = source.first_line
    for part in re.split(f"{re.escape(marker)}(?!-)", source.text):
        yield Source(part, source.file, line)
        line += part.count("\n")


def read_module(
    source: Source,
    allow_unregistered: bool = True,
    keep_unknown_ops: bool = False,
    implicit_module: bool = True,
    assume_pure: Collection[str] = (),
    verifier: Verifier | None = None,
) -> tuple[Operation, list[IRError]]:
    """The module, and the warnings about its text. Valid MLIR 22 never meets `minimlir.compat` unasked.

    Without `implicit_module` the input must be one op, of any kind, and that op is the result.
    """
    keep_unknown_ops = keep_unknown_ops or bool(assume_pure)
    if isinstance(source, Bytecode):
        return _read_bytecode(source, allow_unregistered or keep_unknown_ops, implicit_module, assume_pure)
    if keep_unknown_ops:
        from minimlir.compat import read_keeping_unknown_ops

        return read_keeping_unknown_ops(source, implicit_module, assume_pure)
    try:
        module = parse(source.text, source.file, allow_unregistered, source.first_line, implicit_module)
        verify_as_read(module, source, verifier)
        return module, []
    except IRError as error:
        refusal = error
    from minimlir.compat import read_declared_text, read_older

    if any(CustomSyntaxAsText in op.op_traits for op in from_plugins("op")):
        return read_declared_text(source, allow_unregistered, implicit_module)
    return read_older(source, allow_unregistered, implicit_module, refusal)


def _read_bytecode(
    source: Bytecode, allow_unregistered: bool, implicit_module: bool, pure: Collection[str]
) -> tuple[Operation, list[IRError]]:
    from minimlir.compat.bytecode import read_bytecode
    from minimlir.compat.opaque.traits import assume_pure

    module, warnings = read_bytecode(source.data, source.file, allow_unregistered, implicit_module)
    if pure:
        assume_pure(module, pure, ())
    return module, warnings
