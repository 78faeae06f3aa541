"""Finding the rules in `patterns/`. A folder is imported when an op of its dialect is first met."""

from __future__ import annotations

import os
from collections.abc import Iterable
from functools import cache
from types import ModuleType
from typing import Any

from minimlir.ir.registry import BUILTIN_DIALECTS, load_module
from minimlir.rewrite.rule import Rule

CANONICAL_FOLDERS = (*BUILTIN_DIALECTS, "shaped", "plugins")

_added: dict[str, list[Rule[Any]]] = {}


def folders_for(dialect: str) -> list[str]:
    """The rules in `builtin` and those of plug-ins are for any op, and come last."""
    own = [dialect] if dialect in BUILTIN_DIALECTS and dialect != "builtin" else []
    return [*own, *(["shaped"] if dialect in ("tensor", "memref") else []), "builtin", "plugins"]


def rules_in(module: ModuleType) -> list[Rule[Any]]:
    """Those that it defines, in order."""
    found = [value for value in vars(module).values() if isinstance(value, Rule)]
    return [rule for rule in found if rule.function.__module__ == module.__name__]


def add_rules(folder: str, rules: Iterable[Rule[Any]]) -> None:
    known = _added.setdefault(folder, [])
    known += [rule for rule in rules if rule not in known]


def folder_rules(folder: str) -> tuple[Rule[Any], ...]:
    return (*_shipped_rules(folder), *_added.get(folder, ()))


@cache
def _shipped_rules(folder: str) -> tuple[Rule[Any], ...]:
    path = os.path.join(load_module("minimlir.patterns").__path__[0], folder)
    files = sorted(os.listdir(path)) if os.path.isdir(path) else []
    topics = [file[:-3] for file in files if file.endswith(".py") and file != "__init__.py"]
    rules = [
        rule for topic in topics for rule in rules_in(load_module(f"minimlir.patterns.{folder}.{topic}"))
    ]
    for rule in rules:
        rule.labels |= {folder.replace("_", "-")}
    return tuple(rules)


def pass_folders() -> list[str]:
    """The folders whose rules only a pass of their own applies."""
    shipped = os.scandir(load_module("minimlir.patterns").__path__[0])
    names = {entry.name for entry in shipped if entry.is_dir() and not entry.name.startswith("_")}
    return sorted((names | _added.keys()).difference(CANONICAL_FOLDERS))


def canonical_rules() -> list[Rule[Any]]:
    return [rule for folder in CANONICAL_FOLDERS for rule in folder_rules(folder)]
