"""Finding the line at which a rule gives up on an op."""

from __future__ import annotations

import linecache
import re
import sys
from collections.abc import Callable
from types import FrameType
from typing import Any, NamedTuple

from minimlir.ir.graph import Operation
from minimlir.ir.locations import UNKNOWN_LOCATION, FileLocation, Location
from minimlir.rewrite.cleanup import dead_op
from minimlir.rewrite.observer import Observer
from minimlir.rewrite.rule import Rule

_GIVING_UP = re.compile(r"\s*(return( None)?|continue|break)\s*(#.*)?$")


class Attempt(NamedTuple):
    """What happened at an op of the rule's kind. `fired` is that rule, another that came first, or `None`."""

    rule: Rule[Any]
    op_name: str
    location: Location
    fired: Rule[Any] | None
    declined_at: Location | None = None
    code: str = ""


class WhyNot(Observer):
    """Calls `tell` for each attempt, but not for one that repeats an earlier one on the same op."""

    def __init__(self, rule: Rule[Any], tell: Callable[[Attempt], object]) -> None:
        self.rule = rule
        self.tell = tell
        self.told: dict[Operation, set[Attempt]] = {}
        self.location: Location = UNKNOWN_LOCATION
        self.lines: list[int] = []
        self.other_tracer: Any = None

    def start(self, root: Operation) -> None:
        self.told = {}

    def before(self, rule: Rule[Any], op: Operation) -> None:
        if self.rule.applies_to(op.info):
            self.location = op.location
        if rule is self.rule:
            self.lines, self.other_tracer = [], sys.gettrace()
            sys.settrace(self._enter)

    def _enter(self, frame: FrameType, event: str, argument: object) -> Any:
        return self._follow if frame.f_code is self.rule.function.__code__ and not self.lines else None

    def _follow(self, frame: FrameType, event: str, argument: object) -> Any:
        if event == "line":
            self.lines.append(frame.f_lineno)
        elif event == "return":
            sys.settrace(self.other_tracer)
        return self._follow

    def after(self, rule: Rule[Any], op: Operation, fired: bool) -> None:
        if rule is self.rule:
            attempt = Attempt(self.rule, op.name, self.location, rule) if fired else self._refusal(op)
        elif fired and op not in self.told and self.rule.applies_to(op.info):
            attempt = Attempt(self.rule, op.name, self.location, rule)
        else:
            return
        if attempt not in self.told.setdefault(op, set()):
            self.told[op].add(attempt)
            self.tell(attempt)

    def _refusal(self, op: Operation) -> Attempt:
        """A bare `return None` says nothing: the cause is the test that led to it."""
        if (stated := self.rule.refusal()) is not None:
            return Attempt(self.rule, op.name, self.location, None, *stated)
        code = self.rule.function.__code__
        texts = [(line, linecache.getline(code.co_filename, line)) for line in reversed(self.lines)]
        line, text = next((each for each in texts if not _GIVING_UP.match(each[1])), texts[0])
        at = FileLocation(code.co_filename, line, len(text) - len(text.lstrip()) + 1)
        return Attempt(self.rule, op.name, self.location, None, at, text.strip())


class WhyNotHere(WhyNot):
    """Follows every rule, but only on the ops that `is_asked`."""

    def __init__(self, is_asked: Callable[[Operation], bool], tell: Callable[[Attempt], object]) -> None:
        super().__init__(dead_op, tell)
        self.is_asked = is_asked
        self.is_following = False

    def before(self, rule: Rule[Any], op: Operation) -> None:
        self.is_following = self.is_asked(op)
        if self.is_following:
            self.rule = rule
            super().before(rule, op)

    def after(self, rule: Rule[Any], op: Operation, fired: bool) -> None:
        if self.is_following:
            super().after(rule, op, fired)
