"""`minimlir-update-checks`: write the CHECK lines of lit tests."""

from __future__ import annotations

import os

from minimlir.cli.diagnostics import report, show
from minimlir.cli.flags import HELP, Arguments, Flag, UsageError, flags_text
from minimlir.cli.process import exit_with, status_of
from minimlir.filecheck.placing import with_checks
from minimlir.filecheck.run_lines import outputs_of, run_lines
from minimlir.files import decode_as_saved, read_bytes, write_text
from minimlir.ir.errors import IRError
from minimlir.ir.locations import FileLocation, Source

USAGE = "usage: minimlir-update-checks [--check] FILE ..."
FLAGS = [Flag("check", "", "Change nothing; name the files that are out of date, and exit with 1"), *HELP]


def _updated(text: str, path: str) -> str:
    runs = list(run_lines(Source(text, path)))
    if not any(run.prefixes for run in runs):
        raise IRError("no RUN line ends in '| FileCheck %s'", FileLocation(path, 1, 1))
    by_hand = {prefix for run in runs if run.shows_diagnostics for prefix in run.prefixes}
    for run in [run for run in runs if by_hand.intersection(run.prefixes)]:
        show("warning", f"leaving {', '.join(run.prefixes)} alone, as it checks diagnostics", run.location)
        by_hand.update(run.prefixes)
    outputs = outputs_of([run for run in runs if by_hand.isdisjoint(run.prefixes)], path)
    return with_checks(text, outputs) if outputs else text


def _update(path: str, only_reports: bool) -> bool:
    """Whether all is well."""
    try:
        old = decode_as_saved(read_bytes(path), path)
        new = _updated(old.replace("\r\n", "\n"), path).replace("\n", "\r\n" if "\r\n" in old else "\n")
    except IRError as error:
        report(error)
        return False
    if new != old and not only_reports:
        write_text(path, new)
    if new != old:
        print(f"{path}: {'out of date' if only_reports else 'updated'}")
    return new == old or not only_reports


def _command(words: list[str]) -> int:
    arguments = Arguments(FLAGS, words)
    if arguments.wants_help:
        print(f"{USAGE}\n\n{flags_text('Flags', FLAGS)}")
        return 0
    if not arguments.files:
        raise UsageError("expected a test file")
    for path in arguments.files:
        if not os.path.isfile(path):
            raise UsageError(f"'{path}' is no file")
    outcomes = [_update(path, arguments.is_on("check")) for path in arguments.files]
    return int(not all(outcomes))


def main(words: list[str]) -> int:
    return status_of(_command, words, USAGE)


def run() -> None:
    exit_with(main)
