"""Splitting text into the tokens of `grammar/tokens.lark`, one at a time."""

from __future__ import annotations

import re
from typing import Final

from minimlir.ir.errors import IRError
from minimlir.ir.locations import Source
from minimlir.syntax.grammar_files import read_grammar

END: Final = "$END"


def _token_patterns() -> dict[str, str]:
    definitions = [line.partition(": /") for line in read_grammar("tokens").splitlines()]
    return {name.partition(".")[0]: pattern[:-1] for name, found, pattern in definitions if found}


TOKEN_PATTERNS: Final = _token_patterns()
_CLASSES: Final = [name for name in TOKEN_PATTERNS if name != "TRIVIA"]
# A table knows a class of tokens as `$NAME`, and a literal by its text.
_KINDS: Final = ["", *[f"${name}" for name in _CLASSES], "$CHARACTER", END]
_ANY_CLASS: Final = "|".join([f"({TOKEN_PATTERNS[name]})" for name in _CLASSES])
_TOKEN: Final = re.compile(rf"(?:{TOKEN_PATTERNS['TRIVIA']})?+(?:{_ANY_CLASS}|(.)|())", re.ASCII).match
_BODY_PART: Final = r'"(?:[^"\\\n]++|\\.)*+"|->|[<>()\[\]{}"\0]'
_CLOSERS: Final = {"<": ">", "(": ")", "[": "]", "{": "}"}


class Lexer:
    """Holds the next token."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.text: str = source.text
        self.kind = ""
        self.token = ""
        self.start = 0
        self.end = 0
        self.previous_end = 0

    def advance(self) -> None:
        self.seek(self.end)

    def seek(self, offset: int) -> None:
        match = _TOKEN(self.text, offset)
        assert match is not None
        group = match.lastindex or 0
        self.previous_end = offset
        self.kind = _KINDS[group]
        self.token = match[group]
        self.end = match.end()
        self.start = self.end - len(self.token)

    def take_body(self) -> str:
        """From this `<` to the `>` that closes it."""
        expected: list[str] = []
        for match in re.compile(_BODY_PART).finditer(self.text, self.start):
            part = match[0]
            if part in _CLOSERS:
                expected.append(_CLOSERS[part])
            elif len(part) == 1 and part != expected.pop():
                raise self.error(f"unbalanced {part!r} between '<' and '>'", match.start())
            if not expected:
                body = self.text[self.start : match.end()]
                self.seek(match.end())
                return body
        raise self.error("this '<' is not closed", self.start)

    def error(self, cause: str, offset: int) -> IRError:
        return IRError(cause, self.source.location(offset))

    def unexpected(self, expected: str) -> IRError:
        if self.token == '"':
            return self.error("this string is not closed", self.start)
        token = self.token if len(self.token) <= 40 else f"{self.token[:40]}..."
        found = "the end of the input" if self.kind == END else repr(token)
        # What is missing at the end of a line is reported there, not on the next.
        ends_line = self.kind == END or "\n" in self.text[self.previous_end : self.start]
        return self.error(
            f"expected {expected}, found {found}", self.previous_end if ends_line else self.start
        )
