"""The names and labels by which rules are switched."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from minimlir.passes.base import PipelineError, is_cpp_name, nearest_hint
from minimlir.rewrite.catalog import CANONICAL_FOLDERS, folder_rules, pass_folders
from minimlir.rewrite.cleanup import CLEANUP_RULES
from minimlir.rewrite.merging import MERGING_RULES
from minimlir.rewrite.rule import EXTRAS, Rule


def canonicalizing_rules(extra: Iterable[Rule[Any]] = ()) -> Iterator[Rule[Any]]:
    """Dialects are loaded only as far as this is read."""
    yield from [*extra, *CLEANUP_RULES, *MERGING_RULES]
    for folder in CANONICAL_FOLDERS:
        yield from folder_rules(folder)


def all_rules() -> list[Rule[Any]]:
    """With those that only another pass applies."""
    others = [rule for folder in pass_folders() for rule in folder_rules(folder)]
    return list(dict.fromkeys([*canonicalizing_rules(), *others]))


def listed_rules() -> list[Rule[Any]]:
    """With those that no driver tries, as their pass picks the ops for them."""
    from minimlir.passes import cse, inlining, licm, sccp, symbol_dce

    direct = [cse.replacing_rule({}), symbol_dce.dead_symbol, inlining.inline_call, licm.hoist_loop_invariant]
    return [*all_rules(), *direct, *sccp.propagation_rules({}, [])]


def check_names(words: Iterable[str], extra: Iterable[Rule[Any]] = ()) -> None:
    """Raises `PipelineError` for a word that names no rule of the canonicalizer, and no label of one."""
    missing = {word for word in words if not is_cpp_name(word)} - {EXTRAS, *CANONICAL_FOLDERS}
    known = {EXTRAS}
    for rule in canonicalizing_rules(extra):
        known.update(rule.labels, [rule.name])
        if missing <= known:
            return
    word = min(missing - known)
    raise PipelineError(f"there is no pattern or label '{word}'{nearest_hint(word, sorted(known))}")


def rule_named(name: str) -> Rule[Any]:
    rules = {rule.name: rule for rule in all_rules()}
    if name not in rules:
        raise PipelineError(f"there is no pattern '{name}'{nearest_hint(name, list(rules))}")
    return rules[name]
