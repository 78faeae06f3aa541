"""`minimlir-import-dialect`: turn the TableGen files of a dialect into a plug-in."""

from __future__ import annotations

import sys

from minimlir.cli.flags import ABOUT, Arguments, Flag, UsageError, about
from minimlir.cli.process import exit_with, status_of
from minimlir.files import require_writable, write_text
from minimlir.tablegen import Imported, import_dialect, read_records

USAGE = "usage: minimlir-import-dialect (OPS.json | OPS.td) ... [-o plugin.py] [FLAG ...]"
FLAGS = [
    Flag("o", "FILE", "Write the plug-in here"),
    Flag("I", "FOLDER", "Search this folder for included files; may be repeated"),
    Flag("dialect", "NAME", "Import only this dialect; may be repeated"),
    Flag(
        "tblgen", "PROGRAM", "The program that reads .td files (default: llvm-tblgen-22, or else llvm-tblgen)"
    ),
    Flag("quiet", "", "Do not say what could not be translated"),
    *ABOUT,
]


def _summary(imported: Imported) -> str:
    ops = imported.ops
    unknown = [op.name for op in ops if op.effects is None and not op.computed_effects]
    lines = [f"kept as text: {name}: {reason}" for name, reason in imported.kept.items()]
    lines += [f"may have any effect: {', '.join(unknown)}"] if unknown else []
    lines.append(
        f"imported {len(ops)} ops: {sum(bool(op.kept) for op in ops)} are kept as text,"
        f" {len(unknown)} may have any effect, "
        f"and {sum(bool(op.unchecked) for op in ops)} are checked in part"
    )
    kept = sum(name[0] in "!#" for name in imported.kept)
    lines.append(f"imported {len(imported.declared) + kept} types and attributes: {kept} are kept as text")
    return "\n".join(lines)


def _command(words: list[str]) -> int:
    # Build systems write `-Ifolder`.
    words = [f"-I={word[2:]}" if word[:2] == "-I" and word[2:3] not in "=" else word for word in words]
    arguments = Arguments(FLAGS, words)
    if text := about(arguments, USAGE, FLAGS):
        print(text)
        return 0
    if not arguments.files:
        raise UsageError("expected a .td file, or the JSON that llvm-tblgen --dump-json prints")
    output = arguments.value("o") or "-"
    require_writable(output)
    inputs = [
        read_records(path, arguments.values("I"), arguments.value("tblgen")) for path in arguments.files
    ]
    imported = import_dialect(inputs, arguments.values("dialect"))
    write_text(output, imported.text)
    if not arguments.is_on("quiet"):
        print(_summary(imported), file=sys.stderr)
    return 0


def main(words: list[str]) -> int:
    return status_of(_command, words, USAGE)


def run() -> None:
    exit_with(main)
