"""A line, taken apart into what it shares with similar lines and its own names and locations."""

from __future__ import annotations

import re
from functools import cache
from typing import Final

from minimlir.syntax.lexer import TOKEN_PATTERNS

# A line stands for itself only if the next one cannot be its continuation.
_STATEMENT_START: Final = (
    r'%[\w$.-]++(?:[:, ][%\w$.:, -]*+)?= *[a-z"]|[}^"]|\w++\.|return|call|module|[#!]\w+ *=|\Z'
)
TRIVIA: Final = r"\s*+(?://.*+\s*+)*+"
match_line: Final = re.compile(rf"([^\n]{{0,1500}}+)\n{TRIVIA}(?={_STATEMENT_START})", re.ASCII).match
_AROUND_VALUES: Final = re.compile(f"({TOKEN_PATTERNS['VALUE']})", re.ASCII).split
_AROUND_LABELS: Final = re.compile(f"({TOKEN_PATTERNS['LABEL']})").split
_FIRST_SYMBOL: Final = re.compile(r'[^"@<}]*+@([A-Za-z_][\w$.]*+)', re.ASCII).match
_NONE: Final[list[str]] = []


def _parenthesized(depth: int) -> str:
    inner = f"|{_parenthesized(depth - 1)}" if depth else ""
    return rf'\((?:[^"()\n]++|"[^"\\\n]*+"{inner})*+\)'


LOCATION: Final = f"loc{_parenthesized(5)}"
location_pattern: Final = cache(lambda: re.compile(f" ({LOCATION})"))


class Line:
    """Lines with one `key` have the same tokens but for those that are listed here.

    That is a guess, as strings are not told apart. It holds for a key once the tables have found the same.
    """

    def __init__(self, text: str) -> None:
        comment = text.rfind("//")
        if comment >= 0 and '"' not in text[comment:]:
            text = text[:comment]
        self.length = len(text)
        self.locations = self.labels = _NONE
        self.symbol = ""
        parts: list[str]
        if " loc(" in text:
            parts = location_pattern().split(text)
            text, self.locations = "\n(".join(parts[::2]), parts[1::2]
        if "^" in text:
            parts = _AROUND_LABELS(text)
            text, self.labels = "\n^".join(parts[::2]), parts[1::2]
        found = _FIRST_SYMBOL(text) if "@" in text else None
        if found is not None:
            text, self.symbol = f"{text[: found.start(1)]}\n@{text[found.end() :]}", found[1]
        parts = _AROUND_VALUES(text)
        self.key = "\n%".join(parts[::2])
        self.names = parts[1::2]
