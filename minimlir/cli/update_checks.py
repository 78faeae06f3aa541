"""`minimlir-update-checks`: write the CHECK lines of lit tests."""

from __future__ import annotations

import os

from minimlir.cli.diagnostics import report
from minimlir.cli.flags import ABOUT, Arguments, Flag, UsageError, about
from minimlir.cli.process import exit_with, status_of
from minimlir.filecheck.updating import updated
from minimlir.files import decode_as_saved, read_bytes, write_text
from minimlir.ir.errors import IRError

USAGE = "usage: minimlir-update-checks [--check] FILE ..."
FLAGS = [Flag("check", "", "Change nothing; name the files that are out of date, and exit with 1"), *ABOUT]


def _update(path: str, only_reports: bool) -> bool:
    """Whether all is well."""
    try:
        old = decode_as_saved(read_bytes(path), path)
        new = updated(old.replace("\r\n", "\n"), path, lambda warning: report(warning, severity="warning"))
    except IRError as error:
        report(error)
        return False
    new = new.replace("\n", "\r\n" if "\r\n" in old else "\n")
    if new != old and not only_reports:
        write_text(path, new)
    if new != old:
        print(f"{path}: {'out of date' if only_reports else 'updated'}")
    return new == old or not only_reports


def _command(words: list[str]) -> int:
    arguments = Arguments(FLAGS, words)
    if text := about(arguments, USAGE, FLAGS):
        print(text)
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
