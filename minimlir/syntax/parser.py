"""Building the SSA graph of a file, statement by statement.

Real IR repeats itself. So the tables read a line once, and every later line that differs from it only
in its names and locations is built from the same `Phrase`.
"""

from __future__ import annotations

import re
from typing import Any, Final

from minimlir.ir import registry
from minimlir.ir.errors import IRError
from minimlir.ir.fields import MANY
from minimlir.ir.graph import Block, Operation, Region, Value, allocate, initialize
from minimlir.ir.limits import MAX_NESTING, deep_recursion
from minimlir.ir.locations import FileLocation, Location, Source
from minimlir.ir.memo import uses_memos
from minimlir.ir.schema import Schema
from minimlir.ir.traits import NoTerminator
from minimlir.syntax.draft import UNRESOLVED
from minimlir.syntax.lexer import Lexer
from minimlir.syntax.lines import LOCATION_MARK, Line, around_locations, match_line
from minimlir.syntax.location_texts import LocationTexts
from minimlir.syntax.phrases import Label, Metadata, Opening, Phrase, Prototype, Statement
from minimlir.syntax.resources import add_resources
from minimlir.syntax.scopes import Blocks, Values
from minimlir.syntax.statements import StatementReader

# The other surrogates stand for bytes that are not UTF-8.
_NO_CHARACTER: Final = r"[\ud800-\udc7f\udd00-\udfff]"
_MAX_REMEMBERED: Final = 20_000
_MAX_LINES: Final = 1_000


class _Own:
    """What a statement has that its phrases leave open, as far as it has been read."""

    def __init__(self, names: list[str], labels: list[str], locations: list[Location], literal: str) -> None:
        self.names = names
        self.labels = labels
        self.locations = locations
        self.literal = literal


_NOTHING: Final = _Own([], [], [], "")


class _Pending:
    """An op whose regions are being read."""

    def __init__(self, offset: int, outer: Blocks, block: Block | None) -> None:
        self.offset = offset
        self.own = _NOTHING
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
        self.has_locations = " loc(" in self.text
        self.lines: dict[str, Line] = {}
        self.location_texts: LocationTexts | None = None
        self.values = Values(source)
        self.blocks = Blocks(source, Region([Block()]))
        self.block: Block | None = self.blocks.region.entry
        self.pending: list[_Pending] = []
        # By its name, a model of each terminator that the text leaves out.
        self.terminators: dict[str, Operation] = {}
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
        first = self.text[offset]
        if first == "#" and self.uses_memos and not self.pending and self.text.startswith("#loc", offset):
            end = self._locations().read_definitions(offset)
            if end > offset:
                return end
        pending = self._close_region(offset) if first == "}" and self.pending else None
        phrases = self.remembered if pending is None or pending.opening is None else pending.opening.sequels
        match = match_line(self.text, offset) if self.uses_memos else None
        line: Line | None = None
        end, places = -1, _NOTHING.names
        if match is not None:
            text: str = match[1]
            if self.has_locations and " loc(" in text:
                parts: list[str] = around_locations(text)
                text, places = LOCATION_MARK.join(parts[::2]), parts[1::2]
            line, end = self.lines.get(text) or self._new_line(text), match.end()
            phrase = phrases.get(line.key) if pending is None or pending.statement is None else None
            if phrase is not None:
                own = self._own(line, places, offset, pending)
                if own is not None and self._holds(phrase, own, end):
                    self._perform(phrase, own, offset, pending, None)
                    return end
        statement = Statement() if pending is None else pending.statement or self._replay(pending)
        phrase = (
            self.reader.begin(statement, offset)
            if pending is None
            else self.reader.resume(statement, offset + 1)
        )
        earlier, run = _NOTHING if pending is None else pending.own, statement.run
        literal = earlier.literal if pending is not None or line is None else line.literal
        own = _Own(
            run.names[:], list(statement.labels.values()), [each[0] for each in run.locations], literal
        )
        if line is not None and phrase.is_repeatable and isinstance(phrase, (Prototype, Opening, Label)):
            last = self.text.index("\n", offset) - line.comment_length
            is_whole_line = self.lexer.start == end and self.lexer.previous_end <= last
            if is_whole_line and self._agrees(line, places, statement, own, earlier):
                if literal and isinstance(phrase, Prototype):
                    phrase.place_literal(literal, statement)
                phrase = _remember(phrases, line.key, phrase, self.text[end : end + 1])
        end = self.lexer.start
        self._perform(phrase, own, offset, pending, statement)
        return end

    def _new_line(self, text: str) -> Line:
        if len(self.lines) >= _MAX_LINES:
            self.lines.clear()
        line = self.lines[text] = Line(text)
        return line

    def _locations(self) -> LocationTexts:
        if self.location_texts is None:
            self.location_texts = LocationTexts(self.reader.definitions)
        return self.location_texts

    def _own(self, line: Line, places: list[str], offset: int, pending: _Pending | None) -> _Own | None:
        locations = self._locations().read_all(places, offset) if places else _NOTHING.locations
        if locations is None:
            return None
        if pending is None:
            return _Own(line.names, line.labels, locations, line.literal)
        own = pending.own
        if not (line.names or line.labels or locations):
            return own
        return _Own(own.names + line.names, own.labels + line.labels, own.locations + locations, own.literal)

    def _holds(self, phrase: Phrase, own: _Own, end: int) -> bool:
        for first, second, equal in phrase.comparisons:
            if (own.names[first] == own.names[second]) != equal:
                return False
        if own.literal and not phrase.takes(own.literal):
            return False
        if phrase.untried_followers and end < len(self.text) and self.text[end] in phrase.untried_followers:
            return False
        return phrase.match_follower is None or phrase.match_follower(self.text, end) is not None

    def _agrees(self, line: Line, places: list[str], statement: Statement, own: _Own, earlier: _Own) -> bool:
        """Whether the tables have found in the line just what it was taken apart into."""
        read = statement.run.locations[len(earlier.locations) :]
        if own.names[len(earlier.names) :] != line.names or len(read) != len(places):
            return False
        for position, text in enumerate(places):
            if not self.text.startswith(f" {text}", read[position][1] - 1):
                return False
        return own.labels[len(earlier.labels) :] == line.labels

    def _perform(
        self, phrase: Phrase, own: _Own, offset: int, pending: _Pending | None, statement: Statement | None
    ) -> None:
        if isinstance(phrase, Prototype):
            self._add_op(phrase, own, offset if pending is None else pending.offset, pending)
        elif isinstance(phrase, Opening):
            pending = pending or _Pending(offset, self.blocks, self.block)
            pending.statement, pending.own = statement, own
            self._open_region(phrase, pending, own.names)
        elif isinstance(phrase, Label):
            self._add_block(phrase, own, offset)
        elif self.pending:
            raise self.lexer.error("expected an op: aliases and resources belong at the top level", offset)
        elif isinstance(phrase, Metadata):
            add_resources(self.resources, phrase.sections, self.source.location(offset))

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

    def _add_block(self, label: Label, own: _Own, offset: int) -> None:
        if not self.pending:
            raise self.lexer.error("expected an op: a block belongs in a region", offset)
        if self.block is not None and self.block.first_op is None and not self.blocks.known:
            raise self.lexer.error(
                "the entry block cannot have a label, as its arguments are named above", offset
            )
        self.block = block = self.blocks.define(own.labels[0], offset)
        for model in label.arguments:
            argument = self._add_argument(block, model.type, own.names[model.index], offset)
            if model.origin is not None:
                argument.origin = _location_of(model, label, own)

    def _add_argument(self, block: Block, type: Any, name: str, offset: int) -> Value:
        if "#" in name:
            raise IRError(f"an argument cannot be called '{name}'", self.source.value_location(offset, name))
        argument = block.add_argument(type)
        argument.origin = (self.source, offset, name)
        self.values.define(name, argument, offset)
        return argument

    def _add_op(self, prototype: Prototype, own: _Own, offset: int, pending: _Pending | None) -> None:
        model, values, names = prototype.model, self.values, own.names
        operands = [values.use(names[each.index], each.type, offset) for each in model.operands]
        regions: tuple[Region, ...] = ()
        if prototype.regions:
            read = [] if pending is None else pending.regions
            regions = tuple([Region() if position < 0 else read[position] for position in prototype.regions])
        is_open = prototype.literal_property >= 0
        properties = prototype.properties_by_literal[own.literal] if is_open else model.properties
        op = allocate(model.info)
        initialize(op, model.info, operands, model.segments, properties, prototype.result_types, regions)
        op.attributes, op.origin_offset = model.attributes, offset
        if prototype.location_position >= 0:
            op.origin = own.locations[prototype.location_position]
        else:
            op.origin = self.source if prototype.location is None else prototype.location
        if prototype.successors:
            op.set_successors([self.blocks.use(own.labels[each], offset) for each in prototype.successors])
        if pending is not None and pending.arguments:
            for stand_in, argument in zip(prototype.arguments, pending.arguments):
                values.settle(argument, stand_in.type)
                if stand_in.origin is not None:
                    argument.origin = _location_of(stand_in, prototype, own)
        if regions and prototype.is_custom:
            _complete(op, prototype, self.terminators)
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


def _location_of(stand_in: Value, phrase: Phrase, own: _Own) -> object:
    position = phrase.argument_locations.get(stand_in.index, -1)
    return stand_in.origin if position < 0 else own.locations[position]


def _remember(phrases: dict[str, Phrase], key: str, phrase: Phrase, follower: str) -> Phrase:
    known = phrases.get(key)
    if isinstance(known, Opening):
        return known
    if phrase.untried_followers:
        phrase.untried_followers = (known or phrase).untried_followers.replace(follower, "")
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


def _copy_of(model: Operation) -> Operation:
    """Of an op that has no operands."""
    op = allocate(model.info)
    regions = tuple([region.clone() for region in model.regions])
    initialize(op, model.info, [], model.segments, model.properties, model.result_types, regions)
    op.attributes = model.attributes
    return op


def _complete(op: Operation, prototype: Prototype, terminators: dict[str, Operation]) -> None:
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
                if name not in terminators:
                    terminators[name] = _implicit_terminator(name, op)
                terminator = _copy_of(terminators[name])
                terminator.origin, terminator.origin_offset = op.origin, op.origin_offset
                block.insert(terminator, None)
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
