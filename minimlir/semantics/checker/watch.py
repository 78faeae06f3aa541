"""Checking each rewrite as the driver makes it.

A rewrite is judged on an excerpt, and where that does not settle it, on its whole function. The latter
is done only in functions of at most `MAX_WHOLE` ops, so the work for one rewrite is bounded.
"""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any, Final

from minimlir.dialects.func import Func
from minimlir.ir import Operation
from minimlir.ir.symbols import symbol_name
from minimlir.rewrite.observer import Observer
from minimlir.rewrite.report import Report
from minimlir.rewrite.rule import Rule
from minimlir.semantics.checker.blame import Fault, RewriteError, flaw_of
from minimlir.semantics.checker.compare import compare
from minimlir.semantics.checker.excerpts import Excerpt, Site, standalone
from minimlir.semantics.checker.options import Effort, Options
from minimlir.semantics.checker.outline import outline
from minimlir.semantics.checker.snapshots import Snapshot, bounded_walk, neighbourhood
from minimlir.semantics.checker.survey import refers_outside
from minimlir.semantics.checker.verdicts import NOT_CHECKED, PROVED, TESTED, Verdict

__all__ = ["MAX_WHOLE", "RewriteChecker", "RewriteError"]

MAX_WHOLE: Final = 200
_EFFORT: Final = Effort(inputs=24, steps=20_000, solver=100_000)
_STEPS_PER_OP: Final = 50
_MAX_REMEMBERED: Final = 10_000


class _Scope:
    """A function, or a module for the ops that lie in no function, with a copy of how it is now."""

    def __init__(self, op: Operation) -> None:
        self.op = op
        self.name = symbol_name(op) or op.name
        self.is_small = bounded_walk(op, MAX_WHOLE) is not None
        # The copy finds symbols through the original's block, and is not linked into it.
        self.copy: Operation = op.clone()
        self.copy.parent_block = op.parent_block
        self.home = op.parent_block if isinstance(op, Func) or not op.regions else op.regions[0].entry
        # If it is large: each rule that has fired since, and whether its excerpts always passed.
        self.suspects: dict[str, bool] = {}

    def not_checked(self, reason: str) -> Verdict:
        return Verdict(self.name, NOT_CHECKED, reason=reason)

    def compare(self, effort: Effort) -> Verdict:
        before, after = self.copy, self.op
        if not (isinstance(before, Func) and isinstance(after, Func)):
            return self.not_checked("it lies in no function")
        if outline(before) == outline(after):
            return Verdict(self.name, PROVED)
        verdict = compare(self.name, before, after, Options(effort, knows_unknown_ops=False))
        if verdict.differs:
            raise Fault(f"changes what @{self.name} computes", before, after, verdict.counterexample)
        return verdict


class _Visit:
    """The state of things as the driver starts on an op. It serves until a rule fires."""

    def __init__(self, op: Operation, scope: _Scope) -> None:
        self.op, self.scope, self.location = op, scope, op.location
        root = standalone(op)
        inside = None if root.contains(scope.op) else bounded_walk(root, MAX_WHOLE)
        self.site = None if inside is None else Site(root)
        self.snapshot = Snapshot(scope.op.walk() if scope.is_small else neighbourhood(inside or [op]))


class RewriteChecker(Observer):
    """Raises `RewriteError` at the first faulty rewrite. One checker may watch many runs of the driver."""

    def __init__(self, effort: Effort = _EFFORT) -> None:
        self.effort = effort
        self.counts: Counter[str] = Counter()
        """How many rewrites were proved, tested and not checked."""
        self.unchecked: Counter[tuple[str, str]] = Counter()
        """The last of those, by rule and reason."""
        self._verdicts: dict[Hashable, Verdict] = {}
        self._large: dict[Operation, _Scope] = {}
        self._small: _Scope | None = None
        self._visit: _Visit | None = None

    def summary(self) -> str:
        counts = ", ".join([f"{self.counts[status]} {status}" for status in (PROVED, TESTED, NOT_CHECKED)])
        total = self.counts.total()
        return f"{total} rewrite{'s' * (total != 1)}: {counts}"

    def start(self, root: Operation) -> None:
        self._large, self._small, self._visit = {}, None, None

    def before(self, rule: Rule[Any], op: Operation) -> None:
        if self._visit is None or self._visit.op is not op:
            self._visit = _Visit(op, self._scope_of(op))

    def _scope_of(self, op: Operation) -> _Scope:
        while not op.info.is_isolated and op.parent_op is not None:
            op = op.parent_op
        if op in self._large:
            return self._large[op]
        scope = self._small if self._small is not None and self._small.op is op else _Scope(op)
        if scope.is_small:
            self._small = scope
        else:
            self._large[op] = scope
        return scope

    def after(self, rule: Rule[Any], op: Operation, fired: bool) -> None:
        visit = self._visit
        assert visit is not None
        try:
            if fired:
                self._visit = self._small = None
                self._count(rule, self._judge(visit), visit.scope)
            elif not visit.snapshot.is_intact():
                raise Fault("changes the IR and reports no match", visit.scope.copy, visit.scope.op)
        except Fault as fault:
            raise fault.blamed_on(
                [rule.name], "fold" if rule.is_fold else "pattern", visit.location
            ) from None

    def _count(self, rule: Rule[Any], verdict: Verdict, scope: _Scope) -> None:
        self.counts[verdict.status] += 1
        scope.suspects[rule.name] = verdict.passed and scope.suspects.get(rule.name, True)
        if not verdict.passed:
            self.unchecked[rule.name, verdict.reason] += 1

    def finish(self, report: Report) -> None:
        """A large function is checked once as a whole, for what its excerpts could not show."""
        scopes = [scope for scope in self._large.values() if scope.suspects]
        self._large, self._small, self._visit = {}, None, None
        for scope in scopes:
            try:
                _require_valid(scope.copy, scope.op)
                scope.compare(
                    replace(self.effort, steps=self.effort.steps + _STEPS_PER_OP * len(scope.op.walk()))
                )
            except Fault as fault:
                names = [name for name, is_cleared in scope.suspects.items() if not is_cleared]
                raise fault.blamed_on(names or list(scope.suspects), "rule", scope.op.location) from None

    def _judge(self, visit: _Visit) -> Verdict:
        scope = visit.scope
        if scope.op.parent_block is None and scope.copy.parent_block is not None:
            self._large.pop(scope.op, None)
            return scope.not_checked("it erases a whole symbol")
        if scope.is_small:
            _require_valid(scope.copy, scope.op)
        now = scope.op.walk() if scope.is_small else [op for op in visit.snapshot.ops if op.parent_block]
        verdict, excerpt = self._judge_excerpts(visit, now)
        if verdict.passed:
            return verdict
        whole = scope.compare(self.effort) if scope.is_small else None
        if whole is not None and whole.status == PROVED:
            return whole
        if verdict.differs and excerpt is not None and excerpt.is_closed:
            deed = f"changes a value in @{scope.name}"
            raise Fault(deed, excerpt.before, excerpt.after, verdict.counterexample)
        return whole or (
            scope.not_checked("it depends on the code around it") if verdict.differs else verdict
        )

    def _judge_excerpts(self, visit: _Visit, now: Sequence[Operation]) -> tuple[Verdict, Excerpt | None]:
        """The verdict on the first excerpt that passes, or else on the largest."""
        scope, site = visit.scope, visit.site
        verdict, last = scope.not_checked("it cannot be cut out of its function"), None
        change = None if site is None else site.change(visit.snapshot, now, MAX_WHOLE)
        if change is not None and change.is_trivial:
            return Verdict(scope.name, PROVED), None
        for excerpt in () if change is None else change.excerpts(scope.home):
            if flaw_of(excerpt.before) is not None:
                continue
            if excerpt.is_closed and not scope.is_small:
                _require_valid(excerpt.before, excerpt.after)
            if flaw_of(excerpt.after) is None:
                verdict, last = self._compare_excerpt(excerpt), excerpt
                if verdict.passed:
                    break
        return verdict, last

    def _compare_excerpt(self, excerpt: Excerpt) -> Verdict:
        """Real IR repeats itself, so verdicts are remembered."""
        before, after, doubtful, _ = excerpt
        key = outline(before), outline(after), doubtful
        verdict = self._verdicts.get(key) or compare(
            before.sym_name, before, after, Options(self.effort, knows_unknown_ops=False), doubtful
        )
        if len(self._verdicts) >= _MAX_REMEMBERED:
            self._verdicts.clear()
        if not any(map(refers_outside, [*before.walk(), *after.walk()])):
            self._verdicts[key] = verdict
        return verdict


def _require_valid(before: Operation, after: Operation) -> None:
    if (flaw := flaw_of(after)) is not None:
        raise Fault("makes the IR invalid", before, after, flaw)
