"""The names that hold in a whole file: aliases, distinct attributes, and those of dialects."""

from __future__ import annotations

import os
import re
from itertools import count
from typing import Any

from minimlir.ir import registry
from minimlir.ir.attributes import POISON, UNIT, DialectAttr, DistinctAttr
from minimlir.ir.codecs import DIALECT_ATTRIBUTES
from minimlir.ir.errors import IRError
from minimlir.ir.interned import Attribute, Type
from minimlir.ir.limits import MAX_NESTING, AliasGauge
from minimlir.ir.locations import Location
from minimlir.ir.types import DialectType, NoneType
from minimlir.syntax.lexer import TOKEN_PATTERNS
from minimlir.syntax.lr import Actions, Machine

# Random, so that modules which were read by other processes share no distinct attribute.
_identities = count(int.from_bytes(os.urandom(8)))


class Definitions:
    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.aliases: dict[str, Any] = {}
        self.distinct: dict[str, DistinctAttr] = {}
        # A location may be named before it is defined: where the definitions are, and those that were read.
        self.offsets: dict[str, int] | None = None
        self.early: dict[str, Attribute] = {}
        self.depth = 0
        self.gauge = AliasGauge()

    def actions(self) -> Actions:
        return {
            "alias_definition": self.define,
            "distinct": self.distinct_attribute,
            "location_alias": self.location,
            "named_attribute": self.attribute,
            "named_type": self.type,
        }

    def define(self, name: str, value: Attribute | Type) -> None:
        if "." in name:
            raise IRError(f"an alias cannot be called '{name}': names with a dot belong to dialects")
        if name in self.aliases:
            raise IRError(f"the alias '{name}' is already defined")
        self.gauge.check(value)
        self.aliases[name] = value

    def type(self, name: str, body: str | None) -> Any:
        if body is None and "." not in name:
            return self._alias(name)
        found = DialectType(*_dialect_name(name[1:], body))
        dialect = found.name.partition(".")[0]
        if dialect in registry.BUILTIN_DIALECTS:
            raise IRError(f"the dialect '{dialect}' has no type '{found}'")
        return found

    def attribute(self, name: str, body: str | None = None, type: Type | None = None) -> Any:
        if body is None and "." not in name:
            return self._alias(name)
        found = DialectAttr(*_dialect_name(name[1:], body), None if type is NoneType() else type)
        dialect = found.name.partition(".")[0]
        registry.load_dialect(dialect)
        codec = DIALECT_ATTRIBUTES.get(found.name)
        if codec is not None:
            return codec.encode(codec.decode(found))
        if dialect in registry.BUILTIN_DIALECTS and found is not POISON:
            raise IRError(f"the dialect '{dialect}' has no attribute '{found}'")
        return found

    def _alias(self, name: str) -> Any:
        if name not in self.aliases:
            raise IRError(f"the alias '{name}' is not defined")
        return self.aliases[name]

    def distinct_attribute(self, number: str, value: Attribute | None) -> DistinctAttr:
        value = UNIT if value is None else value
        found = self.distinct.setdefault(number, DistinctAttr(next(_identities), value))
        if found.value is not value:
            raise IRError(f"distinct[{number}] already stands for {found.value}")
        return found

    def location(self, name: str, body: str | None) -> Location:
        is_known = body is not None or "." in name or name in self.aliases
        found = self.attribute(name, body) if is_known else self.early.get(name) or self._read_ahead(name)
        if not isinstance(found, Location):
            raise IRError(f"expected a location, found {found}")
        return found

    def _read_ahead(self, name: str) -> Attribute:
        lexer = self.machine.lexer
        if self.offsets is None:
            skipped = rf"{TOKEN_PATTERNS['STRING']}|//.*"
            matches = re.finditer(rf"{skipped}|({TOKEN_PATTERNS['HASH_NAME']})\s*=", lexer.text)
            self.offsets = {match[1]: match.end() for match in matches if match[1]}
        if name not in self.offsets:
            raise IRError(f"the alias '{name}' is not defined, or is defined by itself")
        if self.depth == MAX_NESTING:
            raise IRError(f"this nests more than {MAX_NESTING} levels deep")
        resume = lexer.previous_end
        lexer.seek(self.offsets.pop(name))
        self.depth += 1
        found: Attribute = self.machine.read("attribute")
        self.depth -= 1
        lexer.seek(resume)
        self.early[name] = found
        return found


def _dialect_name(name: str, body: str | None) -> tuple[str, str]:
    """The name and body as MLIR prints them: `foo<bar<1>>` is `foo.bar<1>`."""
    if "." in name or body is None:
        return name, body or ""
    pretty = re.fullmatch(r"<([A-Za-z][\w.]*)(<.*>)?>", body, re.DOTALL)
    return (name, body) if pretty is None else (f"{name}.{pretty[1]}", pretty[2] or "")
