"""MLIR's quoting. Its strings are bytes; those that are not UTF-8 are kept as lone surrogates."""

from minimlir.regexes import regex

_BARE_NAME = regex(r"[A-Za-z_][A-Za-z0-9_$.]*")
_ESCAPES = {byte: f"\\{byte:02X}" for byte in [*range(32), ord('"'), *range(127, 256)]} | {92: "\\\\"}


def quoted(text: str) -> str:
    return '"' + text.encode("utf-8", "surrogateescape").decode("latin-1").translate(_ESCAPES) + '"'


def bare_or_quoted(name: str) -> str:
    return name if _BARE_NAME.fullmatch(name) else quoted(name)
