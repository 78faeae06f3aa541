"""A `pdl.pattern` as a rule of the driver."""

from __future__ import annotations

import os
from typing import Any

from minimlir.declarative.matching import Matcher
from minimlir.declarative.natives import Caller, native
from minimlir.declarative.rewriting import rewrite
from minimlir.dialects import pdl
from minimlir.files import display_name
from minimlir.ir import IRError, Location, Operation
from minimlir.ir.ownership import withdraw
from minimlir.ir.registry import find_op
from minimlir.ir.traits import OpInfo
from minimlir.reading import read_module, read_source
from minimlir.rewrite.catalog import add_rules
from minimlir.rewrite.rewriter import Rewriter
from minimlir.rewrite.rule import DONE, Outcome, Rule
from minimlir.syntax.op_names import generic_op_info

LABEL = "pdl"


class PatternRule(Rule[Any]):
    def __init__(self, pattern: pdl.Pattern, name: str) -> None:
        _require_known_names(pattern)
        self.pattern, self.matcher = pattern, Matcher(pattern)

        def match_and_rewrite(op: Operation, rw: Rewriter) -> Outcome:
            bound = self.matcher.match(op)
            if bound is None:
                return None
            rewrite(pattern.rewrite, bound, rw)
            return DONE

        match_and_rewrite.__doc__ = f"The pattern at {pattern.location.prefix().rstrip(': ') or 'hand'}."
        super().__init__(match_and_rewrite, False, pattern.benefit, [LABEL], None)
        self.name, self.root_name = name, self.matcher.root.wanted_name
        self.root = find_op(self.root_name or "") or Operation

    def applies_to(self, info: OpInfo) -> bool:
        return self.root_name in (None, info.name) and info.dialect != "pdl"

    def refusal(self) -> tuple[Location, str] | None:
        failed = self.matcher.failed
        return None if failed is None else (failed.location, f"this '{failed.name}' does not match")


def read_rules(path: str) -> list[PatternRule]:
    return rules_of(read_module(read_source(path))[0], display_name(path))


def install_rules(path: str) -> list[PatternRule]:
    """The patterns of a file join the canonicalizer, in the place of those that it held before."""
    rules, owner = read_rules(path), f"patterns of {os.path.abspath(path)}"
    withdraw(owner)
    add_rules("plugins", rules, owner)
    return rules


def rules_of(module: Operation, file: str) -> list[PatternRule]:
    """A pattern without a name is called after its file and its place there: `identities-2`."""
    stem = os.path.splitext(os.path.basename(file))[0].strip("<>")
    patterns = module.find(pdl.Pattern)
    if not patterns:
        raise IRError("expected a 'pdl.pattern'", module.location)
    return [PatternRule(each, each.sym_name or f"{stem}-{at}") for at, each in enumerate(patterns, 1)]


def _require_known_names(pattern: pdl.Pattern) -> None:
    """A missing function or a misspelt op shows now, and not when the pattern first matches."""
    for op in pattern.walk():
        if isinstance(op, Caller) and op.function is not None:
            native(op)
        elif isinstance(op, pdl.Operation) and op.wanted_name is not None:
            try:
                generic_op_info(op.wanted_name, True)
            except IRError as error:
                raise IRError(error.message, op.location) from None
