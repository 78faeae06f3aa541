"""Reading one statement with the tables, into phrases that serve every statement with the same text."""

from __future__ import annotations

import re
from typing import Any, Final

from minimlir.ir.compiling import mypyc_attr
from minimlir.ir.errors import IRError
from minimlir.ir.graph import Block, Region, Value
from minimlir.ir.locations import Location, Source
from minimlir.ir.schema import Schema
from minimlir.ir.traits import OpInfo
from minimlir.regexes import regex
from minimlir.syntax.assembly import custom_op, generic_op
from minimlir.syntax.builtin_rules import ACTIONS, symbol
from minimlir.syntax.definitions import Definitions
from minimlir.syntax.draft import UNRESOLVED, Draft
from minimlir.syntax.lexer import END, Lexer
from minimlir.syntax.literals import read_int64, read_string
from minimlir.syntax.lr import Actions, Machine, Run
from minimlir.syntax.op_names import custom_op_info, generic_op_info
from minimlir.syntax.phrases import Label, Metadata, Opening, Phrase, Prototype, Statement
from minimlir.syntax.tables import GENERIC_OP, op_table, table_for
from minimlir.syntax.template import template_of

STATEMENT_STARTS = frozenset(
    ["$VALUE", "$NAME", "$STRING", "$LABEL", "$HASH_NAME", "$BANG_NAME", "$LONG_PUNCTUATION"]
)
_OP_HEAD: Final = regex(
    r"(?:(%(?:[0-9]++|[A-Za-z_]\w*+)) = |)([a-z]++\.[\w$.]++|return(?= ))", re.ASCII
).match


@mypyc_attr(allow_interpreted_subclasses=True)
class StatementReader:
    """Reads MLIR 22. The readers of `minimlir.compat` override the public methods."""

    def __init__(self, lexer: Lexer, allow_unregistered: bool) -> None:
        self.lexer = lexer
        self.allow_unregistered = allow_unregistered
        self.machine = Machine(lexer)
        self.definitions = Definitions(self.machine)
        self.current = Statement()
        # That of the op around the statement, unless it is one whose prefix may be left out anywhere.
        self.default_dialect = ""
        self.schemas: dict[str, Schema] = {}
        own: Actions = {
            "argument": self._argument,
            "successor": self._successor,
            "symbol": self._symbol,
            "metadata_group": _metadata_group,
        }
        self.machine.actions = ACTIONS | self.definitions.actions() | own

    def begin(self, statement: Statement, offset: int) -> Phrase:
        lexer, self.current = self.lexer, statement
        parts = self._read_head(statement.run, offset)
        if parts is None:  # An alias was defined.
            return Phrase()
        if parts[0] == "block_label":
            statement.labels[Block()] = parts[1]
            return Label(parts[2] or [], statement)
        if parts[0] == "metadata":
            return Metadata(_metadata_group(*parts[1:-1]))
        statement.name_offset = lexer.previous_end - len(parts[2])
        try:
            _name_results(statement, parts[1] or [])
            return self.begin_op(statement, parts[2])
        except IRError as error:
            error.location = error.location or lexer.source.location(statement.name_offset)
            raise

    def _read_head(self, run: Run, offset: int) -> Any:
        """What the table of statements gives. Its most common case, an op's name, is read without it."""
        lexer = self.lexer
        head = _OP_HEAD(lexer.text, offset) if self.machine.known else None
        if head is None:
            lexer.seek(offset)
            if lexer.kind not in STATEMENT_STARTS:
                raise lexer.unexpected("an op")
            self.machine.run(run)
            return run.values[0]
        lexer.seek(head.end())
        result = head[1]
        if result is None:
            return "op", None, head[2]
        run.names.append(result)
        return "op", [(Value(UNRESOLVED, None, len(run.names) - 1), None)], head[2]

    def begin_op(self, statement: Statement, name: str) -> Phrase:
        """Goes on after the name of an op, which is in quotes in the generic form."""
        if name[0] == '"':
            return self.read_as(statement, generic_op_info(read_string(name), self.allow_unregistered), True)
        key = f"{self.default_dialect} {name}"
        if key not in self.schemas:
            self.schemas[key] = custom_op_info(name, self.default_dialect)
        return self.read_as(statement, self.schemas[key], False)

    def read_as(self, statement: Statement, info: OpInfo, is_generic: bool) -> Phrase:
        table = table_for(GENERIC_OP)
        if not is_generic:
            assert isinstance(info, Schema)
            statement.template, custom = template_of(info), op_table(info)
            if custom is None:
                raise IRError(f"'{info.name}' has no custom form: write it as \"{info.name}\"(...)")
            table = custom
        names, statement.info, statement.run = statement.run.names, info, Run(table, "start")
        statement.run.names = names
        return self._proceed(statement)

    def resume(self, statement: Statement, offset: int) -> Phrase:
        """Goes on at `offset`, just past the `}` of a region."""
        self.current = statement
        self.lexer.seek(offset)
        statement.regions.append(Region())
        statement.run.resume(statement.regions[-1])
        return self._proceed(statement)

    def _proceed(self, statement: Statement) -> Phrase:
        info = statement.info
        assert info is not None
        if not self.machine.run(statement.run):
            arguments = statement.arguments[statement.arguments_placed :]
            statement.arguments_placed = len(statement.arguments)
            self.lexer.advance()
            return Opening(info, arguments)
        try:
            return self.finish(statement, info)
        except IRError as error:
            location = self.lexer.source.location(statement.name_offset)
            raise IRError(f"'{info.name}' op {error.message}", location, error.notes) from None

    def finish(self, statement: Statement, info: OpInfo) -> Prototype:
        parts, template = statement.run.values[0], statement.template
        if template is None:
            prototype = Prototype(generic_op(info, parts), statement, parts[-1])
        else:
            assert isinstance(info, Schema)
            draft = Draft(info, statement.run.names)
            prototype = Prototype(custom_op(template, draft, parts), statement, parts[-1])
            prototype.comparisons = draft.comparisons
        named, results = sum([count for _, count in statement.result_groups]), len(prototype.result_types)
        if named not in (0, results):
            raise IRError(f"has {results} results, but {named} are named")
        if statement.arguments_placed < len(statement.arguments):
            prototype.arguments = statement.arguments[: statement.arguments_placed]
        return prototype

    def _argument(self, value: Value, location: Location | None) -> Value:
        value.origin = location
        self.current.arguments.append(value)
        return value

    def _symbol(self, token: str) -> object:
        name: object = symbol(token)
        if self.current.first_symbol is None:
            self.current.first_symbol = name
        return name

    def _successor(self, label: str) -> Block:
        block = Block()
        self.current.labels[block] = label
        return block


def read_alone(start: str, text: str) -> Any:
    """The `type` or the `attribute` that is all of `text`."""
    lexer = Lexer(Source(text, "<string>"))
    lexer.seek(0)
    found = StatementReader(lexer, True).machine.read(start)
    if lexer.kind != END:
        raise lexer.unexpected("the end of the input")
    return found


def _name_results(statement: Statement, groups: list[Any]) -> None:
    for value, size in groups:
        count = 1 if size is None else read_int64(size)
        if count < 1 or "#" in statement.run.names[value.index]:
            raise IRError(f"'{statement.run.names[value.index]}' must name one or more results")
        statement.result_groups.append((value.index, count))


def _metadata_group(*entries: Any) -> dict[str, Any]:
    return {read_string(key) if key[0] == '"' else key: value for key, value in entries}
