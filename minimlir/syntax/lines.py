"""A line, taken apart into what it shares with similar lines and its own names and locations."""

from __future__ import annotations

import re
from typing import Final

from minimlir.regexes import regex
from minimlir.syntax.lexer import TOKEN_PATTERNS

# These patterns run on every line. In them `(?:x|)` stands for `(?:x)?`, which `re` takes longer over.
# A line stands for itself only if the next one cannot be its continuation.
_STATEMENT_START: Final = (
    r'%[\w$.-]++(?: =|[:, ][%\w$.:, -]*+=|=) *+[a-z"]|[}^"]|\w++\.|return|call|module|[#!]\w+ *=|\Z'
)
TRIVIA: Final = r"\s*+(?://.*+\s*+(?://.*+\s*+)*+|)"
match_line: Final = regex(rf"([^\n]{{0,1500}}+)\n{TRIVIA}(?={_STATEMENT_START})", re.ASCII).match
_AROUND_VALUES: Final = regex(r"(%(?:[0-9]++|[A-Za-z_$.-][A-Za-z0-9_$.-]*+)(?:#[0-9]++|))").split
_AROUND_LABELS: Final = regex(f"({TOKEN_PATTERNS['LABEL']})").split
_FIRST_SYMBOL: Final = regex(r'[^"@<}]*+@([A-Za-z_][\w$.]*+)', re.ASCII).match
_INTEGER: Final = regex(r"%[^ ]++ = [a-z_.]++ (-?[0-9]++)(?= :)").match
_NONE: Final[list[str]] = []
LOCATION_MARK: Final = "\n("


def _parenthesized(depth: int) -> str:
    inner = f"|{_parenthesized(depth - 1)}" if depth else ""
    return rf'\((?:[^"()\n]++|"[^"\\\n]*+"{inner})*+\)'


IN_FILE: Final = r'\("[^"\\\n]*+":[0-9]{1,18}+:[0-9]{1,18}+\)'
LOCATION: Final = rf"loc(?:\(#[0-9a-z]++\)|{IN_FILE}|{_parenthesized(5)})"
around_locations: Final = regex(f" ({LOCATION})").split


class Line:
    """Lines with one `key` have the same tokens but for their locations and those that are listed here.

    That is a guess, as strings are not told apart. It holds for a key once the tables have found the same.
    """

    def __init__(self, text: str) -> None:
        """In `text`, `LOCATION_MARK` stands for each location."""
        self.comment_length = 0
        if "/" in text and "//" in text:
            comment = text[text.rfind("//") :]
            if '"' not in comment and "\n" not in comment:
                text, self.comment_length = text[: -len(comment)], len(comment)
        self.labels = _NONE
        # The name of the first symbol, or the integer of a constant.
        self.literal = ""
        parts: list[str]
        if "^" in text:
            parts = _AROUND_LABELS(text)
            text, self.labels = "\n^".join(parts[::2]), parts[1::2]
        found = _FIRST_SYMBOL(text) if "@" in text else _INTEGER(text) if "constant " in text else None
        if found is not None:
            text, self.literal = f"{text[: found.start(1)]}\n0{text[found.end() :]}", found[1]
        parts = _AROUND_VALUES(text)
        self.key = "\n%".join(parts[::2])
        self.names = parts[1::2]
