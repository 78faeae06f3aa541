"""Watching a run of the driver."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from minimlir.ir.graph import Operation
from minimlir.rewrite.report import Report
from minimlir.rewrite.rule import Fact, Rule


class Observer:
    """It is told of every attempt, the driver's own clean-up included. It may raise to end the run."""

    def before_pass(self, name: str, op: Operation) -> None:
        """A pass of a pipeline starts on `op`. It may run the driver any number of times, or not at all."""

    def after_pass(self, name: str, op: Operation) -> None:
        pass

    def start(self, root: Operation) -> None:
        pass

    def before(self, rule: Rule[Any], op: Operation) -> None:
        pass

    def touched(self, op: Operation) -> None:
        """The rule that is running may have built, changed or moved this op, or is about to erase it."""

    def because(self, facts: Callable[[], Sequence[Fact]]) -> None:
        """Comes before `after` if the rule fired and gave its facts to `Rewriter.because`."""

    def after(self, rule: Rule[Any], op: Operation, fired: bool) -> None:
        """If the rule fired, its result has been applied, and `op` may be gone."""

    def finish(self, report: Report) -> None:
        pass
