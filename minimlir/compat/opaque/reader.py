"""Reading the ops of unknown dialects as opaque ops, and all others as usual."""

import re
from functools import cache, partial
from itertools import groupby
from typing import NamedTuple

from minimlir.analysis.dominance import is_graph
from minimlir.compat.opaque.extent import PLAIN_START, RESULTS, Extents
from minimlir.compat.opaque.outline import Outline
from minimlir.compat.opaque.text import OpaqueOp, opaque_info
from minimlir.compat.opaque.traits import may_hold_other_ops, text_traits
from minimlir.compat.reader import OlderReader
from minimlir.compat.record import Record
from minimlir.ir import Block, DictionaryAttr, IRError, Operation, Region, Value, registry
from minimlir.ir.dialect import REPLACEABLE_DIALECTS
from minimlir.ir.graph import allocate, initialize
from minimlir.ir.schema import Schema
from minimlir.ir.traits import CustomSyntaxAsText, Isolated, OpInfo
from minimlir.syntax.draft import SEGMENT_KEYS, UNRESOLVED
from minimlir.syntax.lexer import TOKEN_PATTERNS
from minimlir.syntax.parser import Parser
from minimlir.syntax.phrases import Opening, Phrase, Prototype, Statement

_LAST_WITH_STD = 14


class Keeping(NamedTuple):
    """What is kept as text, beside the ops whose class has the trait `CustomSyntaxAsText`."""

    unknown_ops: bool = True
    partial_dialects: bool = False
    """All ops of the dialects that are declared in part, whatever syntax their classes have."""
    regions: bool = False
    """If not, the regions of such ops are read as IR wherever their names allow it."""


class OpaqueReader(OlderReader):
    def __init__(self, parser: Parser, allow_unregistered: bool, record: Record, keeping: Keeping) -> None:
        super().__init__(parser.lexer, allow_unregistered, record)
        self.parser = parser
        self.keeping = keeping
        # The offsets of the ops whose text may have run on into another op.
        self.doubtful: set[int] = set()
        self.extents = Extents(self.lexer, lambda word: self.qualified(word) != word)
        self.info_of = cache(opaque_info)
        # For each op whose regions are being read, its outline and the end of its text.
        self.unfinished: dict[Statement, tuple[Outline, int]] = {}
        # For each op that defines values in its text, by its offset: their number, and those in doubt.
        self.locals: dict[int, tuple[int, list[str]]] = {}
        self.offset = 0

    def begin(self, statement: Statement, offset: int) -> Phrase:
        self.offset = offset
        return super().begin(statement, offset)

    def begin_op(self, statement: Statement, name: str) -> Phrase:
        phrase = (
            self._begin_opaque(statement, name)
            if self._is_opaque(self.qualified(name))
            else super().begin_op(statement, name)
        )
        phrase.is_repeatable = phrase.is_repeatable and (name[0] == '"' or "." in name)
        return phrase

    def finish(self, statement: Statement, info: OpInfo) -> Prototype:
        """The generic form drops unknown properties, which a file from before the dialect must keep."""
        if statement.template is None and isinstance(info, Schema) and info.dialect in REPLACEABLE_DIALECTS:
            given = statement.run.values[0][2]
            for key in given if isinstance(given, DictionaryAttr) else ():
                if key not in info.property_by_key and not (info.has_segment_sizes and key in SEGMENT_KEYS):
                    raise self.lexer.error(f"'{info.name}' has no property '{key}'", statement.name_offset)
        return super().finish(statement, info)

    def _is_opaque(self, name: str) -> bool:
        """Directly inside an opaque op, a name without a dialect may belong to the dialect of that op."""
        dialect, dot, _ = name.partition(".")
        if name[0] == '"' or dialect == "std":
            return False
        if dot:
            declared, keeping = registry.find_op(name), self.keeping
            if declared is None:
                return keeping.unknown_ops and registry.may_be_unknown(name)
            is_distrusted = keeping.partial_dialects and registry.may_be_unknown(name)
            return is_distrusted or CustomSyntaxAsText in declared.op_traits
        around = self.parser.pending[-1].opening if self.parser.pending else None
        return around is not None and around.info.is_opaque and self.record.release > _LAST_WITH_STD

    def _begin_opaque(self, statement: Statement, spelled: str) -> Phrase:
        name = self.qualified(spelled)
        start, text = statement.name_offset + len(spelled), self.lexer.text
        line = text[max(0, self.offset - 2000) : self.offset].rpartition("\n")[2].expandtabs(2)
        indent = len(line) - len(line.lstrip())
        for opens_regions in not self.keeping.regions, False:
            tokens = self.extents.tokens(start, opens_regions)
            outline = Outline(self, tokens, start, self.parser.values.known, indent)
            if not outline.regions or (outline.can_open_regions and not self._shadows(name, outline)):
                break
        if may_hold_other_ops(tokens, text):
            self.doubtful.add(self.offset)
        traits = text_traits(name, tokens, outline.is_function, self.offset not in self.doubtful)
        statement.info = self.info_of(name, traits)
        if outline.locals:
            self.locals[self.offset] = len(outline.locals), outline.doubts
        self.unfinished[statement] = outline, tokens[-1].end if tokens else start
        return self._next_phrase(statement)

    def _shadows(self, name: str, outline: Outline) -> bool:
        """An isolated op may call the arguments of its region by the names of its operands."""
        declared = registry.find_op(name)
        if declared is None or Isolated not in declared.op_traits or not outline.operands:
            return False
        texts = [self.lexer.text[region.start : region.end] for region in outline.regions]
        return not set(outline.operands).isdisjoint(re.findall(TOKEN_PATTERNS["VALUE"], " ".join(texts)))

    def resume(self, statement: Statement, offset: int) -> Phrase:
        if statement not in self.unfinished:
            return super().resume(statement, offset)
        statement.regions.append(Region())
        return self._next_phrase(statement)

    def _next_phrase(self, statement: Statement) -> Phrase:
        (outline, end), read = self.unfinished[statement], len(statement.regions)
        assert statement.info is not None
        phrase: Phrase
        if read < len(outline.regions):
            self.lexer.seek(outline.regions[read].start + 1)
            phrase = Opening(statement.info, _stand_ins(statement, list(outline.locals)))
        else:
            self.lexer.seek(end)
            if outline.location is not None:
                statement.run.locations.append((outline.location, outline.location_offset, -1))
            phrase = Prototype(_model(statement, outline), statement, outline.location)
            del self.unfinished[statement]
            if outline.is_self_contained and self.offset not in self.doubtful:
                phrase.match_follower = PLAIN_START.match
                return phrase
        phrase.is_repeatable = False
        return phrase

    def settle_types(self) -> None:
        """No text gives the type of an opaque op's value, so its uses must agree among themselves."""
        values = self.parser.values
        for value in list(values.presumed):
            values.settle(value, UNRESOLVED)

    def settle_locals(self, module: Operation) -> None:
        """Only the whole file tells whether the values in doubt are defined further down."""
        names_in = cache(partial(_names_in, self.lexer.text))
        for op in module.walk() if self.locals else ():
            if isinstance(op, OpaqueOp) and op.origin_offset in self.locals:
                count, doubts = self.locals[op.origin_offset]
                if not op.regions[0].blocks:
                    op.regions[0].append(Block([UNRESOLVED] * count))
                for region in _unordered_regions_around(op) if doubts else ():
                    for name in names_in(region).intersection(doubts):
                        cause = f"cannot tell if '{op.name}' defines '{name}' or uses the one further down"
                        raise IRError(cause, op.location)


def _stand_ins(statement: Statement, names: list[str]) -> list[Value]:
    first = len(statement.run.names)
    statement.run.names.extend(names)
    return [Value(UNRESOLVED, None, first + position) for position in range(len(names))]


def _model(statement: Statement, outline: Outline) -> Operation:
    assert statement.info is not None
    runs = [list(run) for _, run in groupby(outline.parts, lambda part: isinstance(part, str))]
    parts = [part for run in runs for part in (["".join(map(str, run))] if isinstance(run[0], str) else run)]
    results = [UNRESOLVED] * sum(count for _, count in statement.result_groups)
    regions = statement.regions or ([Region()] if outline.locals else [])
    op = allocate(statement.info)
    initialize(
        op, statement.info, _stand_ins(statement, outline.operands), (), tuple(parts), results, tuple(regions)
    )
    op.successors = tuple(Block() for _ in outline.successors)
    statement.labels = dict(zip(op.successors, outline.successors))
    return op


def _unordered_regions_around(op: Operation | None) -> list[Region]:
    """Those in which a value that is defined further down in the text could be used at `op`."""
    found = []
    while op is not None and op.parent_region is not None:
        if is_graph(op.parent_region) or op.parent_block is not op.parent_region.entry:
            found.append(op.parent_region)
        op = op.parent_op
    return found


def _names_in(text: str, region: Region) -> set[str]:
    names: set[str] = set()
    for block in region.blocks:
        names.update(each.origin[2] for each in block.arguments if isinstance(each.origin, tuple))
        for op in block.ops:
            results = RESULTS.match(text, op.origin_offset) if op.results else None
            names.update(re.findall(TOKEN_PATTERNS["VALUE"], results[0]) if results else ())
    return names
