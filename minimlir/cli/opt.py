"""`minimlir-opt`: its flags, and its exit status."""

from __future__ import annotations

import sys

import minimlir
from minimlir import plugins
from minimlir.cli.files import display_name, read_text, write_text
from minimlir.cli.flags import Arguments, Flag, UsageError, flags_text
from minimlir.cli.process import exit_with
from minimlir.cli.tool import SPLIT_MARKER, Instrument, Tool
from minimlir.ir import graph
from minimlir.ir.errors import IRError
from minimlir.ir.registry import BUILTIN_DIALECTS
from minimlir.passes.base import PipelineError
from minimlir.passes.table import PASSES

USAGE = "usage: minimlir-opt [FILE] [-o FILE] [FLAG ...] [PASS ...]"

_LOAD_PLUGIN = Flag(
    "load-plugin", "FILE.py", "Add the patterns, passes and ops of this file; may be repeated"
)
_MAIN_FLAGS = [
    Flag("o", "FILE", "Write the output here"),
    Flag("pass-pipeline", "PIPELINE", "Run passes, as in 'builtin.module(func.func(canonicalize))'"),
    Flag("split-input-file", "[MARKER]", f"Treat the parts between '{SPLIT_MARKER}' lines as separate files"),
    Flag("output-split-marker", "MARKER", "Put this line between the parts of the output"),
    Flag("verify-diagnostics", "[all|only-expected]", "Compare diagnostics with the expected-error comments"),
    Flag("verify-each", "", "Verify the IR after each pass (default: true)"),
    Flag("allow-unregistered-dialect", "", "Accept generic ops of unknown dialects"),
    Flag("keep-unknown-ops", "", "Keep ops of unknown dialects as they are written, in any syntax"),
    _LOAD_PLUGIN,
    Flag("mlir-print-op-generic", "", "Print the generic form"),
    Flag("mlir-print-local-scope", "", "Print no aliases"),
    Flag("mlir-print-debuginfo", "", "Print locations"),
    Flag("mlir-elide-elementsattrs-if-larger", "N", "Leave out constants of more than N elements"),
    Flag("mlir-disable-threading", "", "Has no effect: there is one thread"),
    Flag("show-dialects", "", "List the dialects"),
    Flag("help", "", "Show this text"),
    Flag("version", "", "Show the version, and whether the core is compiled"),
]
_WATCHING_FLAGS = [
    Flag("verify-rewrites", "", "Check that no rewrite changes what the program computes"),
]


def _information(arguments: Arguments, pass_flags: list[Flag]) -> str | None:
    if arguments.is_on("help"):
        options = [
            f"Options of --{each.name}: {', '.join(each.options)}" for each in PASSES.values() if each.options
        ]
        flags = flags_text("Flags", [*_MAIN_FLAGS, *_WATCHING_FLAGS])
        return "\n\n".join([USAGE, flags, flags_text("Passes", pass_flags), *options])
    if arguments.is_on("version"):
        build = "plain Python" if graph.__file__.endswith(".py") else "compiled"
        return f"minimlir {minimlir.__version__} ({build})"
    if arguments.is_on("show-dialects"):
        return f"Available Dialects: {','.join(BUILTIN_DIALECTS)}"
    return None


def _load_plugins(words: list[str]) -> None:
    """They may add passes, and so flags."""
    plugins.load_installed()
    for path in Arguments([_LOAD_PLUGIN], words, skips_unknown=True).values("load-plugin"):
        plugins.load(path)


def _instruments(arguments: Arguments) -> list[Instrument]:
    if not any(arguments.has(flag.name) for flag in _WATCHING_FLAGS):
        return []
    from minimlir.cli.instruments import instruments

    return instruments(arguments)


def _optimize(arguments: Arguments) -> int:
    if len(arguments.files) > 1:
        raise UsageError(f"expected one input file, found {len(arguments.files)}")
    path, output = arguments.files[0] if arguments.files else "-", arguments.value("o") or "-"
    tool = Tool(arguments, _instruments(arguments))
    text = tool.process(read_text(path), display_name(path))
    for instrument in tool.instruments:
        instrument.finish()
    if output == "-" or not tool.has_failed:
        write_text(output, text)
    return int(tool.has_failed)


def main(words: list[str]) -> int:
    try:
        _load_plugins(words)
        pass_flags = [Flag(each.name, "[OPTIONS]", each.summary) for each in PASSES.values()]
        arguments = Arguments([*_MAIN_FLAGS, *_WATCHING_FLAGS, *pass_flags], words)
        if information := _information(arguments, pass_flags):
            print(information)
            return 0
        return _optimize(arguments)
    except (UsageError, PipelineError) as error:
        print(f"{USAGE}\nminimlir-opt: error: {error}", file=sys.stderr)
        return 2
    except IRError as error:
        from minimlir.cli.diagnostics import report

        report(error)
        return 1


def run() -> None:
    exit_with(main)
