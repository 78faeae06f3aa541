"""Reading and running the RUN lines of a test."""

from __future__ import annotations

import os
import re
import shlex
from collections.abc import Iterator
from tempfile import TemporaryDirectory
from typing import NamedTuple

from minimlir.ir.errors import IRError
from minimlir.ir.locations import FileLocation, Source
from minimlir.shell import run_shell

_RUN = re.compile(r"//\s*RUN:((?:.*\\\s*\n\s*//\s*RUN:)*.*)")
_CONTINUATION = re.compile(r"\\\s*\n\s*//\s*RUN:")
_FILECHECK = re.compile(r"\|\s*(?:FileCheck|filecheck)[\w.-]*(\s[^|]*)$")
_PREFIXES = re.compile(r"-check-prefix(?:es)?[= ]\s*[\"']?([\w,-]+)")


class RunLine(NamedTuple):
    """`command` is what stands before `| FileCheck %s`. A line without that has no `prefixes`."""

    command: str
    prefixes: list[str]
    location: FileLocation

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
        if check is None or "%s" not in check[1]:
            yield RunLine(line, [], location)
        else:
            named = [prefix for found in _PREFIXES.findall(check[1]) for prefix in found.split(",")]
            yield RunLine(line[: check.start()], named or ["CHECK"], location)


def outputs_of(runs: list[RunLine], path: str) -> list[Output]:
    """A line that is not checked is run only if it may leave something in `%t` for a later one."""
    outputs = []
    with TemporaryDirectory() as scratch:
        for run in runs:
            if not run.prefixes and "%t" not in run.command:
                continue
            done = run_shell(f"set -o pipefail; {_substituted(run.command, path, scratch)}")
            if run.prefixes and done.returncode != 0:
                said = f":\n{done.stderr.rstrip()}" if done.stderr.strip() else ""
                raise IRError(f"this command failed with status {done.returncode}{said}", run.location)
            if run.prefixes:
                outputs.append(Output(run, done.stdout))
    return outputs


def _substituted(command: str, path: str, scratch: str) -> str:
    file = os.path.abspath(path)
    folder = os.path.dirname(file)
    meanings = {"%s": file, "%S": folder, "%p": folder, "%t": os.path.join(scratch, "t"), "%%": "%"}
    return re.sub(r"%[sSpt%]", lambda match: shlex.quote(meanings[match[0]]), command)
