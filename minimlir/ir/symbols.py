"""Finding the op that a symbol names."""

from __future__ import annotations

from contextvars import ContextVar

from minimlir.ir.attributes import StringAttr
from minimlir.ir.graph import Operation, context_reads, parent_of
from minimlir.ir.memo import Assigned

_tables: ContextVar[dict[Operation, dict[str, Operation]] | None] = ContextVar("symbols", default=None)


def symbol_name(op: Operation) -> str | None:
    if op.info.is_symbol:
        name: str | None = getattr(op, "sym_name")  # noqa: B009
        return name
    attribute = op.attributes.get("sym_name") if op.attributes.entries else None
    return attribute.value if isinstance(attribute, StringAttr) else None


def symbols_in(table: Operation) -> dict[str, Operation]:
    ops = [op for block in table.regions[0].blocks for op in block.ops]
    return {name: op for op in reversed(ops) if (name := symbol_name(op)) is not None}


def lookup_symbol(user: Operation, name: str) -> Operation | None:
    """The op called `name` in the nearest symbol table around `user`."""
    table = parent_of(user)
    while table is not None and not table.info.is_symbol_table:
        table = parent_of(table)
    return None if table is None else lookup_symbol_in(table, name)


def lookup_symbol_in(table: Operation, name: str) -> Operation | None:
    context_reads.count += 1
    known = _tables.get()
    if known is None:
        return symbols_in(table).get(name)
    found = known[table].get(name) if table in known else None
    if found is None or parent_of(found) is not table or symbol_name(found) != name:
        known[table] = symbols_in(table)
        found = known[table].get(name)
    return found


def remembering_symbols() -> Assigned:
    """Inside it, a symbol table is scanned once and not for each look-up. It may be nested."""
    known = _tables.get()
    return Assigned(_tables, {} if known is None else known)
