"""Checking each rewrite as the driver makes it.

A rewrite is judged on an excerpt, and where that does not settle it, on its whole function. The latter
is done only in functions of at most `MAX_WHOLE` ops, so the work for one rewrite is bounded.
"""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any, Final

from minimlir.dialects.func import Func
from minimlir.ir import INDEX, Operation, element_type
from minimlir.ir.symbols import symbol_name
from minimlir.rewrite.observer import Observer
from minimlir.rewrite.report import Report
from minimlir.rewrite.rule import EXTRAS, INTERPROCEDURAL, Rule
from minimlir.semantics.checker.blame import Fault, RewriteError, flaw_of
from minimlir.semantics.checker.compare import compare
from minimlir.semantics.checker.excerpts import Change, Excerpt, Site, standalone
from minimlir.semantics.checker.kernels import as_function
from minimlir.semantics.checker.losses import lost_annotation
from minimlir.semantics.checker.options import Effort, Options
from minimlir.semantics.checker.outline import outline
from minimlir.semantics.checker.pairing import named, pairs
from minimlir.semantics.checker.passes import judge_changes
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
        has_body = bool(op.regions and op.regions[0].blocks)
        self.home = op.regions[0].entry if has_body and not isinstance(op, Func) else op.parent_block
        # If it is large: each rule that has fired since, and whether its excerpts always passed.
        self.suspects: dict[str, bool] = {}

    def not_checked(self, reason: str) -> Verdict:
        return Verdict(self.name, NOT_CHECKED, reason=reason)

    def compare(self, options: Options) -> Verdict:
        before, after = as_function(self.copy), as_function(self.op)
        if not (isinstance(before, Func) and isinstance(after, Func)):
            return self.not_checked("it lies in no function")
        if outline(before) == outline(after):
            return Verdict(self.name, PROVED)
        verdict = compare(self.name, before, after, options)
        if verdict.differs:
            raise Fault(
                f"changes what @{self.name} computes{_setting(options)}",
                before,
                after,
                verdict.counterexample,
            )
        return verdict


class _Visit:
    """The state of things as the driver starts on an op. It serves until a rule fires."""

    def __init__(self, op: Operation, scope: _Scope) -> None:
        self.op, self.scope, self.location = op, scope, op.location
        root = standalone(op)
        inside = None if root.contains(scope.op) else bounded_walk(root, MAX_WHOLE)
        self.site = None if inside is None else Site(root)
        self.snapshot = Snapshot(scope.op.walk() if scope.is_small else neighbourhood(inside or [op]))


class _PassRun:
    """A copy of the op that a pass runs on, and whether the pass has changed that op other than by rules."""

    def __init__(self, op: Operation) -> None:
        self.op = op
        self.copy: Operation = op.clone()
        self.copy.parent_block = op.parent_block
        self._accepted: Hashable | None = outline(op)

    def is_edited(self) -> bool:
        if self._accepted is not None and outline(self.op) != self._accepted:
            self._accepted = None
        return self._accepted is None

    def accept(self) -> None:
        """Rules have brought the op to its present state."""
        if self._accepted is not None:
            self._accepted = outline(self.op)


class RewriteChecker(Observer):
    """Raises `RewriteError` at the first faulty rewrite. One checker may watch many runs of the driver."""

    def __init__(self, effort: Effort = _EFFORT) -> None:
        self.effort = effort
        self._pass: _PassRun | None = None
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

    def _options(self, index_bitwidth: int = INDEX.width) -> Options:
        """A rule knows no more of an unknown op than the checker does."""
        return Options(self.effort, index_bitwidth=index_bitwidth, knows_unknown_ops=False)

    def before_pass(self, name: str, op: Operation) -> None:
        self._pass = _PassRun(op)

    def after_pass(self, name: str, op: Operation) -> None:
        """What a pass changes outside of rules is judged as a whole; each function counts as one rewrite."""
        run, self._pass = self._pass, None
        if run is None or not run.is_edited():
            return
        try:
            _require_valid(run.copy, op)
            for verdict in judge_changes(run.copy, op, Options(replace(self.effort, steps=Effort.steps))):
                if verdict.differs:
                    _, before, after = named(pairs(run.copy, op), [verdict.function])[0]
                    deed = f"changes what @{verdict.function} computes"
                    raise Fault(deed, before or run.copy, after or op, verdict.counterexample)
                self._count(name, verdict)
        except Fault as fault:
            raise fault.blamed_on([name], "pass", fault.after.location) from None

    def start(self, root: Operation) -> None:
        if self._pass is not None:
            self._pass.is_edited()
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
            if fired and INTERPROCEDURAL in rule.labels:
                self._visit = self._small = None
                self._large.pop(visit.scope.op, None)
                self._count(rule.name, visit.scope.not_checked("it rests on the function's callers"))
            elif fired:
                self._visit = self._small = None
                verdict, suspects = self._judge(visit, EXTRAS in rule.labels), visit.scope.suspects
                self._count(rule.name, verdict)
                suspects[rule.name] = verdict.passed and suspects.get(rule.name, True)
            elif not visit.snapshot.is_intact():
                raise Fault("changes the IR and reports no match", visit.scope.copy, visit.scope.op)
        except Fault as fault:
            raise fault.blamed_on(
                [rule.name], "fold" if rule.is_fold else "pattern", visit.location
            ) from None

    def _count(self, name: str, verdict: Verdict) -> None:
        self.counts[verdict.status] += 1
        if not verdict.passed:
            self.unchecked[name, verdict.reason] += 1

    def finish(self, report: Report) -> None:
        """A large function is checked once as a whole, for what its excerpts could not show."""
        scopes = [scope for scope in self._large.values() if scope.suspects]
        self._large, self._small, self._visit = {}, None, None
        if self._pass is not None:
            self._pass.accept()
        for scope in scopes:
            try:
                _require_valid(scope.copy, scope.op)
                steps = self.effort.steps + _STEPS_PER_OP * len(scope.op.walk())
                scope.compare(replace(self._options(), effort=replace(self.effort, steps=steps)))
            except Fault as fault:
                names = [name for name, is_cleared in scope.suspects.items() if not is_cleared]
                raise fault.blamed_on(names or list(scope.suspects), "rule", scope.op.location) from None

    def _judge(self, visit: _Visit, is_extra: bool) -> Verdict:
        """A rule that mlir-opt lacks must hold for an index of 32 bits too."""
        scope = visit.scope
        if scope.op.parent_block is None and scope.copy.parent_block is not None:
            self._large.pop(scope.op, None)
            return scope.not_checked("it erases a whole symbol")
        if scope.is_small:
            _require_valid(scope.copy, scope.op)
        now = scope.op.walk() if scope.is_small else [op for op in visit.snapshot.ops if op.parent_block]
        change = None if visit.site is None else visit.site.change(visit.snapshot, now, MAX_WHOLE)
        _require_annotations(visit, change, now)
        verdict = self._judge_change(scope, change, self._options())
        if is_extra and verdict.passed and _has_index([*now, *visit.snapshot.ops]):
            narrow = self._judge_change(scope, change, self._options(32))
            return narrow if narrow.status == TESTED else verdict
        return verdict

    def _judge_change(self, scope: _Scope, change: Change | None, options: Options) -> Verdict:
        verdict, excerpt = self._judge_excerpts(scope, change, options)
        if verdict.passed:
            return verdict
        whole = scope.compare(options) if scope.is_small else None
        if whole is not None and whole.status == PROVED:
            return whole
        if verdict.differs and excerpt is not None and excerpt.is_closed:
            deed = f"changes a value in @{scope.name}{_setting(options)}"
            raise Fault(deed, excerpt.before, excerpt.after, verdict.counterexample)
        return whole or (
            scope.not_checked("it depends on the code around it") if verdict.differs else verdict
        )

    def _judge_excerpts(
        self, scope: _Scope, change: Change | None, options: Options
    ) -> tuple[Verdict, Excerpt | None]:
        """The verdict on the first excerpt that passes, or else on the largest."""
        verdict, last = scope.not_checked("it cannot be cut out of its function"), None
        if change is not None and change.is_trivial:
            return Verdict(scope.name, PROVED), None
        for excerpt in () if change is None else change.excerpts(scope.home):
            if flaw_of(excerpt.before) is not None:
                continue
            if excerpt.is_closed and not scope.is_small:
                _require_valid(excerpt.before, excerpt.after)
            if flaw_of(excerpt.after) is None:
                verdict, last = self._compare_excerpt(excerpt, options), excerpt
                if verdict.passed:
                    break
        return verdict, last

    def _compare_excerpt(self, excerpt: Excerpt, options: Options) -> Verdict:
        """Real IR repeats itself, so verdicts are remembered."""
        before, after, doubtful, _ = excerpt
        key = outline(before), outline(after), doubtful, options.index_bitwidth
        verdict = self._verdicts.get(key) or compare(before.sym_name, before, after, options, doubtful)
        if len(self._verdicts) >= _MAX_REMEMBERED:
            self._verdicts.clear()
        if not any(map(refers_outside, [*before.walk(), *after.walk()])):
            self._verdicts[key] = verdict
        return verdict


def _setting(options: Options) -> str:
    return "" if options.index_bitwidth == INDEX.width else f" with an index of {options.index_bitwidth} bits"


def _has_index(ops: Sequence[Operation]) -> bool:
    return any(element_type(value.type) is INDEX for op in ops for value in (*op.operands, *op.results))


def _require_annotations(visit: _Visit, change: Change | None, now: Sequence[Operation]) -> None:
    site, scope = visit.site, visit.scope
    if site is None:
        return
    old = set(visit.snapshot.ops)
    built = (
        [op for op in now if op not in old]
        if change is None
        else [n for op in change.span for n in op.walk()]
    )
    producers = [value.producer for value in site.stand_ins if value.producer is not None]
    if (lost := lost_annotation(site.copy, producers, built)) is not None:
        raise Fault(f"loses {lost} in @{scope.name}", scope.copy, scope.op)


def _require_valid(before: Operation, after: Operation) -> None:
    if (flaw := flaw_of(after)) is not None:
        raise Fault("makes the IR invalid", before, after, flaw)
