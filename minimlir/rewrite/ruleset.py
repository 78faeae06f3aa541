"""Which rules a run applies to each kind of op, and in which order."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from minimlir.ir.traits import OpInfo
from minimlir.rewrite.catalog import canonical_rules
from minimlir.rewrite.rule import EXTRAS, Rule


class Entry:
    """A rule as the driver's loop needs it: a `Rule` is plain Python, and slower to look into."""

    def __init__(self, rule: Rule[Any], bit: int, is_on: bool = True) -> None:
        self.rule = rule
        self.function: Any = rule.for_driver()
        self.name: str = rule.name
        self.is_fold: bool = rule.is_fold
        self.is_built_in: bool = self.function is rule.function
        # It stands for the rule among those of one op. The driver's own rules have none.
        self.bit = bit
        self.is_cleanup = not bit
        self.is_on = is_on


class OpRules:
    def __init__(self, rules: list[Rule[Any]]) -> None:
        self.ordered = [Entry(rule, 1 << at) for at, rule in enumerate(sorted(rules, key=_priority))]
        self.folds = [rule for rule in self.ordered if rule.is_fold]
        self.patterns = [rule for rule in self.ordered if not rule.is_fold]


def _priority(rule: Rule[Any]) -> tuple[bool, int]:
    return not rule.is_fold, -rule.benefit


class RuleSet:
    """`disabled` and `enabled` hold names and labels. As in mlir-opt, plain folds need no enabling.

    Without `canonical`, the only built-in rules are those folds.
    """

    def __init__(
        self,
        extra: Iterable[Rule[Any]] = (),
        disabled: Iterable[str] = (),
        enabled: Iterable[str] = (),
        canonical: bool = True,
    ) -> None:
        self.extra = list(extra)
        self.disabled = frozenset(disabled)
        self.enabled = frozenset(enabled)
        self.canonical = canonical
        self.by_op: dict[OpInfo, OpRules] = {}
        self.cleanups: dict[Rule[Any], Entry] = {}

    def of(self, info: OpInfo) -> OpRules:
        rules = self.by_op.get(info)
        if rules is None:
            known = [rule for rule in canonical_rules(info) if self.canonical or _is_plain_fold(rule)]
            known += [rule for rule in self.extra if rule.applies_to(info)]
            rules = OpRules([rule for rule in known if self._admits(rule)])
            self.by_op[info] = rules
        return rules

    def cleanup(self, rule: Rule[Any]) -> Entry:
        """One of the driver's own rules, which only `disabled` switches off."""
        entry = self.cleanups.get(rule)
        if entry is None:
            entry = self.cleanups[rule] = Entry(rule, 0, not _is_named(rule, self.disabled))
        return entry

    def _admits(self, rule: Rule[Any]) -> bool:
        return not _is_named(rule, self.disabled) and (
            not self.enabled or _is_plain_fold(rule) or _is_named(rule, self.enabled)
        )


def _is_plain_fold(rule: Rule[Any]) -> bool:
    return rule.is_fold and EXTRAS not in rule.labels


def _is_named(rule: Rule[Any], words: frozenset[str]) -> bool:
    return rule.name in words or not words.isdisjoint(rule.labels)
