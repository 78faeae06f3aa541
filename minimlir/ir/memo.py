"""Answers that can be kept for as long as the IR is only read, and a switch for all such memos."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

_memos: ContextVar[dict[Hashable, dict[Any, Any]] | None] = ContextVar("memos", default=None)
_remembers = ContextVar("remembers", default=True)


@contextmanager
def without_memos() -> Iterator[None]:
    """Inside it the reader, the verifier and the printer work out every op anew. No result may differ."""
    token = _remembers.set(False)
    try:
        yield
    finally:
        _remembers.reset(token)


def uses_memos() -> bool:
    return _remembers.get()


@contextmanager
def unchanging() -> Iterator[None]:
    """A promise that no op changes inside it."""
    token = _memos.set({} if uses_memos() else None)
    try:
        yield
    finally:
        _memos.reset(token)


def memo(question: Hashable) -> dict[Any, Any]:
    """The answers so far to one question. Outside `unchanging` it is a new table each time."""
    memos = _memos.get()
    return {} if memos is None else memos.setdefault(question, {})
