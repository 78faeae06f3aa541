"""Showing what the tracing observers find: `--explain` and `--why-not`."""

from __future__ import annotations

import json
import re
import sys
from itertools import count

from minimlir.cli.diagnostics import show
from minimlir.cli.terminal import Styled, write
from minimlir.cli.tool import Instrument, Stage
from minimlir.ir import Operation
from minimlir.ir.locations import Source
from minimlir.ir.registry import all_ops, find_op, is_dialect
from minimlir.passes.base import PipelineError, nearest_hint
from minimlir.passes.pattern_names import rule_named
from minimlir.rewrite.tracing import Attempt, Explainer, Rewrite, WhyNot, WhyNotHere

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
    """`subject` is the name of a rule or of an op, or a line of the input: `12` or `FILE:12`."""

    def __init__(self, subject: str) -> None:
        self.was_tried = False
        self.source: Source | None = None
        if place := re.fullmatch(r"(?:.*?:)??(\d{1,18})(?::\d+)?", subject):
            self.observer = WhyNotHere(lambda op: self._line_of(op) == int(place[1]), self._write)
            self.silence = f"no rule was tried at line {place[1]}: no op with rules starts there"
        elif "." in subject:
            if is_dialect(subject.partition(".")[0]) and find_op(subject) is None:
                raise PipelineError(f"there is no op '{subject}'{nearest_hint(subject, list(all_ops()))}")
            self.observer = WhyNotHere(lambda op: op.name == subject, self._write)
            self.silence = f"no rule was tried on '{subject}': no pass met one, or it has no rules"
        else:
            self.observer = WhyNot(rule_named(subject), self._write)
            causes = "no op of its kind was left, it is switched off, or its pass did not run"
            self.silence = f"'{subject}' was never tried: {causes}"

    def _write(self, attempt: Attempt) -> None:
        name, op = f"'{attempt.rule.name}'", f"'{attempt.op_name}'"
        self.was_tried |= attempt.fired in (attempt.rule, None)
        if attempt.fired is None:
            show("remark", f"{name} declined {op}", attempt.location)
            show("note", attempt.code, attempt.declined_at)
        elif attempt.fired is attempt.rule:
            show("remark", f"{name} fired on {op}", attempt.location)
        else:
            show("remark", f"'{attempt.fired.name}' came before {name} on {op}", attempt.location)

    def finish(self) -> None:
        if not self.was_tried:
            show("remark", self.silence)

    def after(self, stage: Stage, op: Operation, outcome: object) -> None:
        if isinstance(outcome, Source):
            self.source = outcome

    def _line_of(self, op: Operation) -> int | None:
        """Where the op stands in the input, also if it has a `loc(...)` of its own."""
        is_read = self.source is not None and op.origin_offset > 0
        at = self.source.op_location(op.origin_offset) if self.source and is_read else op.location.position
        return None if at is None else at.line
