"""`minimlir.fuzz`."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import Any

from minimlir.fuzzing.campaign import BUDGET, fuzz_rules, rules_named
from minimlir.fuzzing.findings import FuzzError, FuzzReport
from minimlir.fuzzing.programs import programs_in, read_programs
from minimlir.ir import Operation
from minimlir.ir.locations import Source
from minimlir.reading import read_source
from minimlir.rewrite.rule import Rule

Test = str | os.PathLike[str] | Operation


def fuzz(
    tests: Test | Iterable[Test],
    rules: Rule[Any] | str | Iterable[Rule[Any] | str],
    *,
    budget: int = BUDGET,
    seed: int = 0,
    jobs: int | None = None,
    strict: bool = False,
) -> FuzzReport:
    """Varies the tests, and raises `FuzzError` if a rule goes wrong, or with `strict` is never checked.

    A test is a module, MLIR text or a path. A rule is given itself, or by its name or label.
    """
    __tracebackhide__ = True  # pytest shows the finding, and not this function.
    given = [rules] if isinstance(rules, str) or not isinstance(rules, Iterable) else rules
    chosen = list(dict.fromkeys([rule for each in given for rule in _rules(each)]))
    listed = [tests] if isinstance(tests, str) or not isinstance(tests, Iterable) else tests
    programs = [program for test in listed for program in _programs(test)]
    if not chosen:
        raise ValueError("fuzz needs at least one rule")
    report = fuzz_rules(chosen, programs, budget, seed, jobs)
    if report.findings or (strict and report.warnings):
        raise FuzzError(report)
    return report


def _rules(given: object) -> list[Rule[Any]]:
    if isinstance(given, str):
        return rules_named([given])
    if not isinstance(given, Rule):
        raise TypeError(f"expected a name, or a function decorated with @pattern or @fold, found {given!r}")
    return [given]


def _programs(test: Test) -> list[Operation]:
    if isinstance(test, Operation):
        return list(programs_in(test))
    if isinstance(test, str) and (len(test.split()) > 1 and not test.endswith(".mlir")):
        return read_programs(Source(test, "<string>"))
    return read_programs(read_source(os.fspath(test)))
