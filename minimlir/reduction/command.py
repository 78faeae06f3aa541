"""Reducing a file while a shell command succeeds on it."""

from __future__ import annotations

import re
import shlex
from subprocess import TimeoutExpired
from time import monotonic

from minimlir.files import write_text
from minimlir.ir import IRError, Operation
from minimlir.ir.locations import Source
from minimlir.reading import SPLIT_MARKER, read_module, read_source, split
from minimlir.shell import run_shell
from minimlir.syntax.printer import to_text


class CommandTest:
    """Runs a command on each candidate. `{}` in it stands for `path`, where the candidate is written."""

    def __init__(self, command: str, path: str, timeout: float | None, keep_unknown_ops: bool) -> None:
        self.command = command.replace("{}", shlex.quote(path))
        self.path = path
        self.timeout = timeout
        self.keep_unknown_ops = keep_unknown_ops
        self.has_locations = False
        self.runs = 0
        self.errors = ""

    def __call__(self, module: Operation) -> bool:
        text = self.text_of(module)
        if self.keep_unknown_ops:  # Their values may have no type that could be written.
            try:
                read_module(Source(text, "<candidate>"), keep_unknown_ops=True)
            except IRError:
                return False
        return self._succeeds(text)

    def text_of(self, module: Operation) -> str:
        return to_text(module, locations=True) if self.has_locations else str(module)

    def starting_point(self, path: str) -> Operation:
        """The first part of the file that is valid and passes the test."""
        whole = read_source(path)
        text, file, parts = whole.text, whole.file, list(split(whole, SPLIT_MARKER))
        for source in parts:
            try:
                module, _ = read_module(source, True, self.keep_unknown_ops)
            except IRError:
                if len(parts) == 1:
                    raise
                continue
            self.has_locations = bool(re.search(r"(?m)^(?!\s*//).*\bloc\(", source.text))
            if self(module):
                return module
        is_printing_at_fault = bool(text) and self._succeeds(text)
        cause = "succeeds on the file as written, but not as printed"
        cause = cause if is_printing_at_fault else "fails on the file itself"
        notes = [(None, f"the test wrote: {line}") for line in self.errors.splitlines()[:3]]
        raise IRError(f"there is nothing to reduce in {file}: the test {cause}", notes=notes)

    def _succeeds(self, text: str) -> bool:
        write_text(self.path, text)
        self.runs += 1
        start = monotonic()
        try:
            done = run_shell(self.command, self.timeout)
        except TimeoutExpired:
            return False
        holds, self.errors = done.returncode == 0, done.stderr.strip()
        if holds and self.timeout is None:
            self.timeout = 10 + 10 * (monotonic() - start)
        return holds
