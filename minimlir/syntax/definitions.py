"""The names that hold in a whole file: aliases, distinct attributes, and those of dialects."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from itertools import count
from typing import Any

from minimlir.ir.attributes import UNIT, DistinctAttr
from minimlir.ir.codecs import Codec
from minimlir.ir.declared import DialectAttr, DialectType, split_name
from minimlir.ir.dialect import find, find_dialect
from minimlir.ir.errors import IRError
from minimlir.ir.interned import Attribute, Type
from minimlir.ir.limits import MAX_NESTING, AliasGauge
from minimlir.ir.locations import Location
from minimlir.ir.memo import uses_memos
from minimlir.ir.types import NoneType
from minimlir.syntax.lexer import TOKEN_PATTERNS
from minimlir.syntax.lr import Actions, Machine

# The definitions of aliases: a quick search for those that a printer writes, and one for all.
_AT_LINE_STARTS = r"\n(#[a-z0-9]++) = "
_ANYWHERE = rf"{TOKEN_PATTERNS['STRING']}|//.*|({TOKEN_PATTERNS['HASH_NAME']})\s*="

# Random, so that modules which were read by other processes share no distinct attribute.
_identities = count(int.from_bytes(os.urandom(8)))


def new_distinct(value: Attribute) -> DistinctAttr:
    return DistinctAttr(next(_identities), value)


class Definitions:
    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.aliases: dict[str, Any] = {}
        self.distinct: dict[str, DistinctAttr] = {}
        # A location may be named before it is defined: where the definitions are, and those that were read.
        self.offsets: dict[str, int] = {}
        self.scans = [_AT_LINE_STARTS, _ANYWHERE]
        self.early: dict[str, Attribute] = {}
        self.depth = 0
        self.gauge = AliasGauge()
        # The types and attributes of dialects, by their text.
        self.known: dict[tuple[str, str | None, Type | None], Any] = {}

    def actions(self) -> Actions:
        return {
            "alias_definition": self.define,
            "distinct": self.distinct_attribute,
            "location_alias": self.location,
            "named_attribute": self.attribute,
            "named_type": self.type,
            "stripped": self.stripped,
        }

    def define(self, name: str, value: Attribute | Type) -> None:
        if "." in name:
            raise IRError(f"an alias cannot be called '{name}': names with a dot belong to dialects")
        if name in self.aliases:
            raise IRError(f"the alias '{name}' is already defined")
        self.gauge.check(value)
        self.aliases[name] = value

    def type(self, name: str, body: str | None) -> Any:
        return self.attribute(name, body)

    def attribute(self, name: str, body: str | None = None, type: Type | None = None) -> Any:
        if body is None and "." not in name:
            return self._alias(name)
        key = (name, body, None if type is NoneType() else type)
        if key not in self.known or not uses_memos():
            self.known[key] = self._of_dialect(*key)
        return self.known[key]

    def _of_dialect(self, spelled: str, body: str | None, type: Type | None) -> Any:
        kind = "type" if spelled[0] == "!" else "attribute"
        name, rest = split_name(spelled[1:], body or "")
        declared = find(kind, name)
        if declared is not None and not isinstance(declared, Codec):
            start = self.machine.rule_offset + len(spelled)
            end = start if body is None else self.machine.lexer.text.index(body, start) + len(body)
            end -= "." not in spelled  # The bracket around the mnemonic closes here.
            return self._declared(declared, end - len(rest), end, type)
        parts = _dialect_name(spelled[1:], body)
        found = DialectType(*parts) if kind == "type" else DialectAttr(*parts, type)
        if isinstance(found, DialectAttr) and declared is not None:
            return declared.encode(declared.decode(found))
        dialect = find_dialect(name.partition(".")[0])
        if dialect is not None and not dialect.is_partial:
            from difflib import get_close_matches

            nearest = get_close_matches(name, dialect.types if kind == "type" else dialect.attributes, 1, 0.8)
            hint = f"; did you mean '{spelled[0]}{nearest[0]}'?" if nearest else ""
            raise IRError(f"the dialect '{dialect.name}' has no {kind} '{found}'{hint}")
        if not self.aliases or not ("#" in rest or "!" in rest):
            return found
        from minimlir.syntax.aliases_in_text import with_aliases

        return with_aliases(found, self.aliases, self.gauge)

    def stripped(self, body: str) -> Callable[[Any], Any]:
        start = self.machine.rule_offset
        return lambda cls: self._declared(cls, start, start + len(body), None)

    def _declared(self, cls: Any, start: int, end: int, type: Type | None) -> Any:
        """Reads the parameters that stand between two offsets."""
        if start == end and not cls.__match_args__ and not cls.syntax:
            return cls()
        from minimlir.syntax.parameters import format_of

        lexer = self.machine.lexer
        resume = lexer.previous_end
        lexer.seek(start)
        found = self._nested(lambda: format_of(cls).read(self.machine, type))
        if lexer.start < end:
            raise lexer.unexpected(f"the end of '{cls.name}'")
        if lexer.previous_end > end:
            raise lexer.error(f"expected the parameters of '{cls.name}'", start)
        lexer.seek(resume)
        return found

    def _nested(self, read: Callable[[], Any]) -> Any:
        if self.depth == MAX_NESTING:
            raise IRError(f"this nests more than {MAX_NESTING} levels deep")
        self.depth += 1
        try:
            return read()
        finally:
            self.depth -= 1

    def _alias(self, name: str) -> Any:
        if name not in self.aliases:
            raise IRError(f"the alias '{name}' is not defined")
        return self.aliases[name]

    def distinct_attribute(self, number: str, value: Attribute | None) -> DistinctAttr:
        value = UNIT if value is None else value
        found = self.distinct.setdefault(number, new_distinct(value))
        if found.value is not value:
            raise IRError(f"distinct[{number}] already stands for {found.value}")
        return found

    def location(self, name: str, body: str | None) -> Location:
        is_known = body is not None or "." in name or name in self.aliases
        found = self.attribute(name, body) if is_known else self.early.get(name) or self._read_ahead(name)
        if not isinstance(found, Location):
            raise IRError(f"expected a location, found {found}")
        return found

    def offset_of(self, name: str) -> int:
        """Where the value of an alias stands; -1 if it has none, or if reading it has begun."""
        while name not in self.offsets and self.scans:
            matches = re.finditer(self.scans.pop(0), self.machine.lexer.text)
            self.offsets = {match[1]: match.end() for match in matches} | self.offsets
        return self.offsets.get(name, -1)

    def _read_ahead(self, name: str) -> Attribute:
        lexer = self.machine.lexer
        offset = self.offset_of(name)
        if offset < 0:
            raise IRError(f"the alias '{name}' is not defined, or is defined by itself")
        resume = lexer.previous_end
        lexer.seek(offset)
        self.offsets[name] = -1
        found: Attribute = self._nested(lambda: self.machine.read("attribute"))
        lexer.seek(resume)
        self.early[name] = found
        return found


def _dialect_name(name: str, body: str | None) -> tuple[str, str]:
    """The name and body as MLIR prints them: `foo<bar<1>>` is `foo.bar<1>`."""
    if "." in name or body is None:
        return name, body or ""
    pretty = re.fullmatch(r"<([A-Za-z][\w.]*)(<.*>)?>", body, re.DOTALL)
    return (name, body) if pretty is None else (f"{name}.{pretty[1]}", pretty[2] or "")
