"""`minimlir-opt`: its flags, and its exit status."""

from __future__ import annotations

import minimlir
from minimlir import plugins
from minimlir.cli.flags import HELP, Arguments, Flag, flags_text
from minimlir.cli.process import exit_with, status_of
from minimlir.cli.tool import Instrument, Tool
from minimlir.files import write_bytes
from minimlir.ir import graph
from minimlir.ir.registry import BUILTIN_DIALECTS
from minimlir.passes.table import PASSES
from minimlir.reading import SPLIT_MARKER, read_source

USAGE = "usage: minimlir-opt [FILE] [-o FILE] [FLAG ...] [PASS ...]"

_LOAD_PLUGIN = Flag("load-plugin", "FILE.py", "Add the patterns, passes and ops of a file; may be repeated")
_WATCHING = [
    Flag("explain", "[text|json]", "Show each rewrite, with its location and a diff"),
    Flag("why-not", "SUBJECT", "Show why rules declined: name a rule, an op or a line of the input"),
    Flag("verify-rewrites", "", "Check that no rewrite changes what the program computes"),
    Flag("mlir-pass-statistics", "", "Count how often each rule fired"),
    Flag("mlir-timing", "", "Show the time of each stage"),
    Flag("mlir-print-ir-before-all", "", "Print the IR before each pass"),
    Flag("mlir-print-ir-after-all", "", "Print the IR after each pass"),
    Flag("mlir-print-ir-before", "PASSES", "Print the IR before these passes"),
    Flag("mlir-print-ir-after", "PASSES", "Print the IR after these passes"),
    Flag("mlir-print-ir-after-change", "", "Print the IR after a pass only if the pass changed it"),
    Flag("mlir-print-ir-after-failure", "", "Print the IR after a pass only if the pass failed"),
    Flag("mlir-print-ir-module-scope", "", "Print the whole module, not only the op that the pass ran on"),
]
FLAGS = {
    "Reading": [
        Flag("split-input-file", "[MARKER]", f"Treat the parts between '{SPLIT_MARKER}' as separate files"),
        Flag("allow-unregistered-dialect", "", "Accept ops of unknown dialects in the generic form"),
        Flag("keep-unknown-ops", "", "Keep ops of unknown dialects as they are written, in any syntax"),
        Flag("assume-pure", "OPS", "Keep unknown ops, and take these to be pure: 'tt.splat,stablehlo.*'"),
        Flag("no-implicit-module", "", "The input is one op of any kind; put no module around it"),
        Flag("verify-roundtrip", "", "Check that the input, once printed, reads back the same"),
        _LOAD_PLUGIN,
        Flag("load-patterns", "FILE", "Add the pdl patterns of a file to --canonicalize; may be repeated"),
    ],
    "Running": [
        Flag("pass-pipeline", "PIPELINE", "Run passes, as in 'builtin.module(func.func(canonicalize))'"),
        Flag("p", "PIPELINE", "Short for --pass-pipeline"),
        Flag("verify-each", "", "Verify the IR after each pass (default: true)"),
    ],
    "Printing": [
        Flag("o", "FILE", "Write the output here"),
        Flag("emit-bytecode", "", "Write MLIR's bytecode, not text"),
        Flag("output-split-marker", "MARKER", "Put this line between the parts of the output"),
        Flag("mlir-print-op-generic", "", "Print the generic form"),
        Flag("mlir-print-local-scope", "", "Print no aliases"),
        Flag("mlir-print-debuginfo", "", "Print locations"),
        Flag("mlir-pretty-debuginfo", "", "Print locations in a short form that cannot be read back"),
        Flag("mlir-use-nameloc-as-prefix", "", "Name values after their locations"),
        Flag("mlir-print-unique-ssa-ids", "", "Give each value a number that no other region uses"),
        Flag("mlir-print-value-users", "", "List the users of each value in a comment"),
        Flag("mlir-print-skip-regions", "", "Print '{...}' for each region"),
        Flag("mlir-elide-elementsattrs-if-larger", "N", "Leave out constants of more than N elements"),
        Flag("mlir-elide-resource-strings-if-larger", "N", "Leave out resources of more than N characters"),
        Flag(
            "mlir-print-elementsattrs-with-hex-if-larger",
            "SIZE",
            "Print constants of more than SIZE elements in hex; -1 means never",
        ),
    ],
    "Diagnostics": [
        Flag(
            "verify-diagnostics",
            "[all|only-expected]",
            "Compare the diagnostics with the expected-error comments",
        ),
        Flag("mlir-diagnostic-verbosity-level", "errors|warnings|remarks", "With 'errors', hide warnings"),
        Flag("mlir-disable-diagnostic-notes", "", "Hide notes"),
    ],
    "Watching, on standard error": _WATCHING,
    "Without effect, for mlir-opt's RUN lines": [
        Flag("mlir-disable-threading", "", "minimlir always runs in one thread"),
        Flag("mlir-print-assume-verified", "", "The printer never runs the verifier"),
        Flag("mlir-print-op-on-diagnostic", "", "A diagnostic always quotes the line of the input"),
        Flag("mlir-print-stacktrace-on-diagnostic", "", "A diagnostic never has a stack trace"),
    ],
    "Information": [
        Flag("list-patterns", "[WORD]", "List all rules, or those with this name, label or root op"),
        Flag("list-passes", "", "List the passes"),
        Flag("show-dialects", "", "List the dialects"),
        Flag("version", "", "Show the version, and whether the core is compiled"),
        *HELP,
    ],
}


def _information(arguments: Arguments, pass_flags: list[Flag]) -> str | None:
    if arguments.wants_help:
        sections = [flags_text(title, flags) for title, flags in (FLAGS | {"Passes": pass_flags}).items()]
        options = [f"Options of --{p.name}: {', '.join(p.options)}" for p in PASSES.values() if p.options]
        return "\n\n".join([USAGE, *sections, *options])
    if arguments.is_on("list-passes"):
        return flags_text("Passes", pass_flags)
    if arguments.is_on("version"):
        build = "plain Python" if graph.__file__.endswith(".py") else "compiled"
        return f"minimlir {minimlir.__version__} ({build})"
    if arguments.is_on("show-dialects"):
        return f"Available Dialects: {','.join(BUILTIN_DIALECTS)}"
    return None


def _instruments(arguments: Arguments) -> list[Instrument]:
    if not any(arguments.has(flag.name) for flag in _WATCHING):
        return []
    from minimlir.cli.instruments import instruments

    return list(instruments(arguments))


def _optimize(arguments: Arguments) -> int:
    path, output = arguments.only_file("-"), arguments.value("o") or "-"
    tool = Tool(arguments, _instruments(arguments))
    try:
        data = tool.process(read_source(path))
    except Exception as error:
        plugins.blame(error, arguments.values("load-plugin"))
        raise
    for instrument in tool.instruments:
        instrument.finish()
    if output == "-" or not tool.has_failed:
        write_bytes(output, data)
    return int(tool.has_failed)


def _command(words: list[str]) -> int:
    # Plug-ins may add passes, and so flags.
    plugins.load_installed()
    for path in Arguments([_LOAD_PLUGIN], words, skips_unknown=True).values("load-plugin"):
        plugins.load(path)
    pass_flags = [Flag(each.name, "[OPTIONS]", each.summary) for each in PASSES.values()]
    arguments = Arguments([*[flag for flags in FLAGS.values() for flag in flags], *pass_flags], words)
    for path in arguments.values("load-patterns"):
        from minimlir.declarative.rules import install_rules

        install_rules(path)
    if information := _information(arguments, pass_flags):
        print(information)
    elif (wanted := arguments.value("list-patterns")) is not None:
        from minimlir.cli.pattern_list import list_patterns

        list_patterns(wanted)
    else:
        return _optimize(arguments)
    return 0


def main(words: list[str]) -> int:
    return status_of(_command, words, USAGE)


def run() -> None:
    exit_with(main)
