"""Finding the rules in `patterns/`. A file is imported when an op that it has rules for is first met.

Among rules of equal benefit the order is: the folder of the op's dialect, its `rule_folders`, `builtin`, and
then plug-ins. Within a folder come the files that its `ORDER` lists, and then the others by name. Within a
file the rules are tried from top to bottom.
"""

from __future__ import annotations

import marshal
import os
from collections.abc import Iterable
from functools import cache, lru_cache
from types import ModuleType
from typing import Any

from minimlir.ir.dialect import BUILTIN_DIALECTS, find_dialect, load_module, loaded_dialects
from minimlir.ir.ownership import on_change, register
from minimlir.ir.registry import all_ops
from minimlir.ir.traits import OpInfo
from minimlir.rewrite.rule import Rule

CANONICAL_FOLDERS = (*BUILTIN_DIALECTS, "shaped", "plugins")

_ROOT: str = load_module("minimlir.patterns").__path__[0]
_INDEX_PATH = os.path.join(_ROOT, "index.marshal")

Topic = tuple[str, str]
"""A folder, and a module in it."""

# The rules of plug-ins, each with the folder that it joins.
_added: dict[tuple[str, Rule[Any]], None] = {}


def rules_in(module: ModuleType) -> list[Rule[Any]]:
    """Those that it defines, in order."""
    found = [value for value in vars(module).values() if isinstance(value, Rule)]
    return [rule for rule in found if rule.function.__module__ == module.__name__]


def add_rules(folder: str, rules: Iterable[Rule[Any]], owner: str = "") -> None:
    for rule in rules:
        register(_added, (folder, rule), None, owner)


def folder_rules(folder: str) -> list[Rule[Any]]:
    return [*[rule for topic in _topics(folder) for rule in _topic_rules(topic)], *_added_rules(folder)]


def canonical_rules(info: OpInfo) -> list[Rule[Any]]:
    """The canonicalizer's rules for one kind of op. Those of plug-ins come last."""
    return [*_shipped_rules(info), *[rule for rule in _added_rules("plugins") if rule.applies_to(info)]]


def _added_rules(folder: str) -> list[Rule[Any]]:
    listed = [rule for dialect in loaded_dialects() for rule in dialect.rules] if folder == "plugins" else []
    return list(dict.fromkeys([*listed, *[rule for home, rule in _added if home == folder]]))


def pass_folders() -> list[str]:
    """The folders whose rules only a pass of their own applies."""
    names = {entry.name for entry in os.scandir(_ROOT) if entry.is_dir() and not entry.name.startswith("_")}
    return sorted((names | {folder for folder, _ in _added}).difference(CANONICAL_FOLDERS))


def write_index() -> None:
    """An install knows which topics have rules for each op. A checkout looks at all of the op's dialect."""
    index = {
        name: [
            topic
            for topic in _candidate_topics(op.schema().dialect)
            if any(rule.applies_to(op.schema()) for rule in _topic_rules(topic))
        ]
        for name, op in all_ops().items()
    }
    with open(_INDEX_PATH, "wb") as file:
        marshal.dump(index, file)


@cache
def _index() -> dict[str, list[Topic]]:
    if not os.path.exists(_INDEX_PATH):
        return {}
    with open(_INDEX_PATH, "rb") as file:
        return dict(marshal.loads(file.read()))


@lru_cache(maxsize=2048)
def _shipped_rules(info: OpInfo) -> list[Rule[Any]]:
    topics = _index()[info.name] if info.name in _index() else _candidate_topics(info.dialect)
    return [rule for topic in topics for rule in _topic_rules(topic) if rule.applies_to(info)]


on_change(_shipped_rules.cache_clear)


def _candidate_topics(name: str) -> list[Topic]:
    """The rules in `builtin` are for any op."""
    dialect = find_dialect(name)
    own = [name, *(dialect.rule_folders if dialect else ())] if name in BUILTIN_DIALECTS else []
    return [topic for folder in dict.fromkeys([*own, "builtin"]) for topic in _topics(folder)]


@cache
def _topics(folder: str) -> list[Topic]:
    path = os.path.join(_ROOT, folder)
    if not os.path.isdir(path):
        return []
    files = sorted([file[:-3] for file in os.listdir(path) if file.endswith(".py") and file != "__init__.py"])
    stated = getattr(load_module(f"minimlir.patterns.{folder}"), "ORDER", ())
    return [(folder, file) for file in dict.fromkeys([*stated, *files]) if file in files]


@cache
def _topic_rules(topic: Topic) -> list[Rule[Any]]:
    rules = rules_in(load_module(f"minimlir.patterns.{'.'.join(topic)}"))
    for rule in rules:
        rule.labels |= {topic[0].replace("_", "-")}
    return rules
