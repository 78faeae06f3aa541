"""Splitting text into the tokens of `grammar/tokens.lark`, one at a time."""

from __future__ import annotations

import re
from typing import Final

from minimlir.ir.errors import IRError
from minimlir.ir.locations import Source
from minimlir.regexes import regex
from minimlir.syntax.grammar_files import read_grammar

END: Final = "$END"


def _token_patterns() -> dict[str, str]:
    definitions = [line.partition(": /") for line in read_grammar("tokens").splitlines()]
    return {name.partition(".")[0]: pattern[:-1] for name, found, pattern in definitions if found}


TOKEN_PATTERNS: Final = _token_patterns()
_CLASSES: Final = [name for name in TOKEN_PATTERNS if name != "TRIVIA"]
# A table knows a class of tokens as `$NAME`, and a literal by its text.
_KINDS: Final = ["", "", *[f"${name}" for name in _CLASSES], "$CHARACTER", END]
# The group of each class is empty and comes last, as `re` skips at once an alternative with the wrong start.
_ANY_CLASS: Final = "|".join([f"(?:{TOKEN_PATTERNS[name]})()" for name in _CLASSES])
_TOKEN: Final = regex(
    rf"\s*+(?>//.*+(?:{TOKEN_PATTERNS['TRIVIA']})?|)()(?:{_ANY_CLASS}|.()|())", re.ASCII
).match
_VALUE: Final = regex(TOKEN_PATTERNS["VALUE"], re.ASCII).match
_WORD: Final = regex(TOKEN_PATTERNS["NAME"]).match
_SHAPED_KEYWORDS: Final = ("tensor", "memref", "vector")
_LETTERS: Final = frozenset("abcdefghijklmnopqrstuvwxyz")
# Half of all tokens are one of these, which start no longer token.
_PUNCTUATION: Final = frozenset("()[]<>,=}*+?")
_BODY_PARTS: Final = regex(r'"(?:[^"\\\n]++|\\.)*+"|->|[<>()\[\]{}"\0]').finditer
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
        # The words so far that are a token of one kind wherever they stand.
        self.word_kinds: dict[str, str] = {}

    def advance(self) -> None:
        self.seek(self.end)

    def seek(self, offset: int) -> None:
        text, start = self.text, offset
        self.previous_end = offset
        if offset + 1 < len(text):
            first = text[offset]
            if first == " ":
                start += 1
                first = text[start]
            if first in _PUNCTUATION or (first == ":" and text[start + 1 : start + 2] != ":"):
                self.kind, self.token, self.start, self.end = "$CHARACTER", first, start, start + 1
                return
            match = _VALUE(text, start) if first == "%" else _WORD(text, start) if first in _LETTERS else None
            if match is not None:
                token: str = match[0]
                kind = "$VALUE" if first == "%" else self.word_kinds.get(token)
                if kind is not None:
                    self.kind, self.token, self.start, self.end = kind, token, start, start + len(token)
                    return
        match = _TOKEN(text, start)
        assert match is not None
        self.kind = _KINDS[match.lastindex or 0]
        self.start, self.end = match.start(1), match.end()
        self.token = token = text[self.start : self.end]
        if self.kind == "$SCALAR_TYPE" or (self.kind == "$NAME" and token not in _SHAPED_KEYWORDS):
            self.word_kinds[token] = self.kind

    def take_body(self) -> str:
        """From this `<` to the `>` that closes it."""
        expected: list[str] = []
        for match in _BODY_PARTS(self.text, self.start):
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
