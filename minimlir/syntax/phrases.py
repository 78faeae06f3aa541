"""What a statement's text does, whatever its values, blocks and locations are, and its `Line.literal`.

One with regions is read in phrases: up to the first `{`, from each `}` to the next `{`, and the rest.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final

from minimlir.ir.attributes import IntegerAttr
from minimlir.ir.codecs import SYMBOL_NAME, SYMBOL_REFERENCE, AttributeOf
from minimlir.ir.errors import IRError
from minimlir.ir.graph import Block, Operation, Region, Value
from minimlir.ir.interned import Type
from minimlir.ir.locations import Location
from minimlir.ir.schema import Schema
from minimlir.ir.traits import OpInfo
from minimlir.syntax.literals import number_attribute
from minimlir.syntax.lr import Run
from minimlir.syntax.pieces import AttributesPiece, PropertyPiece
from minimlir.syntax.tables import STATEMENT, table_for
from minimlir.syntax.template import Template

_SYMBOL_CODECS: Final = (SYMBOL_NAME, SYMBOL_REFERENCE)


class Phrase:
    """What a piece of text does. Values, labels and locations go by their position in the statement."""

    def __init__(self) -> None:
        # Positions whose names were compared, and whether they were equal.
        self.comparisons: list[tuple[int, int, bool]] = []
        # The same text does the same wherever it stands.
        self.is_repeatable = True
        # If set, the text does the same only where this matches what follows it.
        self.match_follower: Callable[[str, int], object] | None = None
        # The first characters of a next line that may still turn out to go on with this one.
        self.untried_followers = ""
        # By the position of an argument's name, that of its location.
        self.argument_locations: dict[int, int] = {}

    def takes(self, literal: str) -> bool:
        """Whether it serves a statement with this literal too."""
        return True

    def place_locations(self, arguments: list[Value], read: list[tuple[Any, int, int]]) -> None:
        """A location that belongs to no argument has become a part of the op, which cannot be exchanged."""
        origins = {argument.index: argument.origin for argument in arguments}
        for position, (location, _, name) in enumerate(read):
            if origins.get(name) is location and name not in self.argument_locations:
                self.argument_locations[name] = position
            else:
                self.is_repeatable = False


class Label(Phrase):
    def __init__(self, arguments: list[Value], statement: Statement) -> None:
        super().__init__()
        self.arguments = arguments
        self.place_locations(arguments, statement.run.locations)


class Opening(Phrase):
    """Up to the `{` of a region."""

    def __init__(self, info: OpInfo, arguments: list[Value]) -> None:
        super().__init__()
        self.info = info
        self.arguments = [argument.index for argument in arguments]
        # By its text, what may follow the region.
        self.sequels: dict[str, Phrase] = {}


class Prototype(Phrase):
    """The end of an op."""

    def __init__(self, model: Operation, statement: Statement, location: Location | None) -> None:
        super().__init__()
        self.model = model
        self.location = location
        self.result_groups = statement.result_groups
        self.result_types: list[Type] = model.result_types
        self.arguments = statement.arguments
        read = statement.run.locations
        self.location_position = len(read) - 1 if read and read[-1][0] is location else -1
        if read:
            self.place_locations(self.arguments, read if self.location_position < 0 else read[:-1])
        self.successors: list[int] = []
        if model.successors:
            labels = {block: position for position, block in enumerate(statement.labels)}
            self.successors = [labels[block] for block in model.successors]
        # The property that the statement's literal gives, if nothing else depends on that.
        self.literal_property = -1
        self.properties_by_literal: dict[str, tuple[Any, ...]] = {}
        # For each region of the op, which one of the text it is; -1 if the text has none for it.
        self.regions: list[int] = []
        if model.regions:
            positions = {region: position for position, region in enumerate(statement.regions)}
            self.regions = [positions.get(region, -1) for region in model.regions]
        self.is_custom = statement.template is not None
        if self.is_custom:
            self.untried_followers = '%^"'

    def place_literal(self, literal: str, statement: Statement) -> None:
        schema, template = self.model.info, statement.template
        if template is not None and isinstance(schema, Schema) and "finish_reading" not in schema.overrides:
            pieces = [piece for piece in template.readers if not isinstance(piece, AttributesPiece)]
            for piece in pieces:
                if isinstance(piece, PropertyPiece) and self._gives(piece, literal, statement, len(pieces)):
                    self.literal_property = piece.field.position
                    break
        self.properties_by_literal[literal] = self.model.properties

    def _gives(self, piece: PropertyPiece, literal: str, statement: Statement, pieces: int) -> bool:
        value, codec = self.model.properties[piece.field.position], piece.field.codec
        if codec in _SYMBOL_CODECS:
            # It is the very string that was read, which proves nothing for a single letter.
            return len(literal) > 1 and value is statement.first_symbol and bool(value == literal)
        is_constant = self.model.info.is_constant and pieces == 1 and type(codec) is AttributeOf
        return is_constant and isinstance(value, IntegerAttr) and literal.lstrip("-").isdigit()

    def takes(self, literal: str) -> bool:
        if literal not in self.properties_by_literal and self.literal_property >= 0:
            properties = list(self.model.properties)
            old = properties[self.literal_property]
            try:
                new = literal if isinstance(old, str) else number_attribute(literal, old.type)
            except IRError:  # The tables will tell where.
                return False
            properties[self.literal_property] = new
            self.properties_by_literal[literal] = tuple(properties)
        return literal in self.properties_by_literal


class Metadata(Phrase):
    def __init__(self, sections: dict[str, Any]) -> None:
        super().__init__()
        self.sections = sections


class Statement:
    """The state of reading one statement."""

    def __init__(self) -> None:
        self.run = Run(table_for(STATEMENT), "start")
        self.info: OpInfo | None = None
        self.template: Template | None = None
        self.name_offset = 0
        # The position of each name that the op defines, and its number of results.
        self.result_groups: list[tuple[int, int]] = []
        self.arguments: list[Value] = []
        self.arguments_placed = 0
        # In the order of the text.
        self.labels: dict[Block, str] = {}
        self.first_symbol: object = None
        self.regions: list[Region] = []
