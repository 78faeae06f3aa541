"""Where an op ends whose syntax is unknown: outside all brackets, at what can only start a statement.

In doubt the text goes on. That is safe, as text that is kept together means what it meant.
"""

from collections.abc import Callable
from typing import NamedTuple

from minimlir.ir.caching import cached_property
from minimlir.regexes import regex
from minimlir.syntax.lexer import END, TOKEN_PATTERNS, Lexer

REGION = "region"
"""The kind of a token that is a whole region."""

_VALUE, _STRING, _LABEL = [TOKEN_PATTERNS[name] for name in ("VALUE", "STRING", "LABEL")]
_GAP = r"(?:\s|//.*)*+"
_RESULT = rf"{_VALUE}{_GAP}(?::{_GAP}\d+{_GAP})?"
_RESULTS = rf"{_RESULT}(?:,{_GAP}{_RESULT})*+={_GAP}"
_OP_NAME = rf"[A-Za-z_]\w*+\.\w|{_STRING}{_GAP}\("
_SHORT_NAME = r"(?:return|call|call_indirect|module|func|br|cond_br|assert)\b"
_BLOCK = rf"{_LABEL}{_GAP}(?::|\({_GAP}(?:\)|{_VALUE}{_GAP}:))"

RESULTS = regex(_RESULTS)
_STARTS_ANYWHERE = regex(rf"{_RESULTS}(?:{_OP_NAME})")
_STARTS_A_LINE = regex(rf"{_RESULTS}[A-Za-z_\"]|{_OP_NAME}|{_SHORT_NAME}|{_BLOCK}|[#!][\w$-]++{_GAP}=|\{{-#")
PLAIN_START = regex(rf"{_RESULTS}[A-Za-z_\"]|{_OP_NAME}|\}}")
"""At the start of a line, this ends an op whatever lies around it."""
_KEY = rf"(?:[\w$.]++|{_STRING})"
# `{ word }` may be either. Taken for a region it keeps its text too, and may have arguments.
_DICTIONARY = regex(rf"\{{(?:{_KEY}?\}}|{_GAP}{_KEY}{_GAP}[=,])")
_REGION = regex(rf"\{{{_GAP}(?:{_RESULTS}[A-Za-z_\"]|{_OP_NAME}|{_BLOCK}|[A-Za-z_]\w*+(?!{_GAP}:))")
_BRACES = regex(rf"{_STRING}|//.*|[{{}}]")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
WANTS_MORE = (",", ":", "=", "->", "<", "::")


class Token(NamedTuple):
    kind: str
    text: str
    start: int
    end: int
    is_in_body: bool
    """It opens or lies in braces that are no dictionary, where values and blocks may be defined."""


class Extents:
    def __init__(self, lexer: Lexer, is_op: Callable[[str], bool]) -> None:
        """`is_op` tells whether a word without a dot names an op where the lexer is."""
        self.lexer = lexer
        self.is_op = is_op

    def tokens(self, offset: int, opens_regions: bool) -> list[Token]:
        """Those of the op whose name ends at `offset`. The lexer is left at the next statement."""
        lexer = self.lexer
        lexer.seek(offset)
        tokens: list[Token] = []
        brackets: list[Token] = []
        while brackets or not self._is_past_end(tokens):
            kind, text, start, end = lexer.kind, lexer.token, lexer.start, lexer.end
            if kind == END or text == '"' or text in _CLOSERS.values():
                closer = _CLOSERS[brackets.pop().text] if brackets else ""
                if text != closer:
                    raise lexer.unexpected(f"'{closer}'" if closer else "an op")
            is_in_body = bool(brackets) and brackets[-1].is_in_body
            if text == "{" and not _DICTIONARY.match(lexer.text, start):
                is_in_body = True
                if opens_regions and start in self._brace_ends and _REGION.match(lexer.text, start):
                    kind, end = REGION, self._brace_ends[start]
            tokens.append(Token(kind, text, start, end, is_in_body))
            if text in _CLOSERS and kind != REGION:
                brackets.append(tokens[-1])
            lexer.seek(end)
        return tokens

    def _is_past_end(self, tokens: list[Token]) -> bool:
        lexer = self.lexer
        if lexer.kind == END or lexer.token == "}":
            if tokens and tokens[-1].text in ("=", "<"):  # Its printed location would be read as the value.
                raise lexer.unexpected(f"a value after '{tokens[-1].text}'")
            return True
        if tokens and tokens[-1].text in WANTS_MORE:
            return False
        starts_line = "\n" in lexer.text[lexer.previous_end : lexer.start]
        if starts_line and lexer.kind == "$NAME" and self.is_op(lexer.token):
            return True
        return (_STARTS_A_LINE if starts_line else _STARTS_ANYWHERE).match(
            lexer.text, lexer.start
        ) is not None

    @cached_property
    def _brace_ends(self) -> dict[int, int]:
        """Found in one pass, so that nested regions are not scanned once for each level."""
        ends: dict[int, int] = {}
        opened: list[int] = []
        for match in _BRACES.finditer(self.lexer.text):
            if match[0] == "{":
                opened.append(match.start())
            elif match[0] == "}" and opened:
                ends[opened.pop()] = match.end()
        return ends
