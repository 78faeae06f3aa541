"""Which module made each entry of a registry, so that a plug-in can be unloaded.

A registry is a plain dictionary that is filled through `register`. A cache of anything that a plug-in can
change is named to `on_change`.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import Any, TypeVar

K = TypeVar("K")
V = TypeVar("V")

BUILT_IN = "minimlir"
"""The owner of all that this package registers."""

Entry = tuple[str, dict[Any, Any], Any, Any]
"""An owner, a registry, a key and a value."""

# For each key that a plug-in has set, all that was set for it; the last one holds.
_stacks: dict[tuple[int, Any], list[Entry]] = {}
_listeners: list[Callable[[], object]] = []


def register(registry: dict[K, V], key: K, value: V, owner: str = "") -> None:
    """`registry[key] = value`, until the calling module is unloaded. A plug-in hides what is built in."""
    entry, place = (owner or calling_module(), registry, key, value), (id(registry), key)
    if entry[0] != BUILT_IN:
        hidden: list[Entry] = [(BUILT_IN, registry, key, registry[key])] if key in registry else []
        others = [each for each in _stacks.get(place, hidden) if each[0] != entry[0]]
        _stacks[place] = [*others, entry]
        registry[key] = value
        _notify()
    elif place in _stacks:
        _stacks[place] = [entry, *[each for each in _stacks[place] if each[0] != BUILT_IN]]
    else:
        registry[key] = value


def on_change(forget: Callable[[], object]) -> None:
    """Has `forget` called whenever an entry of a plug-in comes or goes: `on_change(lookup.cache_clear)`."""
    _listeners.append(forget)


def owner_of(registry: dict[K, Any], key: K) -> str:
    stack = _stacks.get((id(registry), key))
    return stack[-1][0] if stack else BUILT_IN


def withdraw(module: str) -> list[Entry]:
    """Takes out, and returns, what a module or the modules of a package have registered."""
    taken: list[Entry] = []
    for place, stack in list(_stacks.items()):
        _, registry, key, _ = stack[0]
        taken += [entry for entry in stack if _is_within(entry[0], module)]
        stack[:] = [entry for entry in stack if not _is_within(entry[0], module)]
        if stack:
            registry[key] = stack[-1][3]
        else:
            del registry[key]
        if all(entry[0] == BUILT_IN for entry in stack):
            del _stacks[place]
    _notify()
    return taken


def calling_module() -> str:
    """The nearest caller outside this package, unless one of our own modules is being imported."""
    frame = sys._getframe(1)
    while True:
        name: str = frame.f_globals.get("__name__", "__main__")
        if _is_within(name, BUILT_IN):
            if frame.f_code.co_name == "<module>" or frame.f_back is None:
                return BUILT_IN
        elif name.startswith("importlib"):  # A compiled module, which has no frame, is being imported.
            return BUILT_IN
        elif name not in ("types", "abc") or frame.f_back is None:
            return name
        frame = frame.f_back


def _is_within(name: str, package: str) -> bool:
    return name == package or name.startswith(f"{package}.")


def _notify() -> None:
    for forget in _listeners:
        forget()
