"""Who places an op that was just constructed. Outside the `with` blocks of `minimlir.building`, nobody."""

from __future__ import annotations

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, Final

inserters: Final[ContextVar[tuple[Callable[[Any], None] | None, Any]]] = ContextVar(
    "inserters", default=(None, None)
)
"""The innermost inserter, and the pair that it hides."""


def push_inserter(inserter: Callable[[Any], None] | None) -> None:
    inserters.set((inserter, inserters.get()))


def pop_inserter() -> None:
    inserters.set(inserters.get()[1])
