"""`minimlir-reduce`: shrink a file while a command still succeeds on it."""

from __future__ import annotations

import gc
import os
import sys
from tempfile import TemporaryDirectory

from minimlir import plugins
from minimlir.cli.flags import ABOUT, Arguments, Flag, UsageError, about
from minimlir.cli.process import exit_with, status_of
from minimlir.cli.progress import progress_bar
from minimlir.files import require_writable, write_text
from minimlir.reduction.command import CommandTest
from minimlir.reduction.search import Reduction

USAGE = "usage: minimlir-reduce FILE --test 'COMMAND {}' [-o FILE] [FLAG ...]"
FLAGS = [
    Flag("test", "COMMAND", "A shell command that exits with 0 if the file {} shows the bug"),
    Flag("o", "FILE", "Write the result here"),
    Flag("timeout", "N", "Seconds after which a test counts as failed (default: 10 + 10 times the first)"),
    Flag("keep-unknown-ops", "", "Keep ops of unknown dialects as they are written, in any syntax"),
    Flag("load-plugin", "FILE.py", "Add the ops of a file; may be repeated"),
    *ABOUT,
]


def _reduce(path: str, test: CommandTest, output: str) -> None:
    module = test.starting_point(path)
    reduction = Reduction(module, test)
    try:
        with progress_bar() as show:
            reduction.run(
                lambda cut, done, total: show(
                    f"{reduction.size[0]} ops after {test.runs} tests; {cut}", done, total
                )
            )
    finally:  # After Ctrl-C too, the best so far is worth having.
        write_text(output, test.text_of(reduction.module))
        sys.stdout.flush()
    before, after = len(module.walk()) - 1, len(reduction.module.walk()) - 1
    print(f"reduced {before} ops to {after} in {test.runs} tests", file=sys.stderr)


def _command(words: list[str]) -> int:
    arguments = Arguments(FLAGS, words)
    if text := about(arguments, USAGE, FLAGS):
        print(text)
        return 0
    path, command = arguments.only_file(), arguments.value("test") or ""
    if "{}" not in command:
        raise UsageError("expected --test with a command in which {} stands for the file")
    output = arguments.value("o") or "-"
    require_writable(output)
    plugins.load_installed()
    for plugin in arguments.values("load-plugin"):
        plugins.load(plugin)
    gc.enable()  # Each try leaves a module behind.
    with TemporaryDirectory() as scratch:
        candidate = os.path.join(scratch, "candidate.mlir")
        test = CommandTest(
            command, candidate, arguments.number("timeout"), arguments.is_on("keep-unknown-ops")
        )
        _reduce(path, test, output)
    return 0


def main(words: list[str]) -> int:
    return status_of(_command, words, USAGE)


def run() -> None:
    exit_with(main)
