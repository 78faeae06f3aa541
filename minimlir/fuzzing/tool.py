"""Running the user's own `opt` tool on many programs at once."""

from __future__ import annotations

import os
import re
import shlex
from collections.abc import Sequence
from subprocess import TimeoutExpired
from tempfile import TemporaryDirectory
from time import monotonic
from typing import Final, NamedTuple

from minimlir.files import write_text
from minimlir.ir import IRError
from minimlir.reading import SPLIT_MARKER
from minimlir.shell import run_shell

CRASHES: Final = "crashes"
HANGS: Final = "hangs"
FAILS: Final = "fails on a valid program"

_SECONDS: Final = 20
_PARTS: Final = 5
_SIGNALLED: Final = 128


class Answer(NamedTuple):
    """`fault` is empty if the tool printed `text`; else `text` is what it complained of."""

    fault: str
    text: str


class Tool:
    """`command` takes a file, in place of `{}` or at its end, and knows `--split-input-file`."""

    def __init__(self, command: str) -> None:
        self.command = command
        self.slowest = 0.0
        """The seconds of the longest run that ended."""
        self.is_patient = True
        """Else a run is stopped once it has taken far longer than the others."""

    def run_line(self) -> str:
        return self.command.replace("{}", "%s") if "{}" in self.command else f"{self.command} %s"

    def require_working(self) -> None:
        probes = ["func.func @f() {\n  return\n}"] * 2
        for answer in self._batch(self.command, probes) or [Answer(FAILS, "it did not print two parts")]:
            if answer.fault:
                notes = [(None, line) for line in self._run(self.command, probes)[2].splitlines()[:3]]
                raise IRError(
                    f"'{self.command}' fails on two empty functions with --split-input-file", None, notes
                )
        self.is_patient = False

    def answers(self, programs: Sequence[str]) -> list[Answer | None]:
        """`None` for a program that the tool refuses even without its passes."""
        found: list[Answer | None] = list(self._answers(self.command, programs))
        failed = [at for at, answer in enumerate(found) if answer is not None and answer.fault]
        words = shlex.split(self.command)
        bare = shlex.join([word for word in words if not word.startswith("-") or "unregistered" in word])
        for at, answer in zip(
            failed, self._answers(bare.replace("'{}'", "{}"), [programs[at] for at in failed])
        ):
            if answer.fault:
                found[at] = None
        return found

    def hangs_on(self, program: str) -> bool:
        """With all the patience that there is."""
        return Tool(self.command)._run(self.command, [program])[0] is None

    def _answers(self, command: str, programs: Sequence[str]) -> list[Answer]:
        """A crash takes the whole batch with it."""
        answers = self._batch(command, programs) if programs else []
        if answers is not None:
            return answers
        size = -(-len(programs) // _PARTS)
        parts = [programs[start : start + size] for start in range(0, len(programs), size)]
        return [answer for part in parts for answer in self._answers(command, part)]

    def _batch(self, command: str, programs: Sequence[str]) -> list[Answer] | None:
        status, output, errors = self._run(command, programs)
        parts = output.split(SPLIT_MARKER)
        has_crashed = status is None or status < 0 or status > _SIGNALLED or "internal error" in errors
        if len(programs) == 1 and (has_crashed or not output.strip()):
            fault = HANGS if status is None else CRASHES if has_crashed else FAILS
            return [Answer(fault, _complaint(errors) or (f"its exit status is {status}" if status else ""))]
        if len(programs) == 1:
            return [Answer("", output)]
        if has_crashed or len(parts) != len(programs):
            return None
        return [Answer("" if part.strip() else FAILS, part.strip()) for part in parts]

    def _run(self, command: str, programs: Sequence[str]) -> tuple[int | None, str, str]:
        with TemporaryDirectory() as scratch:
            path = os.path.join(scratch, "variants.mlir")
            write_text(path, f"\n{SPLIT_MARKER}\n".join(programs) + "\n")
            words = f"--split-input-file {shlex.quote(path)}"
            line = command.replace("{}", words) if "{}" in command else f"{command} {words}"
            start, limit = monotonic(), _SECONDS if self.is_patient else min(1 + 3 * self.slowest, _SECONDS)
            try:
                # Symbols for a stack trace take LLVM far longer than the crash itself.
                done = run_shell(f"export LLVM_DISABLE_SYMBOLIZATION=1; {line}", limit)
            except TimeoutExpired:
                return None, "", f"it was stopped after {_SECONDS} seconds"
        self.slowest = max(self.slowest, monotonic() - start)
        return done.returncode, done.stdout, done.stderr


def _complaint(errors: str) -> str:
    found = re.search(r"(?m)(Assertion .*|LLVM ERROR.*|internal error.*|error: .*|it was stopped.*)$", errors)
    return found[1] if found else ""
