"""Which symbols an op mentions, in any of its properties and attributes."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache

from minimlir.ir.attributes import DialectAttr, StringAttr, SymbolRefAttr
from minimlir.ir.graph import Operation
from minimlir.ir.interned import Interned
from minimlir.ir.schema import Schema
from minimlir.ir.strings import bare_or_quoted, quoted
from minimlir.ir.symbols import symbol_name, symbols_in
from minimlir.ir.traits import SymbolTable
from minimlir.ir.types import DialectType

_NAME = r'@("(?:[^"\\]|\\.)*"|[\w$.-]+)'
_REFERENCE = re.compile(f"{_NAME}(?:::{_NAME})*")


class SymbolUses:
    """It remembers each symbol table, so it does not see symbols that are added later."""

    def __init__(self) -> None:
        self.symbols = cache(_symbols_by_spelling)
        self.paths = cache(_paths)

    def used_by(self, op: Operation) -> list[Operation]:
        """One for each mention, by the op itself. `@a::@b` uses both `@a` and the `@b` in it."""
        found = []
        for path in self.paths(op.info, op.properties, op.attributes):
            table = _enclosing_table(op)
            for name in path:
                table = self.symbols(table).get(name) if table and table.info.has(SymbolTable) else None
                if table is not None:
                    found.append(table)
        return found


def is_hidden(symbol: Operation, root: Operation) -> bool:
    """Whether it is a symbol, and only what lies in `root` can name it."""
    if not symbol.info.is_symbol or symbol_name(symbol) is None or symbol is root:
        return False
    visibility = getattr(symbol, "sym_visibility", None)
    if visibility != "nested":
        return visibility == "private"
    table = symbol.parent_op
    while table is not None and symbol_name(table) is not None and table.parent_op is not None:
        if getattr(table, "sym_visibility", None) == "private":
            return True
        if table is root:
            return False
        table = table.parent_op
    return True


def _enclosing_table(op: Operation) -> Operation | None:
    table = op.parent_op
    while table is not None and not table.info.has(SymbolTable):
        table = table.parent_op
    return table


def _symbols_by_spelling(table: Operation) -> dict[str, Operation]:
    return {spell(name): op for name, op in symbols_in(table).items() for spell in (bare_or_quoted, quoted)}


def _paths(info: object, properties: tuple[object, ...], attributes: object) -> list[list[str]]:
    if isinstance(info, Schema):
        given = [(field, properties[field.position]) for field in info.properties]
        properties = tuple([field.codec.encode(value) for field, value in given if value is not None])
    return list(_references_in((*properties, attributes)))


def _references_in(item: object) -> Iterator[list[str]]:
    """Text that is kept as it was written may mention symbols too."""
    match item:
        case SymbolRefAttr(root, nested):
            yield [quoted(name) for name in (root, *nested)]
        case DialectAttr(body=text) | DialectType(body=text) | (str() as text):
            yield from [re.findall(_NAME, found[0]) for found in _REFERENCE.finditer(text)]
        case tuple():
            for part in item:
                yield from _references_in(part)
        case Interned() if not isinstance(item, StringAttr):
            yield from _references_in(tuple([getattr(item, field) for field in item.__match_args__]))
