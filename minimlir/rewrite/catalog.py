"""Finding the rules in `patterns/`. A file is imported when an op that it has rules for is first met."""

from __future__ import annotations

import marshal
import os
from collections.abc import Iterable
from functools import cache, lru_cache
from types import ModuleType
from typing import Any

from minimlir.ir.registry import BUILTIN_DIALECTS, all_ops, load_module
from minimlir.ir.traits import OpInfo
from minimlir.rewrite.rule import Rule

CANONICAL_FOLDERS = (*BUILTIN_DIALECTS, "shaped", "plugins")

_ROOT: str = load_module("minimlir.patterns").__path__[0]
_INDEX_PATH = os.path.join(_ROOT, "index.marshal")

Topic = tuple[str, str]
"""A folder, and a module in it."""

_added: dict[str, list[Rule[Any]]] = {}


def rules_in(module: ModuleType) -> list[Rule[Any]]:
    """Those that it defines, in order."""
    found = [value for value in vars(module).values() if isinstance(value, Rule)]
    return [rule for rule in found if rule.function.__module__ == module.__name__]


def add_rules(folder: str, rules: Iterable[Rule[Any]]) -> None:
    known = _added.setdefault(folder, [])
    known += [rule for rule in rules if rule not in known]


def folder_rules(folder: str) -> list[Rule[Any]]:
    return [*[rule for topic in _topics(folder) for rule in _topic_rules(topic)], *_added.get(folder, ())]


def canonical_rules(info: OpInfo) -> list[Rule[Any]]:
    """The canonicalizer's rules for one kind of op. Those of plug-ins come last."""
    return [*_shipped_rules(info), *[rule for rule in _added.get("plugins", ()) if rule.applies_to(info)]]


def pass_folders() -> list[str]:
    """The folders whose rules only a pass of their own applies."""
    names = {entry.name for entry in os.scandir(_ROOT) if entry.is_dir() and not entry.name.startswith("_")}
    return sorted((names | _added.keys()).difference(CANONICAL_FOLDERS))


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


def _candidate_topics(dialect: str) -> list[Topic]:
    """The rules in `shaped` are for tensors and memrefs, and those in `builtin` for any op."""
    own = _topics(dialect) if dialect in BUILTIN_DIALECTS and dialect != "builtin" else []
    return [*own, *(_topics("shaped") if dialect in ("tensor", "memref") else []), *_topics("builtin")]


@cache
def _topics(folder: str) -> list[Topic]:
    path = os.path.join(_ROOT, folder)
    files = sorted(os.listdir(path)) if os.path.isdir(path) else []
    return [(folder, file[:-3]) for file in files if file.endswith(".py") and file != "__init__.py"]


@cache
def _topic_rules(topic: Topic) -> list[Rule[Any]]:
    rules = rules_in(load_module(f"minimlir.patterns.{'.'.join(topic)}"))
    for rule in rules:
        rule.labels |= {topic[0].replace("_", "-")}
    return rules
