"""The flags of `minimlir-opt` that watch its work. All of them write to standard error."""

from __future__ import annotations

import sys

from minimlir.cli.flags import Arguments
from minimlir.cli.tool import Instrument


class _RewriteChecks(Instrument):
    def __init__(self) -> None:
        from minimlir.semantics.watch import RewriteChecker

        self.observer = self.checker = RewriteChecker()

    def finish(self) -> None:
        print(self.checker.summary(), file=sys.stderr)


def instruments(arguments: Arguments) -> list[Instrument]:
    return [_RewriteChecks()] if arguments.is_on("verify-rewrites") else []
