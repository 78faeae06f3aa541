"""Reading input and writing output. The path `-` is the standard stream."""

from __future__ import annotations

import os
import sys

from minimlir.ir.errors import IRError
from minimlir.ir.locations import FileLocation


def display_name(path: str) -> str:
    return "<stdin>" if path == "-" else path


def read_text(path: str) -> str:
    """With `\\n` for every kind of line end."""
    text = read_as_saved(path)
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def read_as_saved(path: str) -> str:
    with open(0 if path == "-" else path, "rb", closefd=path != "-") as file:
        data = file.read()
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise _not_text(error.object, error.start, path) from None
    if "\0" in text[:2]:
        raise _not_text(data, 0, path)
    return text


def _not_text(data: bytes, offset: int, path: str) -> IRError:
    if data.startswith(b"ML\xefR"):
        cause, offset = "this is MLIR bytecode, not text; mlir-opt prints it as text", 0
    elif data.startswith((b"\xff\xfe", b"\xfe\xff")) or data[:2].count(0) == 1:
        cause, offset = "this is UTF-16 or UTF-32; save it as UTF-8", 0
    else:
        cause = f"the input is not UTF-8 text: it has the byte 0x{data[offset]:02X} here"
    line, column = data.count(b"\n", 0, offset) + 1, offset - data.rfind(b"\n", 0, offset)
    return IRError(cause, FileLocation(display_name(path), line, column))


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
