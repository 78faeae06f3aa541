"""Reading input and writing output. The path `-` is the standard stream."""

from __future__ import annotations

import os
import sys

from minimlir.ir.errors import IRError
from minimlir.ir.locations import FileLocation


def display_name(path: str) -> str:
    return "<stdin>" if path == "-" else path


def read_text(path: str) -> str:
    with open(0 if path == "-" else path, "rb", closefd=path != "-") as file:
        data = file.read()
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line, column = data.count(b"\n", 0, error.start) + 1, error.start - data.rfind(b"\n", 0, error.start)
        cause = (
            "this is MLIR bytecode, not text"
            if data.startswith(b"ML\xefR")
            else "the input is not UTF-8 text"
        )
        raise IRError(cause, FileLocation(display_name(path), line, column)) from None


def write_text(path: str, text: str) -> None:
    """A file is replaced as a whole, or not at all."""
    data = text.encode("utf-8", "surrogateescape")
    if path == "-":
        sys.stdout.buffer.write(data)
    elif os.path.exists(path) and not os.path.isfile(path):
        with open(path, "wb") as device:
            device.write(data)
    else:
        _replace(os.path.realpath(path), data, path)


def _replace(target: str, data: bytes, path: str) -> None:
    draft = f"{target}.{os.getpid()}.tmp"
    try:
        with open(draft, "wb") as file:
            file.write(data)
        if os.path.exists(target):
            os.chmod(draft, os.stat(target).st_mode)
        os.replace(draft, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, path) from None
    finally:
        if os.path.exists(draft):
            os.remove(draft)
