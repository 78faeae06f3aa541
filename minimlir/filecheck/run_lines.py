"""Reading and running the RUN lines of a test."""

from __future__ import annotations

import os
import re
import shlex
import shutil
import sys
from collections.abc import Iterator
from tempfile import TemporaryDirectory
from typing import NamedTuple

from minimlir.files import write_text
from minimlir.ir.errors import IRError
from minimlir.ir.locations import FileLocation, Source
from minimlir.shell import run_shell

_RUN = re.compile(r"//\s*RUN:((?:.*\\\s*\n\s*//\s*RUN:)*.*)")
_CONTINUATION = re.compile(r"\\\s*\n\s*//\s*RUN:")
_FILECHECK = re.compile(r"\|\s*((?:FileCheck|filecheck)[\w.-]*)(\s[^|]*)$")
_PREFIXES = re.compile(r"-check-prefix(?:es)?[= ]\s*[\"']?([\w,-]+)")


class RunLine(NamedTuple):
    """`command` is what stands before `| FileCheck %s`. A line without that has no `prefixes`."""

    command: str
    prefixes: list[str]
    location: FileLocation
    checker: str = ""
    checker_arguments: str = ""

    def has_flag(self, name: str) -> bool:
        return re.search(rf"\s--?{name}(?!=(?:0|false))", self.checker_arguments) is not None

    @property
    def shows_diagnostics(self) -> bool:
        """They name lines of the file, which new CHECK lines would move."""
        return "2>&1" in self.command or "|&" in self.command


class Output(NamedTuple):
    run: RunLine
    text: str


def run_lines(source: Source) -> Iterator[RunLine]:
    for match in _RUN.finditer(source.text):
        line, location = _CONTINUATION.sub(" ", match[1]).strip(), source.location(match.start())
        check = _FILECHECK.search(line)
        if check is None or "%s" not in check[2]:
            yield RunLine(line, [], location)
        else:
            named = [prefix for found in _PREFIXES.findall(check[2]) for prefix in found.split(",")]
            yield RunLine(line[: check.start()], named or ["CHECK"], location, *check.groups())


def outputs_of(runs: list[RunLine], path: str) -> list[Output]:
    outputs = []
    with TemporaryDirectory() as scratch:
        for run in filter(_matters, runs):
            done = run_shell(f"set -o pipefail; {_substituted(run.command, path, path, scratch)}")
            if run.prefixes and done.returncode != 0:
                said = f":\n{done.stderr.rstrip()}" if done.stderr.strip() else ""
                raise IRError(f"this command failed with status {done.returncode}{said}", run.location)
            if run.prefixes:
                outputs.append(Output(run, done.stdout))
    return outputs


def require_passing(runs: list[RunLine], text: str, path: str) -> None:
    """Runs the whole lines on a copy of the test that holds `text`."""
    with TemporaryDirectory() as scratch, TemporaryDirectory() as folder:
        copy = os.path.join(folder, os.path.basename(path))
        write_text(copy, text)
        for run in filter(_matters, runs):
            check = f" | {_program(run.checker)}{run.checker_arguments}" if run.prefixes else ""
            done = run_shell(f"set -o pipefail; {_substituted(run.command + check, copy, path, scratch)}")
            if run.prefixes and done.returncode != 0:
                said = (done.stderr + done.stdout).replace(copy, "the new text").splitlines()[:3]
                notes = [(None, line) for line in said]
                raise IRError("the new checks would not pass, so the file stays", run.location, notes)


def _matters(run: RunLine) -> bool:
    """A line that is not checked is run only if it may leave something in `%t` for a later one."""
    return bool(run.prefixes) or "%t" in run.command


def _program(checker: str) -> str:
    """lit finds FileCheck in the build tree, where we cannot; the one from PyPI then stands in for it."""
    return checker if shutil.which(checker) else f"{shlex.quote(sys.executable)} -m filecheck"


def _substituted(command: str, test: str, path: str, scratch: str) -> str:
    """`test` is the file at `path`, or a copy of it."""
    file, folder = os.path.abspath(test), os.path.dirname(os.path.abspath(path))
    meanings = {"%s": file, "%S": folder, "%p": folder, "%t": os.path.join(scratch, "t"), "%%": "%"}
    return re.sub(r"%[sSpt%]", lambda match: shlex.quote(meanings[match[0]]), command)
