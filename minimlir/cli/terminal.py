"""Text for people: styled by rich on a terminal, plain elsewhere. No text is ever read as rich's markup."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, TextIO

from minimlir.ir.errors import printable

if TYPE_CHECKING:
    from rich.console import Console

Styled = tuple[str, str]
"""A piece of text and its style."""


@cache
def _console(stream: TextIO) -> Console:
    from rich.console import Console

    return Console(file=stream, markup=False, emoji=False, highlight=False)


def write(parts: Sequence[Styled], stream: TextIO) -> None:
    parts = [(printable(text), style) for text, style in parts]
    if stream.isatty():
        from rich.text import Text

        _console(stream).print(Text.assemble(*parts), soft_wrap=True)
    else:
        print("".join([text for text, _ in parts]), file=stream)


def write_table(heads: Sequence[str], rows: Sequence[Sequence[str]], stream: TextIO) -> None:
    """In a pipe, each row is one line, with tabs between the cells."""
    rows = [list(map(printable, row)) for row in rows]
    if stream.isatty():
        from rich.box import SIMPLE_HEAD
        from rich.table import Column, Table

        table = Table(*[Column(head, overflow="fold") for head in heads], box=SIMPLE_HEAD)
        for row in rows:
            table.add_row(*row)
        _console(stream).print(table)
    else:
        print("\n".join(["\t".join(row) for row in [heads, *rows]]), file=stream)
