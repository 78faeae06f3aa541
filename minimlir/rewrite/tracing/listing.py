"""Ops as single lines, with names that stay the same while the IR changes."""

from __future__ import annotations

import re
from itertools import count

from minimlir.ir.graph import Operation, Value
from minimlir.ir.locations import Source
from minimlir.syntax.aliases import Speller
from minimlir.syntax.numbering import Numbering
from minimlir.syntax.printer import Printer
from minimlir.syntax.printing_flags import PrintingFlags

# These keep a line short, and so the cost of showing one change.
_MOST_ELEMENTS = 16
_MOST_VALUES = 64

_RESULT_GROUP = re.compile(r"(%[\w$.-]+)(?:\s*:\s*(\d+))?\s*([,=])\s*")


class Listing:
    """Values are called as the printer would call them now. Later ones are `%new0`, `%new1`, ..."""

    def __init__(self, top: Operation) -> None:
        self.top = top
        flags = PrintingFlags(skip_regions=True, elide_above=_MOST_ELEMENTS)
        self.numbering = Numbering(top, flags)
        self.names = self.numbering.values
        self.printer = Printer(self.numbering, Speller(False, flags))
        self.numbers = count()

    def use_written_names(self) -> None:
        """Calls values as the source text does; one that has no name there counts as new."""
        self.names.clear()
        # Ops that a rewrite built share the place in the source of the op that they replaced.
        claimed: set[int] = set()
        for op in self.top.walk():
            if isinstance(op.origin, Source) and op.results and op.origin_offset not in claimed:
                claimed.add(op.origin_offset)
                self.names.update(zip(op.results, _written_names(op.origin.text, op.origin_offset)))
            arguments = [
                value for region in op.regions for block in region.blocks for value in block.arguments
            ]
            self.names.update({each: each.origin[2] for each in arguments if isinstance(each.origin, tuple)})

    def name(self, value: Value) -> str:
        if value not in self.names:
            self.names[value] = f"%new{next(self.numbers)}"
        return self.names[value]

    def line(self, op: Operation) -> str:
        """Without the contents of its regions."""
        if len(op.operands) + len(op.results) > _MOST_VALUES:
            return f"{op.name} ... ({len(op.operands)} operands, {len(op.results)} results)"
        results = ", ".join([self.name(result) for result in op.results])
        for value in [*op.operands, *[argument for region in op.regions for argument in region.arguments]]:
            self.name(value)
        for block in op.successors:
            self.numbering.blocks.setdefault(block, len(self.numbering.blocks))
        try:
            text = re.sub(r"\n\s*", " ", self.printer.op(op))
        except (AssertionError, AttributeError, LookupError, TypeError, ValueError):
            text = f"{op.name} ... (malformed)"  # A faulty rule is just what one may be looking for.
        return f"{results} = {text}" if results else text


def _written_names(text: str, offset: int) -> list[str]:
    names: list[str] = []
    while group := _RESULT_GROUP.match(text, offset):
        name, size, mark = group.groups()
        names += [f"{name}#{index}" for index in range(int(size))] if size else [name]
        if mark == "=":
            break
        offset = group.end()
    return names
