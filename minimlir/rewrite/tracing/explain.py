"""Recording each rewrite, with the ops that it changed."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from minimlir.ir.graph import Operation
from minimlir.ir.locations import UNKNOWN_LOCATION, Location
from minimlir.rewrite.observer import Observer
from minimlir.rewrite.rule import Fact, Rule
from minimlir.rewrite.tracing.listing import Listing


class Rewrite(NamedTuple):
    """An op that was changed in place is among both the `removed` and the `added` lines."""

    rule: Rule[Any]
    op_name: str
    location: Location
    removed: list[str]
    added: list[str]
    facts: list[str]


class Explainer(Observer):
    """Calls `tell` for each rewrite. It keeps a line for each op, and spells only the touched ones again."""

    def __init__(self, tell: Callable[[Rewrite], object]) -> None:
        self.tell = tell
        self.listing: Listing | None = None
        self.lines: dict[Operation, str] = {}
        self.ages: dict[Operation, int] = {}
        self.suspects: dict[Operation, None] = {}
        self.location: Location = UNKNOWN_LOCATION
        # Where each constant was written, which it forgets when it is gathered.
        self.places: dict[Operation, Location] = {}
        self.facts: list[str] = []

    def start(self, root: Operation) -> None:
        top = root
        while top.parent_op is not None:
            top = top.parent_op
        if self.listing is None or self.listing.top is not top:
            self.listing, self.places = Listing(top), {}
            self.listing.use_written_names()
        self.lines = {op: self.listing.line(op) for op in root.walk()}
        self.ages = {op: age for age, op in enumerate(self.lines)}

    def before(self, rule: Rule[Any], op: Operation) -> None:
        self.location = self.places.get(op) or op.location
        if op.info.is_constant:
            self.places[op] = self.location
        self.suspects, self.facts = {op: None}, []

    def touched(self, op: Operation) -> None:
        self.suspects[op] = None

    def because(self, facts: Callable[[], Sequence[Fact]]) -> None:
        assert self.listing is not None
        name = self.listing.name
        self.facts = [
            fact if isinstance(fact, str) else fact[0].format(*map(name, fact[1])) for fact in facts()
        ]

    def after(self, rule: Rule[Any], op: Operation, fired: bool) -> None:
        if fired:
            self._suspect_constants_before(op)
            self.tell(Rewrite(rule, op.name, self.location, *self._changes(), self.facts))

    def _suspect_constants_before(self, op: Operation) -> None:
        """A fold that knows only some results places their constants itself, unseen by the driver."""
        new = op.previous_op
        while new is not None and new not in self.ages and new.info.is_constant:
            self.suspects.update(dict.fromkeys([new, *new.results[0].users]))
            new = new.previous_op

    def _changes(self) -> tuple[list[str], list[str]]:
        assert self.listing is not None
        new = [op for op in self.suspects if op not in self.ages]
        old = sorted([op for op in self.suspects if op in self.ages], key=self.ages.__getitem__)
        removed, added = [], []
        for op in [*new, *old]:
            self.ages.setdefault(op, len(self.ages))
            before = self.lines.pop(op, None)
            if op.parent_block is not None or op is self.listing.top:
                self.lines[op] = self.listing.line(op)
            after = self.lines.get(op)
            if before != after:
                removed += [before] if before else []
                added += [after] if after else []
        return removed, added
