"""A progress bar, on a terminal only."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    """Gives a function that takes a description, how much is done, and how much there is."""
    if not sys.stderr.isatty():
        yield lambda description, done, total: None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    # Without a thread of its own, as workers are forked under it.
    with Progress(console=Console(stderr=True), transient=True, auto_refresh=False) as bar:
        task = bar.add_task("starting", total=None)
        yield lambda description, done, total: bar.update(
            task, description=escape(description), completed=done, total=total, refresh=True
        )
