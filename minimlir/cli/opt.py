"""`minimlir-opt`: read, verify, run passes, print."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator

import minimlir
from minimlir.analysis.verifier import verify
from minimlir.cli.files import display_name, read_text, write_text
from minimlir.cli.flags import Arguments, Flag, UsageError, flags_text
from minimlir.cli.process import exit_with
from minimlir.ir import graph
from minimlir.ir.errors import IRError
from minimlir.ir.graph import Operation
from minimlir.ir.locations import Source
from minimlir.ir.registry import BUILTIN_DIALECTS
from minimlir.passes.base import PipelineError, Setting
from minimlir.passes.pipeline import Pipeline, Step, parse_pipeline, single_pass
from minimlir.passes.table import PASSES
from minimlir.reading import read_module
from minimlir.syntax.printer import to_text

USAGE = "usage: minimlir-opt [FILE] [-o FILE] [FLAG ...] [PASS ...]"
SPLIT_MARKER = "// -----"

FLAGS = [
    Flag("o", "FILE", "Write the output here"),
    Flag("pass-pipeline", "PIPELINE", "Run passes, as in 'builtin.module(func.func(canonicalize))'"),
    Flag("split-input-file", "[MARKER]", f"Treat the parts between '{SPLIT_MARKER}' lines as separate files"),
    Flag("verify-diagnostics", "", "Compare errors with the input's expected-error comments"),
    Flag("verify-each", "", "Verify the IR after each pass (default: true)"),
    Flag("allow-unregistered-dialect", "", "Accept generic ops of unknown dialects"),
    Flag("mlir-print-op-generic", "", "Print the generic form"),
    Flag("mlir-print-local-scope", "", "Print no aliases"),
    Flag("mlir-print-debuginfo", "", "Print locations"),
    Flag("mlir-elide-elementsattrs-if-larger", "N", "Leave out constants of more than N elements"),
    Flag("mlir-disable-threading", "", "Has no effect: there is one thread"),
    Flag("show-dialects", "", "List the dialects"),
    Flag("help", "", "Show this text"),
    Flag("version", "", "Show the version, and whether the core is compiled"),
]


class Tool:
    def __init__(self, arguments: Arguments) -> None:
        self.arguments = arguments
        self.pipeline = _pipeline(arguments)
        self.setting = Setting()
        self.elide_above = arguments.number("mlir-elide-elementsattrs-if-larger")
        self.has_failed = False

    def process_file(self, path: str) -> str:
        marker = self.arguments.value("split-input-file")
        chunks = _chunks(
            read_text(path), display_name(path), None if marker is None else marker or SPLIT_MARKER
        )
        return f"{SPLIT_MARKER}\n".join([self._process_chunk(source) for source in chunks])

    def _process_chunk(self, source: Source) -> str:
        errors: list[IRError] = []
        text = ""
        try:
            text = self._transform(source)
        except IRError as error:
            errors.append(error)
        if self.arguments.is_on("verify-diagnostics"):
            from minimlir.cli.expectations import Diagnostic, mismatches

            produced: list[Diagnostic] = [("error", error.message, error.location) for error in errors]
            produced += [("note", note, at) for error in errors for at, note in error.notes]
            errors = mismatches(source, produced)
        for each in errors:
            self.fail(each, source)
        return text

    def fail(self, error: IRError, source: Source | None = None) -> None:
        from minimlir.cli.diagnostics import report

        report(error, source)
        self.has_failed = True

    def _transform(self, source: Source) -> str:
        is_on = self.arguments.is_on
        module, _ = read_module(source, is_on("allow-unregistered-dialect"))
        self.pipeline.run(module, self.setting, self._after_pass)
        text = to_text(
            module,
            generic=is_on("mlir-print-op-generic"),
            local_scope=is_on("mlir-print-local-scope"),
            locations=is_on("mlir-print-debuginfo"),
            elide_above=self.elide_above,
        )
        return f"{text}\n"

    def _after_pass(self, step: Step, op: Operation, outcome: object) -> None:
        if self.arguments.is_on("verify-each", default=True) and getattr(outcome, "changed", True):
            verify(op)


def _pipeline(arguments: Arguments) -> Pipeline:
    steps = [single_pass(name, options) for name, options in arguments.given if name in PASSES]
    text = arguments.value("pass-pipeline")
    if text is not None and steps:
        raise UsageError("'--pass-pipeline' cannot be combined with single passes")
    return Pipeline("any", steps) if text is None else parse_pipeline(text)


def _chunks(text: str, file: str, marker: str | None) -> Iterator[Source]:
    line = 1
    for chunk in [text] if marker is None else re.split(f"{re.escape(marker)}(?!-)", text):
        yield Source(chunk, file, line)
        line += chunk.count("\n")


def _information(arguments: Arguments, pass_flags: list[Flag]) -> str | None:
    if arguments.is_on("help"):
        options = [
            f"Options of --{each.name}: {', '.join(each.options)}" for each in PASSES.values() if each.options
        ]
        return "\n\n".join([USAGE, flags_text("Flags", FLAGS), flags_text("Passes", pass_flags), *options])
    if arguments.is_on("version"):
        build = "plain Python" if graph.__file__.endswith(".py") else "compiled"
        return f"minimlir {minimlir.__version__} ({build})"
    if arguments.is_on("show-dialects"):
        return f"Available Dialects: {','.join(BUILTIN_DIALECTS)}"
    return None


def main(words: list[str]) -> int:
    pass_flags = [Flag(each.name, "[OPTIONS]", each.summary) for each in PASSES.values()]
    try:
        arguments = Arguments([*FLAGS, *pass_flags], words)
        if information := _information(arguments, pass_flags):
            print(information)
            return 0
        if len(arguments.files) > 1:
            raise UsageError(f"expected one input file, found {len(arguments.files)}")
        tool = Tool(arguments)
        output, text = arguments.value("o") or "-", ""
        try:
            text = tool.process_file(arguments.files[0] if arguments.files else "-")
        except IRError as error:
            tool.fail(error)
    except (UsageError, PipelineError) as error:
        print(f"{USAGE}\nminimlir-opt: error: {error}", file=sys.stderr)
        return 2
    if output == "-" or not tool.has_failed:
        write_text(output, text)
    return int(tool.has_failed)


def run() -> None:
    exit_with(main)
