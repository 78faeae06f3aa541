"""New CHECK lines for a test, tried before anyone relies on them."""

from __future__ import annotations

from collections.abc import Callable

from minimlir.filecheck.placing import code_lines, with_checks
from minimlir.filecheck.run_lines import outputs_of, require_passing, run_lines
from minimlir.ir.errors import IRError
from minimlir.ir.locations import FileLocation, Source


def updated(text: str, path: str, warn: Callable[[IRError], object]) -> str:
    """The test with the checks that its RUN lines call for. It holds the same program, and it passes."""
    runs = list(run_lines(Source(text, path)))
    if not any(run.prefixes for run in runs):
        raise IRError("no RUN line ends in '| FileCheck %s'", FileLocation(path, 1, 1))
    by_hand = {prefix for run in runs if run.shows_diagnostics for prefix in run.prefixes}
    for run in [run for run in runs if by_hand.intersection(run.prefixes)]:
        warn(IRError(f"leaving {', '.join(run.prefixes)} alone, as it checks diagnostics", run.location))
        by_hand.update(run.prefixes)
    runs = [run for run in runs if by_hand.isdisjoint(run.prefixes)]
    outputs = outputs_of(runs, path)
    new = with_checks(text, outputs) if outputs else text
    if code_lines(new) != code_lines(text):
        raise IRError("new checks would change the program, so the file stays", FileLocation(path, 1, 1))
    if new != text:
        require_passing(runs, new, path)
    return new
