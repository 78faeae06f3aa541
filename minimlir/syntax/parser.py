"""Building the SSA graph of a file, statement by statement.

Real IR repeats itself. So the tables read a line once, and every later line that differs from it only
in the names of its values is built from the same `Phrase`.
"""

from __future__ import annotations

import re
from typing import Any, Final

from minimlir.ir import registry
from minimlir.ir.errors import IRError
from minimlir.ir.fields import MANY
from minimlir.ir.graph import Block, Operation, Region, Value, allocate, initialize
from minimlir.ir.limits import MAX_NESTING, deep_recursion
from minimlir.ir.locations import FileLocation, Source
from minimlir.ir.memo import uses_memos
from minimlir.ir.schema import Schema
from minimlir.ir.traits import NoTerminator
from minimlir.syntax.draft import UNRESOLVED
from minimlir.syntax.lexer import TOKEN_PATTERNS, Lexer
from minimlir.syntax.phrases import Label, Metadata, Opening, Phrase, Prototype, Statement
from minimlir.syntax.resources import add_resources
from minimlir.syntax.scopes import Blocks, Values
from minimlir.syntax.statements import StatementReader

# A line stands for itself only if the next one cannot be its continuation.
_STATEMENT_START: Final = (
    r'%[\w$.-]++(?:[:, ][%\w$.:, -]*+)?= *[a-z"]|[}^"]|\w++\.|return|call|module|[#!]\w+ *=|\Z'
)
_LINE: Final = re.compile(rf"([^\n]{{0,1500}}+)\n\s*+(?://.*+\s*+)*+(?={_STATEMENT_START})", re.ASCII).match
_AROUND_VALUES: Final = re.compile(f"({TOKEN_PATTERNS['VALUE']})", re.ASCII).split
# The other surrogates stand for bytes that are not UTF-8.
_NO_CHARACTER: Final = r"[\ud800-\udc7f\udd00-\udfff]"
_MAX_REMEMBERED: Final = 20_000


class _Pending:
    """An op whose regions are being read."""

    def __init__(self, offset: int, names: list[str], outer: Blocks, block: Block | None) -> None:
        self.offset = offset
        self.names = names
        self.outer = outer
        self.outer_block = block
        self.opening: Opening | None = None
        # `None` as long as every phrase was a remembered one.
        self.statement: Statement | None = None
        self.regions: list[Region] = []
        self.region_ends: list[int] = []
        self.arguments: list[Value] = []
        self.defined_outside = 0


class Parser:
    def __init__(self, source: Source, allow_unregistered: bool) -> None:
        self.source = source
        self.text: str = source.text
        self.lexer = Lexer(source)
        self.reader = StatementReader(self.lexer, allow_unregistered)
        self.remembered: dict[str, Phrase] = {}
        # The same line may be another op where another dialect is the default.
        self.remembered_by_dialect: dict[str, dict[str, Phrase]] = {"": self.remembered}
        self.uses_memos = uses_memos()
        self.values = Values(source)
        self.blocks = Blocks(source, Region([Block()]))
        self.block: Block | None = self.blocks.region.entry
        self.pending: list[_Pending] = []
        self.resources: dict[str, Any] = {}

    def read_file(self, implicit_module: bool = True) -> Operation:
        text = self.text
        stray = None if text.isascii() else re.search(_NO_CHARACTER, text)
        if stray is not None:
            raise self.lexer.error("expected a character, found half of a surrogate pair", stray.start())
        self.lexer.seek(1 if text.startswith("\ufeff") else 0)
        offset = self.lexer.start
        while offset < len(text):
            offset = self._read_phrase(offset)
        if self.pending:
            self.lexer.seek(len(text.rstrip()))
            raise self.lexer.unexpected("'}'")
        self.blocks.require_defined()
        self.values.require_defined(0)
        return top_level_op(self.blocks.region, self.source.file, self.resources, implicit_module)

    def _read_phrase(self, offset: int) -> int:
        """Reads from the start of a statement or from a `}`, and returns where the next phrase starts."""
        pending = self._close_region(offset) if self.pending and self.text[offset] == "}" else None
        phrases = self.remembered if pending is None or pending.opening is None else pending.opening.sequels
        line = _LINE(self.text, offset) if self.uses_memos else None
        key, end = "", -1
        names: list[str] = []
        phrase: Phrase | None = None
        statement: Statement | None = None
        if line is not None:
            parts: list[str] = _AROUND_VALUES(line[1])
            key, end = "\n".join(parts[::2]), line.end()
            names = parts[1::2]
            if pending is None or pending.statement is None:
                phrase = phrases.get(key)
                if phrase is not None and pending is not None:
                    names = pending.names + names
        if phrase is None or not _holds(phrase, names):
            earlier = 0 if pending is None or phrase is not None else len(pending.names)
            statement = Statement() if pending is None else pending.statement or self._replay(pending)
            phrase = (
                self.reader.begin(statement, offset)
                if pending is None
                else self.reader.resume(statement, offset + 1)
            )
            is_whole_line = self.lexer.start == end and len(statement.run.names) == earlier + len(names)
            if is_whole_line and phrase.is_repeatable and isinstance(phrase, (Prototype, Opening, Label)):
                phrase = _remember(phrases, key, phrase)
            names, end = statement.run.names, self.lexer.start
        if isinstance(phrase, Prototype):
            self._add_op(phrase, names, offset if pending is None else pending.offset, pending)
        elif isinstance(phrase, Opening):
            pending = pending or _Pending(offset, names, self.blocks, self.block)
            pending.statement, pending.names = statement, names
            self._open_region(phrase, pending, names)
        elif isinstance(phrase, Label):
            self._add_block(phrase, names, offset)
        elif self.pending:
            raise self.lexer.error("expected an op: aliases and resources belong at the top level", offset)
        elif isinstance(phrase, Metadata):
            add_resources(self.resources, phrase.sections, self.source.location(offset))
        return end

    def _replay(self, pending: _Pending) -> Statement:
        """Brings the tables to where the remembered phrases of an op have led."""
        statement = Statement()
        self.reader.begin(statement, pending.offset)
        for end in pending.region_ends[:-1]:
            self.reader.resume(statement, end)
        return statement

    def _open_region(self, opening: Opening, pending: _Pending, names: list[str]) -> None:
        if len(self.pending) >= MAX_NESTING and self._depth() >= MAX_NESTING:
            raise self.lexer.error(f"regions nest more than {MAX_NESTING} levels deep", pending.offset)
        region = Region()
        pending.opening, pending.defined_outside = opening, len(self.values.defined)
        pending.regions.append(region)
        self.pending.append(pending)
        self._follow_default_dialect()
        self.blocks, self.block = Blocks(self.source, region), None
        if opening.arguments:
            self.block = region.append(Block())
            for position in opening.arguments:
                pending.arguments.append(
                    self._add_argument(self.block, UNRESOLVED, names[position], pending.offset)
                )

    def _follow_default_dialect(self) -> None:
        around = self.pending[-1].opening if self.pending else None
        dialect = "" if around is None else around.info.default_dialect
        if dialect != self.reader.default_dialect:
            self.reader.default_dialect = dialect
            self.remembered = self.remembered_by_dialect.setdefault(dialect, {})

    def _depth(self) -> int:
        """The outermost module does not count, as it is printed also where it was not written."""
        outermost = self.pending[0].opening
        return len(self.pending) - (outermost is not None and outermost.info.name == "builtin.module")

    def _close_region(self, offset: int) -> _Pending:
        pending = self.pending.pop()
        self._follow_default_dialect()
        pending.region_ends.append(offset + 1)
        self.blocks.require_defined()
        self.values.forget(pending.defined_outside)
        if pending.opening is not None and pending.opening.info.is_isolated:
            self.values.require_defined(pending.offset)
        self.blocks, self.block = pending.outer, pending.outer_block
        return pending

    def _add_block(self, label: Label, names: list[str], offset: int) -> None:
        if not self.pending:
            raise self.lexer.error("expected an op: a block belongs in a region", offset)
        if self.block is not None and self.block.first_op is None and not self.blocks.known:
            raise self.lexer.error(
                "the entry block cannot have a label, as its arguments are named above", offset
            )
        self.block = block = self.blocks.define(label.name, offset)
        for model in label.arguments:
            argument = self._add_argument(block, model.type, names[model.index], offset)
            argument.origin = model.origin or argument.origin

    def _add_argument(self, block: Block, type: Any, name: str, offset: int) -> Value:
        if "#" in name:
            raise IRError(f"an argument cannot be called '{name}'", self.source.value_location(offset, name))
        argument = block.add_argument(type)
        argument.origin = (self.source, offset, name)
        self.values.define(name, argument, offset)
        return argument

    def _add_op(self, prototype: Prototype, names: list[str], offset: int, pending: _Pending | None) -> None:
        model, values = prototype.model, self.values
        operands = [values.use(names[each.index], each.type, offset) for each in model.operands]
        regions: tuple[Region, ...] = ()
        if prototype.regions:
            read = [] if pending is None else pending.regions
            regions = tuple([Region() if position < 0 else read[position] for position in prototype.regions])
        op = allocate(model.info)
        initialize(
            op, model.info, operands, model.segments, model.properties, prototype.result_types, regions
        )
        op.attributes = model.attributes
        op.origin, op.origin_offset = (
            self.source if prototype.location is None else prototype.location,
            offset,
        )
        if prototype.successors:
            op.set_successors([self.blocks.use(label, offset) for label in prototype.successors])
        if pending is not None:
            for stand_in, argument in zip(prototype.arguments, pending.arguments):
                values.settle(argument, stand_in.type)
                argument.origin = stand_in.origin or argument.origin
        if regions and prototype.is_custom:
            _complete(op, prototype)
        if self.block is None:
            self.block = self.blocks.region.append(Block())
        self.block.insert(op, None)
        first = 0
        for position, count in prototype.result_groups:
            values.define(names[position], op.results[first], offset)
            for number in range(1, count):
                values.define(f"{names[position]}#{number}", op.results[first + number], offset)
            first += count


def top_level_op(region: Region, file: str, resources: dict[str, Any], implicit_module: bool) -> Operation:
    """The one op of a file. With `implicit_module`, whatever is not a lone module is put into one."""
    module_class: Any = registry.find_op("builtin.module")
    top: Any = region.entry.first_op
    if top is not None and top.next_op is None and (isinstance(top, module_class) or not implicit_module):
        top.detach()
    elif implicit_module:
        top = module_class(region)
        top.location = FileLocation(file, 0, 0)
    else:
        count = len(region.entry.ops)
        raise IRError(
            f"source must contain a single top-level operation, found: {count}", FileLocation(file, 0, 0)
        )
    if resources:
        top.resources = resources
    done: Operation = top
    return done


def _holds(phrase: Phrase, names: list[str]) -> bool:
    for first, second, equal in phrase.comparisons:  # noqa: SIM110 (hot)
        if (names[first] == names[second]) != equal:
            return False
    return True


def _remember(phrases: dict[str, Phrase], key: str, phrase: Phrase) -> Phrase:
    known = phrases.get(key)
    if isinstance(known, Opening):
        return known
    if len(phrases) >= _MAX_REMEMBERED:
        phrases.clear()
    phrases[key] = phrase
    return phrase


def _implicit_terminator(name: str, op: Operation) -> Operation:
    terminator_class: Any = registry.find_op(name)
    if terminator_class is None:
        raise IRError(f"'{op.name}' op names the terminator '{name}', which is not declared", op.location)
    schema: Schema = terminator_class.schema()
    empty: dict[str, Any] = {field.name: () for field in schema.operands if field.arity == MANY}
    try:
        terminator: Operation = terminator_class(**empty)
    except TypeError:  # It has a field that cannot be left out.
        raise IRError(f"'{op.name}' op expects its region to end with '{name}'", op.location) from None
    return terminator


def _complete(op: Operation, prototype: Prototype) -> None:
    """Adds what the custom form leaves out of the regions."""
    schema = op.info
    assert isinstance(schema, Schema)
    for position, region in enumerate(op.regions):
        field = schema.regions[min(position, len(schema.regions) - 1)]
        name = field.terminator
        if (
            not region.blocks
            and prototype.regions[position] >= 0
            and field.blocks != "any"
            and schema.has(NoTerminator)
        ):
            region.append(Block())
        if name and prototype.regions[position] >= 0:
            block = region.blocks[-1] if region.blocks else region.append(Block())
            last = block.last_op
            if last is None or not last.info.is_terminator:
                terminator = _implicit_terminator(name, op)
                terminator.origin, terminator.origin_offset = op.origin, op.origin_offset
                block.append(terminator)
    if "complete" in schema.overrides:
        try:
            schema.op_class.complete(op)
        except IRError as error:
            raise IRError(f"'{op.name}' op {error.message}", op.location, error.notes) from None


def parse(
    text: str,
    file: str = "<string>",
    allow_unregistered: bool = True,
    first_line: int = 1,
    implicit_module: bool = True,
) -> Operation:
    """The module that `text` holds, not yet verified. Ops outside a module are put into one."""
    with deep_recursion:
        return Parser(Source(text, file, first_line), allow_unregistered).read_file(implicit_module)
