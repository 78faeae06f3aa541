"""What a search reports."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass, field
from itertools import count, groupby
from textwrap import indent

from minimlir.files import write_text


@dataclass(frozen=True)
class Finding:
    """A fault, with the smallest program that was found to show it."""

    culprit: str
    """The name of the rule, or the command of the tool."""
    fault: str
    """What it does, such as `changes a result`."""
    evidence: str
    """The counterexample, the verifier's message or the exception."""
    before: str
    after: str
    """Empty if there is no result to show."""
    run_line: str
    """A lit command that fails for as long as the fault is there."""

    @property
    def lit_test(self) -> str:
        notes = indent(f"'{self.culprit}' {self.fault}.\n{self.evidence}".strip(), "// ", lambda line: True)
        return f"// RUN: {self.run_line}\n\n{notes}\n{self.before}\n"

    def save(self, folder: str | os.PathLike[str]) -> str:
        """Writes the lit test into a new file, which finds its plug-ins from there. Gives the path."""
        stem = os.path.join(folder, re.sub(r"\W+", "-", os.path.basename(self.culprit)).strip("-")[:60])
        paths = (f"{stem}{f'-{number}' * (number > 1)}.mlir" for number in count(1))
        path = next(path for path in paths if not os.path.lexists(path))
        test = re.sub(
            r"(--load-\w+ )(/\S+)",
            lambda flag: f"{flag[1]}%S/{os.path.relpath(flag[2], folder)}",
            self.lit_test,
        )
        write_text(path, test)
        return path

    def __str__(self) -> str:
        parts = [f"error: '{self.culprit}' {self.fault}", self.evidence]
        if self.after:
            parts += ["before:", indent(self.before, "  "), "after:", indent(self.after, "  ")]
        return "\n".join([*filter(None, parts), "as a lit test:", indent(self.lit_test.rstrip(), "  ")])


@dataclass
class RuleReport:
    """How one rule fared."""

    name: str
    variants: int = 0
    """How many different programs it was run on."""
    fired: int = 0
    """How many different rewrites of those were judged."""
    proved: int = 0
    tested: int = 0
    missed_lines: list[int] = field(default_factory=list)
    """The lines that never ran, in the rule and in the functions of its file that it calls."""
    obstacle: str = ""
    """Why the first rewrite that was neither proved nor tested could not be checked."""
    finding: Finding | None = None

    @property
    def warning(self) -> str | None:
        if self.finding is not None or self.proved or self.tested:
            return None
        if self.fired:
            return f"no rewrite of '{self.name}' could be checked: {self.obstacle}"
        return f"'{self.name}' never fired in {self.variants} variants"

    def __str__(self) -> str:
        if self.finding is not None:
            return f"{self.name}: {self.finding.fault}"
        unchecked = self.fired - self.proved - self.tested
        counts = f"{self.proved} proved, {self.tested} tested, {unchecked} not checked"
        lines = f"never ran: {_ranges(self.missed_lines)}" if self.missed_lines else "all lines ran"
        return f"{self.name}: fired {self.fired} times in {self.variants} variants: {counts}; {lines}"


def _ranges(lines: list[int]) -> str:
    runs = [[line for _, line in run] for _, run in groupby(enumerate(lines), lambda pair: pair[1] - pair[0])]
    texts = [f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]
    return f"line{'s' * (len(lines) > 1)} {', '.join(texts)}"


@dataclass
class FuzzReport:
    """`str()` gives the findings, and a line for each rule."""

    rules: list[RuleReport]

    @property
    def findings(self) -> list[Finding]:
        return [rule.finding for rule in self.rules if rule.finding is not None]

    @property
    def warnings(self) -> list[str]:
        return [rule.warning for rule in self.rules if rule.warning is not None]

    @property
    def summary(self) -> str:
        return "\n".join(map(str, self.rules))

    def __str__(self) -> str:
        warnings = [f"warning: {warning}" for warning in self.warnings]
        return "\n".join(map(str, [*self.findings, self.summary, *warnings]))


class FuzzError(AssertionError):
    """A rule is at fault, or in a strict search never fired."""

    def __init__(self, report: FuzzReport) -> None:
        super().__init__(report)
        self.report = report
