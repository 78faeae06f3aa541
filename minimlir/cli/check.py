"""`minimlir-check`: judge whether one program may stand in for another."""

import json
import sys
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Final

import minimlir
from minimlir.cli.diagnostics import report, show
from minimlir.cli.flags import HELP, Arguments, Flag, UsageError, flags_text
from minimlir.cli.loading import LOAD_PLUGIN, load, using_plugins
from minimlir.cli.process import exit_with, status_of
from minimlir.cli.terminal import write
from minimlir.ir import IRError
from minimlir.ir.symbols import remembering_symbols
from minimlir.semantics.checker.compare import judge_pair
from minimlir.semantics.checker.options import Effort, Options
from minimlir.semantics.checker.pairing import Pair, pairs
from minimlir.semantics.checker.verdicts import DIFFERS, NOT_CHECKED, Verdict

USAGE: Final = "usage: minimlir-check BEFORE.mlir AFTER.mlir [FLAG ...]"
FLAGS: Final = [
    Flag("json", "", "Print the verdicts as a JSON list"),
    Flag("inputs", "N", f"Test each function on up to N inputs (default: {Effort.inputs})"),
    Flag("max-steps", "N", f"Spend about N scalar ops on each function (default: {Effort.steps})"),
    Flag("solver-limit", "N", f"Give z3 this resource limit; 0 turns it off (default: {Effort.solver})"),
    Flag("seed", "N", "Draw other inputs (default: 0)"),
    Flag("keep-unknown-ops", "", "Read ops of unknown dialects in their custom form too"),
    LOAD_PLUGIN,
    *HELP,
    Flag("version", "", "Show the version"),
]
_EFFORT_FLAGS: Final = {"inputs": "inputs", "steps": "max-steps", "solver": "solver-limit", "seed": "seed"}
_STYLES: Final = {DIFFERS: "bold red", NOT_CHECKED: "yellow"}
_BAD_INPUT: Final = 2


def _check(words: list[str]) -> int:
    arguments = Arguments(FLAGS, words)
    if arguments.wants_help:
        print("\n\n".join([USAGE, flags_text("Flags", FLAGS)]))
        return 0
    if arguments.is_on("version"):
        print(f"minimlir {minimlir.__version__}")
        return 0
    if len(arguments.files) != 2:
        raise UsageError(f"expected two input files, found {len(arguments.files)}")
    if arguments.files == ["-", "-"]:
        raise UsageError("only one of the files can be standard input")
    try:
        with using_plugins(arguments):
            return _compare(arguments)
    except IRError as error:
        report(error)
        return _BAD_INPUT


def _compare(arguments: Arguments) -> int:
    before, after = (load(path, arguments.is_on("keep-unknown-ops")) for path in arguments.files)
    if before is None or after is None:
        return _BAD_INPUT
    given = {field: n for field, flag in _EFFORT_FLAGS.items() if (n := arguments.number(flag)) is not None}
    effort = replace(Effort(), **given)
    with remembering_symbols():
        verdicts = [judge_pair(pair, Options(effort)) for pair in _with_progress(pairs(before[0], after[0]))]
    _print(verdicts, arguments.is_on("json"))
    return int(any(verdict.differs for verdict in verdicts))


def _with_progress(work: Sequence[Pair]) -> Iterable[Pair]:
    if not sys.stderr.isatty():
        return work
    from rich.console import Console
    from rich.progress import track

    return track(work, "checking", console=Console(stderr=True), transient=True)


def _print(verdicts: list[Verdict], as_json: bool) -> None:
    if not verdicts:
        show("warning", "nothing was checked: neither file has a function with a body")
    if as_json:
        print(json.dumps([verdict.as_json() for verdict in verdicts], indent=2))
        return
    for verdict in verdicts:
        write([(str(verdict), _STYLES.get(verdict.status, "green"))], sys.stdout)


def main(words: list[str]) -> int:
    return status_of(_check, words, USAGE)


def run() -> None:
    exit_with(main)
