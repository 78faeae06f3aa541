"""Reading input and writing output. The path `-` is the standard stream."""

from __future__ import annotations

import errno
import os
import sys
from collections.abc import Iterable, Iterator

from minimlir.ir.errors import IRError
from minimlir.ir.locations import FileLocation

Buffer = bytes | bytearray | memoryview


def display_name(path: str) -> str:
    return "<stdin>" if path == "-" else path


def read_bytes(path: str) -> bytes:
    with open(0 if path == "-" else path, "rb", closefd=path != "-") as file:
        return file.read()


def read_text(path: str) -> str:
    return decode(read_bytes(path), path)


def decode(data: bytes, path: str) -> str:
    """With `\\n` for every kind of line end."""
    text = decode_as_saved(data, path)
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def decode_as_saved(data: bytes, path: str) -> str:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise _not_text(error.object, error.start, path) from None
    if "\0" in text[:2]:
        raise _not_text(data, 0, path)
    return text


def _not_text(data: bytes, offset: int, path: str) -> IRError:
    if data.startswith(b"ML\xefR"):
        cause, offset = "this is MLIR bytecode, not text; minimlir-opt prints it as text", 0
    elif data.startswith((b"\xff\xfe", b"\xfe\xff")) or data[:2].count(0) == 1:
        cause, offset = "this is UTF-16 or UTF-32; save it as UTF-8", 0
    else:
        cause = f"the input is not UTF-8 text: it has the byte 0x{data[offset]:02X} here"
    line, column = data.count(b"\n", 0, offset) + 1, offset - data.rfind(b"\n", 0, offset)
    return IRError(cause, FileLocation(display_name(path), line, column))


def write_text(path: str, text: str) -> None:
    write_bytes(path, text.encode("utf-8", "surrogateescape"))


def write_bytes(path: str, data: Buffer | Iterable[Buffer]) -> None:
    """A file gets all of the data, or keeps what it held. A stream is written where it stands."""
    # The pieces may be needed twice. What can be iterated again may make them as it goes, to save memory.
    pieces = [data] if isinstance(data, Buffer) else list(data) if isinstance(data, Iterator) else data
    if path == "-":
        sys.stdout.flush()
        sys.stdout.buffer.writelines(pieces)
        sys.stdout.flush()
        return
    try:
        descriptor = _descriptor_named(path)
        if descriptor is not None or (os.path.exists(path) and not os.path.isfile(path)):
            with open(path if descriptor is None else os.dup(descriptor), "wb") as stream:
                stream.writelines(pieces)
        else:
            _write_file(os.path.realpath(path), pieces)
    except OSError as error:
        raise OSError(error.errno, error.strerror, path) from None


def require_writable(path: str) -> None:
    """Raises now what `write_bytes` would raise after long work. It changes no file."""
    if path == "-" or _descriptor_named(path) is not None:
        return
    target = os.path.realpath(path)
    try:
        if not os.path.exists(target):
            os.close(os.open(target, os.O_WRONLY | os.O_CREAT | os.O_EXCL))
            os.remove(target)
        elif os.path.isfile(target) or os.path.isdir(target):
            os.close(os.open(target, os.O_WRONLY))
    except OSError as error:
        raise OSError(error.errno, error.strerror, path) from None


def _descriptor_named(path: str) -> int | None:
    """`/dev/stdout` and `/dev/fd/3` name streams. Opening them anew would empty the file behind them."""
    seen = set()
    while path not in seen:
        seen.add(path)
        folder, name = os.path.realpath(os.path.dirname(path)), os.path.basename(path)
        if name.isdecimal() and folder == os.path.realpath("/dev/fd"):
            return int(name)
        if os.path.islink(path):
            path = os.path.join(folder, os.readlink(path))
    return None


def _write_file(target: str, pieces: Iterable[Buffer]) -> None:
    if not os.path.lexists(target):
        return _replace(target, pieces, None)
    require_writable(target)  # Renaming over a read-only file would succeed.
    old = os.stat(target)
    if old.st_nlink == 1:
        try:
            return _replace(target, pieces, old)
        except OSError as error:
            # The folder is read-only, the file is another user's, or it is mounted there.
            if error.errno not in (errno.EACCES, errno.EPERM, errno.EROFS, errno.EBUSY):
                raise
    return _overwrite(target, pieces)


def _replace(target: str, pieces: Iterable[Buffer], old: os.stat_result | None) -> None:
    draft = os.path.join(os.path.dirname(target), f".minimlir-{os.urandom(6).hex()}")
    try:
        with open(draft, "xb") as file:
            if old is not None:
                new = os.stat(draft)
                if (new.st_uid, new.st_gid) != (old.st_uid, old.st_gid):
                    os.chown(draft, old.st_uid, old.st_gid)
                os.chmod(draft, old.st_mode)
            file.writelines(pieces)
        os.replace(draft, target)
    finally:
        if os.path.exists(draft):
            os.remove(draft)


def _overwrite(target: str, pieces: Iterable[Buffer]) -> None:
    """For a file that cannot be replaced. Putting the old bytes back needs no new room on the disk."""
    old = read_bytes(target)
    try:
        with open(target, "r+b") as file:
            file.writelines(pieces)
            file.truncate()
    except BaseException:
        os.truncate(target, len(old))
        with open(target, "r+b") as file:
            file.write(old)
        raise
