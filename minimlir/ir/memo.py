"""Answers that can be kept for as long as the IR is only read."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

_memos: ContextVar[dict[Hashable, dict[Any, Any]] | None] = ContextVar("memos", default=None)


@contextmanager
def unchanging() -> Iterator[None]:
    """A promise that no op changes inside it."""
    token = _memos.set({})
    try:
        yield
    finally:
        _memos.reset(token)


def memo(question: Hashable) -> dict[Any, Any]:
    """The answers so far to one question. Outside `unchanging` it is a new table each time."""
    memos = _memos.get()
    return {} if memos is None else memos.setdefault(question, {})
