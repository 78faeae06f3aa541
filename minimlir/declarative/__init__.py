"""Patterns in the pdl dialect: applying them as rules, and proving them without a test."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from minimlir.declarative.natives import native_constraint, native_rewrite
from minimlir.declarative.rules import PatternRule, read_rules, rules_of
from minimlir.ir import Operation
from minimlir.rewrite.rule import Rule

if TYPE_CHECKING:
    from minimlir.semantics.checker.verdicts import Verdict

__all__ = ["check_patterns", "load_patterns", "native_constraint", "native_rewrite"]


def load_patterns(source: str | os.PathLike[str] | Operation) -> list[Rule[Any]]:
    """A rule for each `pdl.pattern` of a file or a module, to be passed as `extra_patterns`."""
    return [
        *(rules_of(source, "pattern") if isinstance(source, Operation) else read_rules(os.fspath(source)))
    ]


def check_patterns(rules: Iterable[Rule[Any]], *, index_bitwidth: int = 64) -> list[Verdict]:
    """A verdict for each rule that `load_patterns` gave."""
    from minimlir.declarative.proving import check_pattern
    from minimlir.semantics.checker.options import Options

    verdicts = []
    for rule in rules:
        if not isinstance(rule, PatternRule):
            raise TypeError(f"{rule!r} is written in Python; minimlir.fuzz checks it from a test")
        verdicts.append(check_pattern(rule, Options(index_bitwidth=index_bitwidth)))
    return verdicts
