"""What an op's syntax asks of the printer. Every method returns text."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import Any

from minimlir.ir.attributes import entries_text
from minimlir.ir.graph import Block, Operation, Region, Value
from minimlir.ir.interned import Attribute, Show
from minimlir.ir.schema import Schema


class Writer:
    def __init__(self, show: Show) -> None:
        # The text of a type or attribute. Aliases are numbered in the order of the calls.
        self.show = show
        # The indentation of the op being written, for syntax that spans lines.
        self.indent = ""

    def name(self, value: Value) -> str:
        raise NotImplementedError

    def label(self, block: Block) -> str:
        raise NotImplementedError

    def argument(self, value: Value, attributes: Attribute | None = None, typed: bool = True) -> str:
        """`%arg0: i32`, or `%arg0` unless `typed`; then its attributes and, if printed, its location."""
        raise NotImplementedError

    def region(self, region: Region, arguments: bool = True, terminator: bool = True) -> str:
        """`{ ... }`. Without `arguments`, the syntax has named those of the entry block.

        Without `terminator`, one that has no operands or attributes is left out.
        """
        raise NotImplementedError

    def op(self, op: Operation) -> str:
        """An op from its name on: no indentation, results or location."""
        raise NotImplementedError

    def names(self, values: Iterable[Value]) -> str:
        return ", ".join([self.name(value) for value in values])

    def types(self, values: Iterable[Value]) -> str:
        return ", ".join([self.show(value.type) for value in values])

    def typed(self, values: Collection[Value]) -> str:
        """`%a, %b : i32, i64`, or nothing for no values."""
        return f"{self.names(values)} : {self.types(values)}" if values else ""

    def mixed(self, items: Iterable[Any]) -> str:
        return ", ".join([self.name(item) if isinstance(item, Value) else str(item) for item in items])

    def assignments(self, arguments: Iterable[Value], values: Iterable[Value]) -> str:
        """`(%a = %x, %b = %y)`."""
        return f"({', '.join([f'{self.name(a)} = {self.name(v)}' for a, v in zip(arguments, values)])})"

    def attributes(self, op: Operation, placed: Collection[str]) -> str:
        """The op's attributes and its properties but for the fields in `placed`; nothing if none."""
        entries: list[tuple[str, Attribute]] = list(op.attributes.entries)
        info = op.info
        if isinstance(info, Schema):
            for field in info.properties:
                if field.name not in placed and field.is_shown(op):
                    attribute = field.codec.encode(field.get(op))
                    if attribute is not None:
                        entries.append((field.key, attribute))
        return entries_text(sorted(entries, key=_key), self.show) if entries else ""


def _key(entry: tuple[str, Attribute]) -> str:
    return entry[0]
