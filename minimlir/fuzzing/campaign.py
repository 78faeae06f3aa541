"""Searching for the faults of several rules, on several cores."""

from __future__ import annotations

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import Any, Final, TypeVar

from minimlir.fuzzing.attempts import Subject
from minimlir.fuzzing.coverage import code_of, lines_at, lines_of
from minimlir.fuzzing.findings import FuzzReport, RuleReport
from minimlir.fuzzing.search import Search
from minimlir.fuzzing.seeds import candidates, seeds_of
from minimlir.ir import Operation
from minimlir.passes.pattern_names import all_rules, rule_named
from minimlir.rewrite.rule import Rule
from minimlir.semantics.checker.verdicts import PROVED, TESTED

T = TypeVar("T")

BUDGET: Final = 10_000
# A budget is cut into shards of this size whatever the number of cores, so that the result is the same.
_SHARD: Final = 2500

Progress = Callable[[str, int, int], None]
"""Gets what is being searched, how many shards are done, and how many there are."""

_task: Callable[[int], Any]


def in_order(task: Callable[[int], T], count: int, jobs: int | None) -> Iterator[T]:
    """The results of `task` for 0 to `count`. Workers are forked, as a plug-in's rule has no pickle."""
    jobs = min(jobs or os.cpu_count() or 1, count)
    if jobs <= 1:
        yield from map(task, range(count))
        return
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("fork"), _start_worker, (task,))
    try:
        yield from pool.map(_run_task, range(count))
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(task: Callable[[int], Any]) -> None:
    global _task
    _task = task
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it without a traceback.


def _run_task(number: int) -> Any:
    return _task(number)


def rules_named(names: Iterable[str]) -> list[Rule[Any]]:
    """By their names or labels, or `all`. A rule of a plug-in hides a built-in one of its name."""
    known, found = all_rules(), []
    for name in names:
        named = [rule for rule in known if rule.name == name]
        named.sort(key=lambda rule: rule.function.__module__.startswith("minimlir."))
        found += named[:1] or [rule for rule in known if name in ("all", *rule.labels)] or [rule_named(name)]
    return list(dict.fromkeys(found))


def fuzz_rules(
    rules: Sequence[Rule[Any]],
    programs: Sequence[Operation],
    budget: int = BUDGET,
    seed: int = 0,
    jobs: int | None = None,
    progress: Progress | None = None,
    loading: Sequence[str] = (),
) -> FuzzReport:
    """`budget` is the work for each rule. The search for a rule ends at its first fault."""
    tests, shards = candidates(rules, programs), max(1, budget // _SHARD)
    prepared: dict[Rule[Any], tuple[Subject, list[Operation]]] = {}
    reports: dict[Rule[Any], RuleReport] = {}

    def search_shard(number: int) -> RuleReport:
        rule = rules[number // shards]
        if rule in reports and reports[rule].finding is not None:
            return RuleReport(rule.name)
        if rule not in prepared:
            prepared.clear()
            subject = Subject(rule, rules, loading)
            prepared[rule] = subject, seeds_of(subject, tests[rule])
        search = Search(*prepared[rule], f"{seed} {rule.name} {number % shards}")
        search.run(budget // shards, number % shards, shards)
        return _report(search)

    for number, part in enumerate(in_order(search_shard, len(rules) * shards, jobs)):
        rule = rules[number // shards]
        reports[rule] = _merged(reports[rule], part) if rule in reports else part
        if progress is not None:
            progress(rule.name, number + 1, len(rules) * shards)
        if rule is rules[-1] and part.finding is not None:
            break
    return FuzzReport(list(reports.values()))


def _report(search: Search) -> RuleReport:
    rule, counts = search.subject.rule, search.counts
    missed = lines_of(rule).difference(lines_at(search.points, code_of(rule).co_filename))
    numbers = len(search.seen), counts.total(), counts[PROVED], counts[TESTED]
    return RuleReport(rule.name, *numbers, sorted(missed), search.obstacle, search.finding)


def _merged(first: RuleReport, second: RuleReport) -> RuleReport:
    if first.finding is not None:
        return first
    return RuleReport(
        first.name,
        first.variants + second.variants,
        first.fired + second.fired,
        first.proved + second.proved,
        first.tested + second.tested,
        [line for line in first.missed_lines if line in second.missed_lines],
        first.obstacle or second.obstacle,
        second.finding,
    )
