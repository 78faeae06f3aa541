"""What a statement's text does, whatever its values are called.

One with regions is read in phrases: up to the first `{`, from each `}` to the next `{`, and the rest.
"""

from __future__ import annotations

from typing import Any

from minimlir.ir.graph import Block, Operation, Region, Value
from minimlir.ir.interned import Type
from minimlir.ir.locations import Location
from minimlir.ir.traits import OpInfo
from minimlir.syntax.lr import Run
from minimlir.syntax.tables import STATEMENT, table_for
from minimlir.syntax.template import Template


class Phrase:
    """What a piece of text does. Values are known by their position among the names in the statement."""

    def __init__(self) -> None:
        # Positions whose names were compared, and whether they were equal.
        self.comparisons: list[tuple[int, int, bool]] = []
        # The same text does the same wherever it stands.
        self.is_repeatable = True


class Label(Phrase):
    def __init__(self, name: str, arguments: list[Value]) -> None:
        super().__init__()
        self.name = name
        self.arguments = arguments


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
        self.successors = [statement.labels[block] for block in model.successors]
        # For each region of the op, which one of the text it is; -1 if the text has none for it.
        positions = {region: position for position, region in enumerate(statement.regions)}
        self.regions = [positions.get(region, -1) for region in model.regions]
        self.is_custom = statement.template is not None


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
        self.labels: dict[Block, str] = {}
        self.regions: list[Region] = []
