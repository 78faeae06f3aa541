"""The LALR tables: one for types and attributes, and one for each op. An install ships them built."""

from __future__ import annotations

import marshal
import os
from typing import Any, Final

from minimlir.ir.dialect import DECLARED
from minimlir.ir.registry import all_ops
from minimlir.ir.schema import Schema
from minimlir.syntax.grammar_files import FOLDER
from minimlir.syntax.template import SyntaxStringError, template_of

BUILTIN: Final = ""
STATEMENT: Final = "?start: statement"
GENERIC_OP: Final = "?start: generic_op"
_SHIPPED_PATH: Final = os.path.join(FOLDER, "tables.marshal")


class Reduction:
    """How the symbols of one alternative of a rule become its children."""

    def __init__(
        self,
        head: str,
        length: int,
        children: list[tuple[int, bool]],
        name: str,
        is_alias: bool,
        inlines: bool,
    ) -> None:
        self.head = head
        self.length = length
        self.children = children
        self.name = name
        self.is_alias = is_alias
        # A lone child stands for the rule.
        self.inlines = inlines
        self.passes_through = inlines and length == 1 and children == [(0, False)]


class Table:
    def __init__(self, data: Any) -> None:
        self.rows: list[dict[str, int]] = data[0]
        self.reductions = [Reduction(*fields) for fields in data[1]]
        # The first and the last state for each start rule.
        self.starts: dict[str, tuple[int, int]] = data[2]


def _read_shipped() -> dict[str, bytes]:
    if not os.path.exists(_SHIPPED_PATH):
        return {}
    with open(_SHIPPED_PATH, "rb") as file:
        tables: dict[str, bytes] = marshal.loads(file.read())
    return tables


_shipped: Final = _read_shipped()
_loaded: Final[dict[str, Table]] = {}


def table_for(rules: str) -> Table:
    table = _loaded.get(rules)
    if table is None:
        data = _shipped.get(rules)
        if data is None:
            from minimlir.syntax.table_builder import build_table

            data = build_table(rules)
        table = _loaded[rules] = Table(marshal.loads(data))
    return table


def op_table(schema: Schema) -> Table | None:
    """The table of an op's custom form, if it has one."""
    template = template_of(schema)
    if template is None:
        return None
    try:
        return table_for(template.rules)
    except SyntaxStringError as error:
        raise template.error(str(error)) from None


def write_all(further_rules: list[str]) -> None:
    """Builds the table of every op of every built-in dialect, and those of `further_rules`."""
    from minimlir.syntax.parameters import format_of
    from minimlir.syntax.table_builder import build_table

    templates = [template_of(op.schema()) for op in all_ops().values()]
    wanted = [BUILTIN, STATEMENT, GENERIC_OP, *[template.rules for template in templates if template]]
    for declared in [*DECLARED["type"].values(), *DECLARED["attribute"].values()]:
        wanted += format_of(declared).rules if isinstance(declared, type) else []
    tables = {rules: build_table(rules) for rules in dict.fromkeys(wanted + further_rules)}
    with open(_SHIPPED_PATH, "wb") as file:
        file.write(marshal.dumps(tables))
