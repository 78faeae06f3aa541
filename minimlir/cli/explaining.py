"""Showing what the tracing observers find: `--explain` and `--why-not`."""

from __future__ import annotations

import json
import sys
from itertools import count

from minimlir.cli.diagnostics import show
from minimlir.cli.terminal import Styled, write
from minimlir.cli.tool import Instrument
from minimlir.passes.pattern_names import rule_named
from minimlir.rewrite.tracing import Attempt, Explainer, Rewrite, WhyNot

_MOST_LINES = 12


class Explanations(Instrument):
    def __init__(self, as_json: bool) -> None:
        self.observer = Explainer(self._write_json if as_json else self._write_text)
        self.numbers = count(1)

    def _write_text(self, rewrite: Rewrite) -> None:
        parts = [
            (f"{rewrite.location.prefix()}rewrite {next(self.numbers)}: ", "bold"),
            (rewrite.rule.name, "bold cyan"),
            (f" on '{rewrite.op_name}'", ""),
            *[(f"\n  because {fact}", "yellow") for fact in rewrite.facts],
            *_side("-", rewrite.removed, "red"),
            *_side("+", rewrite.added, "green"),
        ]
        write(parts, sys.stderr)

    def _write_json(self, rewrite: Rewrite) -> None:
        at = rewrite.location.position
        record = {
            "step": next(self.numbers),
            "rule": rewrite.rule.name,
            "kind": "fold" if rewrite.rule.is_fold else "pattern",
            "labels": sorted(rewrite.rule.labels),
            "reason": rewrite.rule.reason,
            "op": rewrite.op_name,
            "location": at and {"file": at.file, "line": at.line, "column": at.column},
            "removed": rewrite.removed,
            "added": rewrite.added,
            "facts": rewrite.facts,
        }
        print(json.dumps(record), file=sys.stderr)


def _side(sign: str, lines: list[str], style: str) -> list[Styled]:
    rest = [f"... and {len(lines) - _MOST_LINES} more"] if len(lines) > _MOST_LINES else []
    return [(f"\n  {sign} {line}", style) for line in [*lines[:_MOST_LINES], *rest]]


class Refusals(Instrument):
    def __init__(self, name: str) -> None:
        self.rule = rule_named(name)
        self.observer = WhyNot(self.rule, self._write)
        self.was_tried = False

    def _write(self, attempt: Attempt) -> None:
        name, op = f"'{self.rule.name}'", f"'{attempt.op_name}'"
        self.was_tried |= attempt.fired in (self.rule, None)
        if attempt.fired is None:
            show("remark", f"{name} declined {op}", attempt.location)
            show("note", attempt.code, attempt.declined_at)
        elif attempt.fired is self.rule:
            show("remark", f"{name} fired on {op}", attempt.location)
        else:
            show("remark", f"'{attempt.fired.name}' came before {name} on {op}", attempt.location)

    def finish(self) -> None:
        if not self.was_tried:
            causes = "no op of its kind was left, it is switched off, or its pass did not run"
            show("remark", f"'{self.rule.name}' was never tried: {causes}")
