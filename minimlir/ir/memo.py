"""Answers that can be kept for as long as the IR is only read, and a switch for all such memos."""

from __future__ import annotations

from collections.abc import Hashable
from contextvars import ContextVar
from typing import Any

_memos: ContextVar[dict[Hashable, dict[Any, Any]] | None] = ContextVar("memos", default=None)
_until_rewrite: ContextVar[dict[Any, Any] | None] = ContextVar("until_rewrite", default=None)
_remembers = ContextVar("remembers", default=True)


class Assigned:
    """A context in which a variable has this value."""

    def __init__(self, variable: ContextVar[Any], value: object) -> None:
        self.variable = variable
        self.value = value

    def __enter__(self) -> None:
        self.token = self.variable.set(self.value)

    def __exit__(self, *_: object) -> None:
        self.variable.reset(self.token)


def without_memos() -> Assigned:
    """Inside it the reader, verifier, driver and printer work out every op anew. No result may differ."""
    return Assigned(_remembers, False)


def uses_memos() -> bool:
    return _remembers.get()


def unchanging() -> Assigned:
    """A promise that no op changes inside it."""
    return Assigned(_memos, {} if uses_memos() else None)


def memo(question: Hashable) -> dict[Any, Any]:
    """The answers so far to one question. Outside `unchanging` it is a new table each time."""
    memos = _memos.get()
    return {} if memos is None else memos.setdefault(question, {})


def between_rewrites(answers: dict[Any, Any]) -> Assigned:
    """A promise that `answers` is emptied at each rewrite inside it."""
    return Assigned(_until_rewrite, answers if uses_memos() else None)


def memo_until_rewrite() -> dict[Any, Any]:
    """For what a rule asks before it changes anything. Outside the driver it is a new table each time."""
    answers = _until_rewrite.get()
    return {} if answers is None else answers
