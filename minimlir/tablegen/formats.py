"""Reading an `assemblyFormat`, and writing the syntax string that stands for it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from minimlir.tablegen.records import Untranslatable

_TOKEN = re.compile(r"`[^`]*`|\$\w+|[A-Za-z_][\w-]*|//.*|\"[^\"]*\"|\S")
_SPELLABLE = re.compile(r"\w+|->|[:,=<>()\[\]{}?+*|]")


@dataclass
class Element:
    kind: str
    """`literal`, `variable`, `group`, or the name of a directive."""
    text: str = ""
    children: list[Element] = field(default_factory=list)
    is_anchor: bool = False

    def walk(self) -> Iterator[Element]:
        yield self
        for child in self.children:
            yield from child.walk()


def parse_format(text: str) -> list[Element]:
    tokens = [token for token in reversed(_TOKEN.findall(text)) if not token.startswith("//")]
    try:
        elements = _sequence(tokens)
    except IndexError:
        raise Untranslatable("its format is cut short") from None
    if tokens:
        raise Untranslatable(f"its format has a stray '{tokens[-1]}'")
    return elements


def _sequence(tokens: list[str]) -> list[Element]:
    elements = []
    while tokens and tokens[-1] not in (")", "|"):
        if tokens[-1] == ",":
            tokens.pop()
            continue
        elements.append(_element(tokens))
        if tokens and tokens[-1] == "^":
            elements[-1].is_anchor = bool(tokens.pop())
    return elements


def _element(tokens: list[str]) -> Element:
    token = tokens.pop()
    if token[0] in "`$":
        return Element("literal", token[1:-1]) if token[0] == "`" else Element("variable", token[1:])
    if token == "custom":
        raise Untranslatable(f"custom<{tokens[-2]}> is C++")
    if token == "(":
        group = Element("group", children=_sequence(tokens))
        if [tokens.pop(), tokens.pop()] != [")", "?"]:
            raise Untranslatable("an optional group has an else branch")
        return group
    directive = Element(token)
    if token in ("type", "functional-type", "qualified", "ref", "struct", "oilist"):
        while tokens.pop() != ")":
            clause = _sequence(tokens)
            directive.children += [Element("group", children=clause)] if token == "oilist" else clause
    return directive


class Spacing:
    """Puts the spaces between the pieces where MLIR's generated printers put them."""

    def __init__(self) -> None:
        self.text = ""
        self.wants_space, self.after_punctuation = True, False
        # What opens a group waits for the space of its first piece.
        self.opening = ""

    def literal(self, text: str, spelled: str = "") -> None:
        """`spelled` is a piece that prints this literal."""
        if text in ("", " ", "\\n"):
            self.wants_space, self.after_punctuation = bool(text), not text
            self.opening = " " * (bool(text) and not self.opening.startswith(" ")) + self.opening
            return
        if not _SPELLABLE.fullmatch(text):
            raise Untranslatable(f"its format has the literal '{text}'")
        hugs = text in list(">)}]," if self.after_punctuation else "<>(){}[],")
        self._add(spelled or (text * 2 if text in "{}" else text), self.wants_space and not hugs)
        self.wants_space, self.after_punctuation = text not in list("<({["), not re.match(r"\w", text)

    def piece(self, text: str) -> None:
        self._add(text, self.wants_space or not self.after_punctuation)
        self.wants_space, self.after_punctuation = True, False

    def attributes(self, text: str) -> None:
        """A dictionary brings its own space, and leaves the rest as it was."""
        self._add(text, True)

    def open(self, bracket: str) -> None:
        self.opening += bracket

    def close(self, bracket: str) -> None:
        self.text += bracket

    def _add(self, text: str, spaced: bool) -> None:
        self.text += " " * (spaced or self.opening.startswith(" ")) + self.opening.strip() + text
        self.opening = ""
