"""`minimlir-reduce`: shrink a file while a command still succeeds on it."""

from __future__ import annotations

import gc
import os
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from subprocess import TimeoutExpired
from tempfile import TemporaryDirectory
from time import monotonic

from minimlir import plugins
from minimlir.cli.flags import HELP, Arguments, Flag, UsageError, flags_text
from minimlir.cli.process import exit_with, status_of
from minimlir.files import display_name, read_text, write_text
from minimlir.ir import IRError, Operation
from minimlir.reading import SPLIT_MARKER, read_module, split
from minimlir.reduction.search import Progress, Reduction
from minimlir.shell import run_shell

USAGE = "usage: minimlir-reduce FILE --test 'COMMAND {}' [-o FILE] [FLAG ...]"
FLAGS = [
    Flag("test", "COMMAND", "A shell command that exits with 0 if the file {} shows the bug"),
    Flag("o", "FILE", "Write the result here"),
    Flag("timeout", "N", "Seconds after which a test counts as failed (default: 10 + 10 times the first)"),
    Flag("keep-unknown-ops", "", "Keep ops of unknown dialects as they are written, in any syntax"),
    Flag("load-plugin", "FILE.py", "Add the ops of a file; may be repeated"),
    *HELP,
]


class _Test:
    def __init__(self, command: str, path: str, timeout: float | None) -> None:
        self.command = command.replace("{}", shlex.quote(path))
        self.path = path
        self.timeout = timeout
        self.runs = 0
        self.errors = ""

    def __call__(self, text: str) -> bool:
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


def _starting_point(path: str, test: _Test, keep_unknown_ops: bool) -> Operation:
    """The first part of the file that is valid and passes the test."""
    text, file = read_text(path), display_name(path)
    parts = list(split(text, file, SPLIT_MARKER))
    for source in parts:
        try:
            module, _ = read_module(source, True, keep_unknown_ops)
        except IRError:
            if len(parts) == 1:
                raise
            continue
        if test(str(module)):
            return module
    cause = (
        "succeeds on the file as written, but not as printed" if test(text) else "fails on the file itself"
    )
    notes = [(None, f"the test wrote: {line}") for line in test.errors.splitlines()[:3]]
    raise IRError(f"there is nothing to reduce in {file}: the test {cause}", notes=notes)


@contextmanager
def _progress_bar(reduction: Reduction, test: _Test) -> Iterator[Progress]:
    from rich.console import Console
    from rich.progress import Progress as Bar

    with Bar(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as bar:
        task = bar.add_task("")

        def show(cut: str, done: int, total: int) -> None:
            description = f"{reduction.size[0]} ops after {test.runs} tests; {cut}"
            bar.update(task, description=description, completed=done, total=total)

        yield show


def _reduce(path: str, test: _Test, output: str, keep_unknown_ops: bool) -> None:
    module = _starting_point(path, test, keep_unknown_ops)
    reduction = Reduction(module, test, keep_unknown_ops)
    try:
        with _progress_bar(reduction, test) as progress:
            reduction.run(progress)
    finally:  # After Ctrl-C too, the best so far is worth having.
        write_text(output, str(reduction.module))
        sys.stdout.flush()
    before, after = len(module.walk()) - 1, len(reduction.module.walk()) - 1
    print(f"reduced {before} ops to {after} in {test.runs} tests", file=sys.stderr)


def _command(words: list[str]) -> int:
    arguments = Arguments(FLAGS, words)
    if arguments.wants_help:
        print(f"{USAGE}\n\n{flags_text('Flags', FLAGS)}")
        return 0
    path, command = arguments.only_file(), arguments.value("test") or ""
    if "{}" not in command:
        raise UsageError("expected --test with a command in which {} stands for the file")
    plugins.load_installed()
    for plugin in arguments.values("load-plugin"):
        plugins.load(plugin)
    gc.enable()  # Each try leaves a module behind.
    with TemporaryDirectory() as scratch:
        test = _Test(command, os.path.join(scratch, "candidate.mlir"), arguments.number("timeout"))
        _reduce(path, test, arguments.value("o") or "-", arguments.is_on("keep-unknown-ops"))
    return 0


def main(words: list[str]) -> int:
    return status_of(_command, words, USAGE)


def run() -> None:
    exit_with(main)
