"""`minimlir-check`: judge whether one program may stand in for another."""

import json
import os
import shlex
import sys
from collections.abc import Iterable, Sequence
from typing import Any, Final

from minimlir.checking.dumps import is_log, read_log, run_with_dumps
from minimlir.checking.pipelines import PassReport, PipelineChecker
from minimlir.checking.programs import (
    has_patterns,
    judge_of,
    pattern_verdicts,
    require_common_function,
    require_equal_parts,
)
from minimlir.cli.diagnostics import report, show
from minimlir.cli.flags import ABOUT, Arguments, Flag, UsageError, about
from minimlir.cli.loading import LOAD_PLUGIN, load, using_plugins
from minimlir.cli.process import exit_with, status_of
from minimlir.cli.terminal import write
from minimlir.files import display_name, write_text
from minimlir.ir import IRError, Operation
from minimlir.ir.locations import Source
from minimlir.ir.symbols import remembering_symbols
from minimlir.reading import SPLIT_MARKER, read_module, read_source, split
from minimlir.semantics.checker.options import Effort, Options
from minimlir.semantics.checker.pairing import Pair, pairs, selected
from minimlir.semantics.checker.verdicts import DIFFERS, NOT_CHECKED, Verdict, summary

USAGE: Final = """usage: minimlir-check BEFORE.mlir AFTER.mlir [FLAG ...]
       minimlir-check SRC-AND-TGT.mlir [FLAG ...]
       minimlir-check PDL-PATTERNS.mlir [FLAG ...]
       minimlir-check --each-pass [FLAG ...] -- mlir-opt INPUT.mlir PASS ...
       minimlir-check --each-pass [INPUT.mlir] DUMPS.log [FLAG ...]"""
FLAGS: Final = [
    Flag("function", "NAME", "Check only this function; may be repeated"),
    Flag("split-input-file", "[MARKER]", f"Compare the parts between the lines '{SPLIT_MARKER}' one by one"),
    Flag("each-width", "", "Let each integer type but i1 stand for any width up to 64"),
    Flag("each-pass", "", "Check each pass of a command or a log against the one before"),
    Flag("save-pair", "DIR", "Write the programs around the first pass that differs to this folder"),
    Flag("rtol", "X", "Accept this relative error in floats, and try only small inputs"),
    Flag("atol", "X", "Accept this absolute error in floats, and try only small inputs"),
    Flag("distinct-arguments", "", "Promise that memref arguments do not overlap"),
    Flag("index-bitwidth", "N", "Give an index 32 or 64 bits (default: 64)"),
    Flag("strict", "", "Exit with status 3 if anything was not checked"),
    Flag("json", "", "Print the verdicts as a JSON list"),
    Flag("inputs", "N", f"Test each function on up to N seeded inputs (default: {Effort.inputs})"),
    Flag("max-steps", "N", f"Spend about N scalar ops on each function (default: {Effort.steps})"),
    Flag("solver-limit", "N", f"Give z3 this resource limit; 0 turns it off (default: {Effort.solver})"),
    Flag("seed", "N", "Draw the random inputs from this seed (default: 0)"),
    Flag("keep-unknown-ops", "", "Read ops of unknown dialects in their custom form too"),
    LOAD_PLUGIN,
    *ABOUT,
]
_STYLES: Final = {DIFFERS: "bold red", NOT_CHECKED: "yellow"}
_DIFFERS, _BAD_INPUT, _NOT_CHECKED = 1, 2, 3


class _Output:
    """Lines are printed as the verdicts come, and JSON at the end."""

    def __init__(self, arguments: Arguments) -> None:
        self.as_json, self.is_strict = arguments.is_on("json"), arguments.is_on("strict")
        self.verdicts: list[Verdict] = []
        self.objects: list[dict[str, Any]] = []
        self.has_bad_input = False

    def add(self, verdict: Verdict, prefix: str = "", **fields: object) -> None:
        self.verdicts.append(verdict)
        self.objects.append(verdict.as_json() | fields)
        self.line(f"{prefix}{verdict}", _STYLES.get(verdict.status, "green"))

    def line(self, text: str, style: str = "") -> None:
        if not self.as_json:
            write([(text, style)], sys.stdout)

    def finish(self, if_none: str = "") -> int:
        self.line(if_none if if_none and not self.verdicts else summary(self.verdicts))
        if self.as_json:
            print(json.dumps(self.objects, indent=2))
        if any(verdict.differs for verdict in self.verdicts):
            return _DIFFERS
        if self.has_bad_input:
            return _BAD_INPUT
        return _NOT_CHECKED if self.is_strict and not all(each.passed for each in self.verdicts) else 0


def _check(words: list[str]) -> int:
    arguments = Arguments(FLAGS, words)
    if text := about(arguments, USAGE, FLAGS):
        print(text)
        return 0
    command = words[words.index("--") + 1 :] if "--" in words and arguments.is_on("each-pass") else []
    files = arguments.files[: len(arguments.files) - len(command)]
    if command and files:
        raise UsageError(f"expected a command or a log, but found '{files[0]}' before '--'")
    if not command and not 1 <= len(files) <= 2:
        raise UsageError(f"expected two input files, or one with @src and @tgt, found {len(files)}")
    if files == ["-", "-"]:
        raise UsageError("only one of the files can be standard input")
    if arguments.has("save-pair") and not arguments.is_on("each-pass"):
        raise UsageError("'--save-pair' needs '--each-pass'")
    options = _options(arguments)
    try:
        with using_plugins(arguments):
            if arguments.is_on("each-pass"):
                return _each_pass(command, files, options, arguments)
            return _compare(files, options, arguments)
    except IRError as error:
        report(error)
        return _BAD_INPUT


def _options(arguments: Arguments) -> Options:
    effort = Effort().with_limits(*map(arguments.number, ["inputs", "max-steps", "solver-limit", "seed"]))
    try:
        rtol, atol = (float(arguments.last.get(flag, 0)) for flag in ("rtol", "atol"))
    except ValueError:
        raise UsageError("'--rtol' and '--atol' need a number, such as 1e-5") from None
    width = int(arguments.last.get("index-bitwidth", Options.index_bitwidth))
    try:
        return Options(effort, rtol, atol, arguments.is_on("distinct-arguments"), width)
    except ValueError as error:
        raise UsageError(str(error)) from None


def _source(path: str) -> Source:
    try:
        return read_source(path)
    except OSError as error:
        raise IRError(f"cannot read '{path}': {error.strerror}") from None


# Files.


def _compare(files: list[str], options: Options, arguments: Arguments) -> int:
    output, keeps = _Output(arguments), arguments.is_on("keep-unknown-ops")
    starts: dict[Pair, Source | None] = {}
    if (marker := arguments.value("split-input-file")) is None:
        loaded = [load(path, keeps) for path in files]
        if not all(loaded):
            return _BAD_INPUT
        if len(files) == 1 and loaded[0] and has_patterns(loaded[0][0]):
            return _patterns(loaded[0][0], files[0], options, arguments)
        starts = dict.fromkeys(pairs(*[each[0] for each in loaded if each]))
        if len(files) == 1 and not starts and loaded[0] and is_log(loaded[0][1].text):
            raise UsageError(f"'{files[0]}' is a log of dumps, which needs '--each-pass'")
    else:
        parts = [list(split(_source(path), marker or SPLIT_MARKER)) for path in files]
        require_equal_parts(parts)
        for sources in zip(*parts):
            modules = [module for source in sources if (module := _read_part(source, keeps))]
            output.has_bad_input |= len(modules) < len(sources)
            starts |= dict.fromkeys(pairs(*modules) if len(modules) == len(sources) else (), sources[0])
    require_common_function(starts, len(files))
    judge = judge_of(starts, options, arguments.is_on("each-width"))
    with remembering_symbols():
        for pair in _with_progress(selected(list(starts), arguments.values("function"))):
            verdict, part = judge(pair), starts[pair]
            if part is None:
                output.add(verdict)
            else:
                output.add(verdict, f"{part.file}:{part.first_line}: ", line=part.first_line)
    return output.finish()


def _patterns(module: Operation, path: str, options: Options, arguments: Arguments) -> int:
    output = _Output(arguments)
    for verdict in pattern_verdicts(module, display_name(path), arguments.values("function"), options):
        output.add(verdict)
    return output.finish()


def _read_part(source: Source, keep_unknown_ops: bool) -> Operation | None:
    try:
        return read_module(source, keep_unknown_ops=keep_unknown_ops)[0]
    except IRError as error:
        report(error, source)
        return None


def _with_progress(work: Sequence[Pair]) -> Iterable[Pair]:
    """Where the verdicts go to the terminal, they are the progress."""
    if not sys.stderr.isatty() or sys.stdout.isatty():
        return work
    from rich.console import Console
    from rich.progress import Progress

    def tracked() -> Iterable[Pair]:
        with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
            yield from progress.track(work, description="checking")

    return tracked()


# Pipelines.


def _each_pass(command: list[str], files: list[str], options: Options, arguments: Arguments) -> int:
    output, keeps = _Output(arguments), arguments.is_on("keep-unknown-ops")
    loaded = load(files[0], keeps) if len(files) == 2 else None
    if len(files) == 2 and loaded is None:
        return _BAD_INPUT
    log, status = run_with_dumps(command) if command else (_source(files[-1]).text, 0)
    dumps, diagnostics = read_log(log, "<dumps>" if command else display_name(files[-1]))
    if command and diagnostics:
        print(diagnostics.rstrip("\n"), file=sys.stderr)
    if status:
        show("error", f"the command ended with status {status}: {shlex.join(command)}")
        output.has_bad_input = True
    if not dumps:
        if not status:
            show("error", "the command ran no pass" if command else f"'{files[-1]}' holds no dump of a pass")
        return _BAD_INPUT
    checker = PipelineChecker(options, arguments.values("function"), keeps)
    for found in checker.reports(dumps, loaded[0] if loaded else None):
        for verdict in found.verdicts:
            output.add(verdict, f"{found.title}: ", **{"pass": found.title})
        if found.differs:
            output.line(f"the first pass that differs is {found.title}", "bold")
            if (folder := arguments.value("save-pair")) is not None:
                _save(found, folder)
    for name in sorted(checker.missing_functions):
        show("error", f"no dump has a function @{name.removeprefix('@')} with a body")
        output.has_bad_input = True
    which = "a function that --function names" if arguments.has("function") else "any function"
    return output.finish("" if output.has_bad_input else f"no pass changed {which}, so nothing was compared")


def _save(found: PassReport, folder: str) -> None:
    os.makedirs(folder, exist_ok=True)
    for name, program in ("before.mlir", found.before), ("after.mlir", found.after):
        write_text(os.path.join(folder, name), f"{program}\n")


def main(words: list[str]) -> int:
    return status_of(_check, words, USAGE)


def run() -> None:
    exit_with(main)
