"""Erasing the symbols that can be reached neither from outside nor through a chain of references."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache

import networkx

from minimlir.ir.attributes import DialectAttr, StringAttr, SymbolRefAttr
from minimlir.ir.errors import IRError
from minimlir.ir.graph import Operation
from minimlir.ir.interned import Interned
from minimlir.ir.limits import deep_recursion
from minimlir.ir.schema import Schema
from minimlir.ir.strings import bare_or_quoted, quoted
from minimlir.ir.symbols import symbol_name, symbols_in
from minimlir.ir.traits import SymbolTable
from minimlir.ir.types import DialectType
from minimlir.passes.base import Setting
from minimlir.passes.direct import apply_in_order
from minimlir.rewrite import DONE, Done, Rewriter, pattern
from minimlir.rewrite.report import Report

_NAME = r'@("(?:[^"\\]|\\.)*"|[\w$.-]+)'
_REFERENCE = re.compile(f"{_NAME}(?:::{_NAME})*")


@pattern
def dead_symbol(op: Operation, rw: Rewriter) -> Done:
    """Nothing can get at a hidden symbol that only other such symbols refer to."""
    rw.erase(op)
    return DONE


class _Needs:
    """A graph with an edge from each op to those that must stay if it does."""

    def __init__(self, root: Operation) -> None:
        self.graph: networkx.DiGraph[Operation] = networkx.DiGraph()
        self.graph.add_node(root)
        self.discardable: list[Operation] = []
        self.symbols = cache(_symbols_by_spelling)
        self._add_table(root, root.parent_op is None or symbol_name(root) is None or _is_private(root))

    def _add_table(self, table: Operation, is_hidden: bool) -> None:
        for member in table.regions[0].entry.ops:
            if _is_discardable(member, is_hidden):
                self.discardable.append(member)
            else:
                self.graph.add_edge(table, member)
            self._add_contents(member, member, table, is_hidden)

    def _add_contents(self, op: Operation, member: Operation, table: Operation, is_hidden: bool) -> None:
        for path in _references(op):
            self.graph.add_edges_from([(member, symbol) for symbol in self._resolve(path, table)])
        if op.info.has(SymbolTable):
            self.graph.add_edge(member, op)
            self._add_table(op, is_hidden or symbol_name(op) is None or _is_private(op))
            return
        for inner in [each for region in op.regions for block in region.blocks for each in block.ops]:
            self._add_contents(inner, member, table, is_hidden)

    def _resolve(self, path: list[str], table: Operation) -> Iterator[Operation]:
        """`@a::@b` needs both `@a` and the `@b` in it."""
        for name in path:
            found = self.symbols(table).get(name) if table.info.has(SymbolTable) else None
            if found is None:
                return
            yield (table := found)


def _symbols_by_spelling(table: Operation) -> dict[str, Operation]:
    return {spell(name): op for name, op in symbols_in(table).items() for spell in (bare_or_quoted, quoted)}


def _is_private(op: Operation) -> bool:
    return getattr(op, "sym_visibility", None) == "private"


def _is_discardable(op: Operation, is_hidden: bool) -> bool:
    if not op.info.is_symbol or symbol_name(op) is None or op.is_used:
        return False
    return _is_private(op) or (is_hidden and getattr(op, "sym_visibility", None) == "nested")


def _references(op: Operation) -> Iterator[list[str]]:
    if isinstance(op.info, Schema):
        given = [(field, op.properties[field.position]) for field in op.info.properties]
        properties = tuple([field.codec.encode(value) for field, value in given if value is not None])
    else:
        properties = op.properties
    return _references_in((*properties, op.attributes))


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


def run(root: Operation, setting: Setting) -> Report:
    if not root.info.has(SymbolTable):
        raise IRError(f"symbol-dce needs a symbol table such as a module, not '{root.name}'", root.location)
    with deep_recursion:
        needs = _Needs(root)
    live = networkx.descendants(needs.graph, root)
    dead = [op for op in reversed(needs.discardable) if op not in live]
    return apply_in_order(root, setting, [(dead_symbol, op) for op in dead])
