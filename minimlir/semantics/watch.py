"""Checking each rewrite as the driver makes it.

A rewrite is judged on an excerpt, and where that does not settle it, on its whole function. The latter
is done only in functions of at most `MAX_WHOLE` ops, so the work for one rewrite is bounded.
"""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any, Final

from minimlir.analysis.verifier import verify
from minimlir.dialects.func import Func
from minimlir.ir import Block, IRError, Location, Operation
from minimlir.ir.errors import Note
from minimlir.ir.locations import UNKNOWN_LOCATION
from minimlir.ir.symbols import symbol_name
from minimlir.rewrite.observer import Observer
from minimlir.rewrite.report import Report
from minimlir.rewrite.rule import Rule
from minimlir.semantics.compare import compare
from minimlir.semantics.excerpts import Change, Excerpt, Site, standalone
from minimlir.semantics.outline import outline
from minimlir.semantics.snapshots import Snapshot, bounded_walk, neighbourhood
from minimlir.semantics.survey import symbols_used
from minimlir.semantics.trials import Effort
from minimlir.semantics.verdicts import NOT_CHECKED, PROVED, TESTED, Counterexample, Verdict

MAX_WHOLE: Final = 200
_EFFORT: Final = Effort(inputs=16, steps=20_000, solver=100_000)
_STEPS_PER_OP: Final = 50
_MAX_REMEMBERED: Final = 10_000


class RewriteError(IRError):
    """A rule broke the IR, or changed what it computes. The notes show the evidence."""

    rule: str = ""
    """Its name. Where a fault is found only at the end of a run, those of all suspects, with commas."""
    before: str = ""
    after: str = ""
    counterexample: Counterexample | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return *super().__reduce__(), vars(self)


class _Scope:
    """A function, or a module for the ops that lie in no function."""

    def __init__(self, op: Operation) -> None:
        self.op = op
        self.name = symbol_name(op) or op.name
        self.ops = bounded_walk(op, MAX_WHOLE)
        """`None` if there are too many to look at for each rewrite."""
        self._copy: Operation | None = None
        self.suspects: dict[str, bool] = {}
        """The rules that fired since the copy was made, and whether an excerpt always cleared them."""

    @property
    def home(self) -> Block | None:
        """Where a copy finds the symbols that it uses."""
        return self.op.parent_block if isinstance(self.op, Func) else self.op.regions[0].entry

    @property
    def copy(self) -> Operation:
        assert self._copy is not None
        return self._copy

    def keep_copy(self) -> None:
        """The copy points at the original's block and is not linked into it."""
        if self._copy is None:
            self._copy = self.op.clone()
            self.copy.parent_block = self.op.parent_block

    def advance(self) -> None:
        self.ops, self._copy = bounded_walk(self.op, MAX_WHOLE), None


class RewriteChecker(Observer):
    """Raises `RewriteError` at the first faulty rewrite. One checker may watch many runs of the driver."""

    def __init__(self, effort: Effort = _EFFORT) -> None:
        self.effort = effort
        self.counts: Counter[str] = Counter()
        """How many rewrites were proved, tested and not checked."""
        self.unchecked: Counter[tuple[str, str]] = Counter()
        """The last of those by rule and reason."""
        self._verdicts: dict[Hashable, Verdict] = {}
        self._scopes: dict[Operation, _Scope] = {}
        self._op: Operation | None = None

    def summary(self) -> str:
        counts = ", ".join([f"{self.counts[status]} {status}" for status in (PROVED, TESTED, NOT_CHECKED)])
        total = self.counts.total()
        return f"{total} rewrite{'s' * (total != 1)}: {counts}"

    def start(self, root: Operation) -> None:
        self._scopes, self._op = {}, None

    def before(self, rule: Rule[Any], op: Operation) -> None:
        if op is self._op:
            return
        self._op, self._location = op, op.location
        previous = getattr(self, "_scope", None)
        scope = self._scope = self._scope_of(op)
        if previous is not None and previous is not scope and previous.ops is not None:
            self._scopes.pop(previous.op, None)
        scope.keep_copy()
        root = standalone(op)
        inside = None if root.contains(scope.op) else bounded_walk(root, MAX_WHOLE)
        self._site = None if inside is None else Site(root)
        self._snapshot = Snapshot(scope.op.walk() if scope.ops else neighbourhood(inside or [op]))

    def _scope_of(self, op: Operation) -> _Scope:
        while not op.info.is_isolated and op.parent_op is not None:
            op = op.parent_op
        if op not in self._scopes:
            self._scopes[op] = _Scope(op)
        return self._scopes[op]

    def after(self, rule: Rule[Any], op: Operation, fired: bool) -> None:
        self._rule, scope = rule, self._scope
        if not fired:
            if not self._snapshot.is_intact():
                raise self._fault("changed the IR and reported no match", scope.copy, scope.op)
            return
        self._op = None
        if scope.op.parent_block is None and scope.copy.parent_block is not None:
            verdict = Verdict(scope.name, NOT_CHECKED, reason="it erases a whole symbol")
        else:
            verdict = self._judge_in_whole(scope) if scope.ops else self._judge_in_part(scope)
        self.counts[verdict.status] += 1
        if not verdict.passed:
            self.unchecked[rule.name, verdict.reason] += 1

    def _judge_in_whole(self, scope: _Scope) -> Verdict:
        self._require_valid(scope.copy, scope.op)
        verdict, excerpt = self._judge_change(self._change(scope.op.walk()), scope)
        if not verdict.passed:
            whole = self._compare_whole(scope, self.effort)
            if whole.differs:
                raise self._fault(f"changes what @{scope.name} computes", scope.copy, scope.op, whole)
            if whole.status != PROVED:
                self._require_same(verdict, excerpt)
            verdict = whole if whole.passed or excerpt is None else _inconclusive(verdict)
        scope.advance()
        return verdict

    def _judge_in_part(self, scope: _Scope) -> Verdict:
        change = self._change([op for op in self._snapshot.ops if op.parent_block is not None])
        verdict, excerpt = self._judge_change(change, scope)
        self._require_same(verdict, excerpt)
        scope.suspects[self._rule.name] = verdict.passed and scope.suspects.get(self._rule.name, True)
        return _inconclusive(verdict)

    def _change(self, now: Sequence[Operation]) -> Change | None:
        return None if self._site is None else self._site.change(self._snapshot, now, MAX_WHOLE)

    def _judge_change(self, change: Change | None, scope: _Scope) -> tuple[Verdict, Excerpt | None]:
        """The verdict on the first excerpt that passes, or else on the largest."""
        verdict, last = Verdict(scope.name, NOT_CHECKED, reason="it cannot be cut out of its function"), None
        if change is None:
            return verdict, None
        if change.is_trivial:
            return Verdict(scope.name, PROVED), None
        for excerpt in change.excerpts(scope.home):
            if _flaw(excerpt.before) is not None:
                continue
            if not scope.ops and excerpt.is_closed:
                self._require_valid(excerpt.before, excerpt.after)
            if _flaw(excerpt.after) is None:
                verdict, last = self._compare_excerpt(excerpt), excerpt
                if verdict.passed:
                    break
        return verdict, last

    def _compare_excerpt(self, excerpt: Excerpt) -> Verdict:
        before, after, _ = excerpt
        key = outline(before), outline(after)
        verdict = self._verdicts.get(key) or compare(before.sym_name, before, after, self.effort)
        if len(self._verdicts) >= _MAX_REMEMBERED:
            self._verdicts.clear()
        if not any(map(symbols_used, [*before.walk(), *after.walk()])):
            self._verdicts[key] = verdict
        return verdict

    def _compare_whole(self, scope: _Scope, effort: Effort) -> Verdict:
        before, after = scope.copy, scope.op
        if not (isinstance(before, Func) and isinstance(after, Func)):
            return Verdict(scope.name, NOT_CHECKED, reason="it lies in no function")
        if outline(before) == outline(after):
            return Verdict(scope.name, PROVED)
        return compare(scope.name, before, after, effort)

    def finish(self, report: Report) -> None:
        """A large function is checked once as a whole, for what its excerpts could not show."""
        scopes, self._scopes, self._op = self._scopes, {}, None
        for scope in scopes.values():
            if not scope.suspects:
                continue
            if (flaw := _flaw(scope.op)) is not None:
                raise _late_fault(list(scope.suspects), "made the IR invalid", scope, flaw=flaw)
            steps = self.effort.steps + _STEPS_PER_OP * len(scope.op.walk())
            whole = self._compare_whole(scope, replace(self.effort, steps=steps))
            if whole.differs:
                names = [name for name, is_cleared in scope.suspects.items() if not is_cleared]
                raise _late_fault(
                    names or list(scope.suspects), f"changed what @{scope.name} computes", scope, whole
                )

    def _require_valid(self, before: Operation, after: Operation) -> None:
        if (flaw := _flaw(after)) is not None:
            raise self._fault("makes the IR invalid", before, after, flaw=flaw)

    def _require_same(self, verdict: Verdict, excerpt: Excerpt | None) -> None:
        if verdict.differs and excerpt is not None and excerpt.is_closed:
            raise self._fault(
                f"changes a value in @{self._scope.name}", excerpt.before, excerpt.after, verdict
            )

    def _fault(
        self,
        deed: str,
        before: Operation,
        after: Operation,
        verdict: Verdict | None = None,
        flaw: IRError | None = None,
    ) -> RewriteError:
        message = f"the {'fold' if self._rule.is_fold else 'pattern'} '{self._rule.name}' {deed}"
        return _error([self._rule.name], message, self._location, before, after, verdict, flaw)


def _flaw(op: Operation) -> IRError | None:
    try:
        verify(op)
    except IRError as error:
        return error
    return None


def _inconclusive(verdict: Verdict) -> Verdict:
    """An excerpt that is not closed may differ for want of the facts that the rule used."""
    if not verdict.differs:
        return verdict
    return Verdict(verdict.function, NOT_CHECKED, reason="it depends on the code around it")


def _late_fault(
    names: list[str], deed: str, scope: _Scope, verdict: Verdict | None = None, flaw: IRError | None = None
) -> RewriteError:
    subject = f"{'the rule' if len(names) == 1 else 'one of the rules'} {', '.join(map(repr, names))}"
    return _error(names, f"{subject} {deed}", scope.op.location, scope.copy, scope.op, verdict, flaw)


def _error(
    names: list[str],
    message: str,
    location: Location,
    before: Operation,
    after: Operation,
    verdict: Verdict | None,
    flaw: IRError | None,
) -> RewriteError:
    from minimlir.syntax.printer import to_text

    old, new = to_text(before, local_scope=True), to_text(after, local_scope=True, generic=flaw is not None)
    found = None if verdict is None else verdict.counterexample
    notes: list[Note] = [(UNKNOWN_LOCATION, f"before:\n{old}"), (UNKNOWN_LOCATION, f"after:\n{new}")]
    if flaw is not None:
        notes.insert(0, (flaw.location or location, flaw.message))
    if found is not None:
        notes.append((UNKNOWN_LOCATION, f"counterexample: {found}"))
    error = RewriteError(message, location, notes)
    error.rule, error.before, error.after, error.counterexample = ", ".join(names), old, new, found
    return error
