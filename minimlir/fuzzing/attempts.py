"""Running one rule on a program, alone or among the others, and watching what it does."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from functools import cache
from traceback import extract_tb
from typing import Any, Final

from minimlir.analysis.verifier import verify
from minimlir.fuzzing.coverage import Endless, Point, Tracer, code_of
from minimlir.fuzzing.programs import fingerprint
from minimlir.ir import IRError, Operation, ownership
from minimlir.passes.pattern_names import all_rules
from minimlir.reduction.substitution import values_in
from minimlir.rewrite.catalog import folder_rules, pass_folders
from minimlir.rewrite.cleanup import CLEANUP_RULES
from minimlir.rewrite.driver import Driver
from minimlir.rewrite.merging import MERGING_RULES
from minimlir.rewrite.observer import Observer
from minimlir.rewrite.rule import Rule
from minimlir.rewrite.ruleset import RuleSet

WRONG: Final = "changes a result"
INVALID: Final = "makes the IR invalid"
RAISES: Final = "raises an exception"
MEDDLES: Final = "changes the IR and reports no match"
ENDLESS: Final = "does not return"
CYCLES: Final = "keeps the rewrites from ending"

_MAX_REWRITES: Final = 3
_PATIENCE: Final = 150
_PATIENCE_PER_OP: Final = 15


@dataclass
class Fault:
    kind: str
    evidence: str
    before: Operation
    """A program that shows it: for `CYCLES` among the other rules, else with the rule alone."""
    after: Operation | None = None


@dataclass
class Outcome:
    """What a rule did on one program. Whether its rewrites are right is still to be checked."""

    rewrites: list[tuple[Operation, Operation]] = field(default_factory=list)
    paths: list[frozenset[Point]] = field(default_factory=list)
    """The instructions of each attempt."""
    firing: list[frozenset[Point]] = field(default_factory=list)
    """Those of the attempts that made the rewrites."""
    others: list[str] = field(default_factory=list)
    """The other rules that fired."""
    fault: Fault | None = None
    instructions: int = 0


class _Stop(BaseException):
    pass


def folder_of(rule: Rule[Any]) -> str | None:
    """That of the pass which applies it; `None` for the canonicalizer."""
    return _folders().get(rule)


@cache
def _folders() -> dict[Rule[Any], str]:
    return {rule: folder for folder in pass_folders() for rule in folder_rules(folder)}


ownership.on_change(_folders.cache_clear)


def run_with_all(
    program: Operation, folder: str | None, rules: RuleSet, observer: Observer, merges_blocks: bool = False
) -> None:
    simplify = "aggressive" if merges_blocks or folder is not None else "normal"
    Driver(program, rules, [observer], top_down=folder is None, region_simplify=simplify).run()


def rules_of_pass(folder: str | None, extra: Iterable[Rule[Any]], disabled: Iterable[str] = ()) -> RuleSet:
    """`extra` may hold rules that are known already."""
    if folder is not None:
        return RuleSet(folder_rules(folder), disabled, canonical=False)
    known = set(all_rules())
    return RuleSet([rule for rule in extra if rule not in known], disabled)


class Subject:
    """The rule under test. `company` are the other rules that were given with it, and `loading` the flags
    with which minimlir-opt gets them.
    """

    def __init__(
        self, rule: Rule[Any], company: Iterable[Rule[Any]] = (), loading: Iterable[str] = ()
    ) -> None:
        self.rule = rule
        self.loading = list(loading)
        self.folder = folder_of(rule)
        self.company = list(dict.fromkeys([rule, *company]))
        self.tracer = Tracer(rule)
        self.is_cleanup = rule in (*CLEANUP_RULES, *MERGING_RULES)
        self.merges_blocks = rule in MERGING_RULES
        others = {each.name for each in all_rules()} - {rule.name, *rule.labels}
        self._alone = RuleSet([] if self.is_cleanup else [rule], others, canonical=False)
        self._all = rules_of_pass(self.folder, self.company)

    def alone(self, program: Operation, limit: int = _MAX_REWRITES) -> Outcome:
        return self._run(program, self._alone, limit)

    def among_others(self, program: Operation, disabled: Iterable[str] = ()) -> Outcome:
        rules = rules_of_pass(self.folder, self.company, disabled) if disabled else self._all
        return self._run(program, rules, None)

    def _run(self, program: Operation, rules: RuleSet, limit: int | None) -> Outcome:
        watcher = _Watcher(self, program, limit)
        try:
            run_with_all(watcher.module, self.folder, rules, watcher, self.merges_blocks)
        except _Stop:
            pass
        except (Exception, Endless) as error:
            watcher.crashed(error)
        except BaseException:
            watcher.leave()
            raise
        return watcher.outcome


class _Watcher(Observer):
    def __init__(self, subject: Subject, program: Operation, limit: int | None) -> None:
        self.rule, self.tracer, self.program, self.limit = subject.rule, subject.tracer, program, limit
        self.module: Operation = program.clone()
        self.outcome = Outcome()
        self.patience = _PATIENCE + _PATIENCE_PER_OP * len(program.walk())
        self.fired: list[str] = []
        # A copy of the module as it is now, and its state; `None` after a change.
        self.copy: Operation | None = program
        self.state: Hashable = None
        self.is_inside = False

    def before(self, rule: Rule[Any], op: Operation) -> None:
        if rule is self.rule:
            self.copy = self.copy or self.module.clone()
            self.state = self.state or _state(self.module)
            self.is_inside = True
            self.tracer.start()

    def after(self, rule: Rule[Any], op: Operation, fired: bool) -> None:
        if rule is self.rule:
            self.leave()
            self._judge(fired)
        elif fired:
            self.copy = self.state = None
            self.outcome.others.append(rule.name)
        if fired:
            self.fired.append(rule.name)
            if len(self.fired) > self.patience:
                self._give_up()

    def leave(self) -> None:
        if self.is_inside:
            self.tracer.stop()
            self.is_inside = False
            self.outcome.paths.append(frozenset(self.tracer.points))
            self.outcome.instructions += self.tracer.instructions

    def _judge(self, fired: bool) -> None:
        before, outcome = self.copy, self.outcome
        assert before is not None
        if not fired:
            if _state(self.module) != self.state:
                self._fail(MEDDLES, "", self.module)
            return
        try:
            verify(self.module)
        except IRError as error:
            self._fail(INVALID, error.message, self.module)
        self.copy = self.state = None
        if len(outcome.rewrites) < (self.limit or _MAX_REWRITES):
            outcome.firing.append(outcome.paths[-1])
            is_last = len(outcome.firing) == self.limit
            self.copy = self.module if is_last else self.module.clone()
            outcome.rewrites.append((before, self.copy))
            if is_last:
                raise _Stop

    def _fail(self, kind: str, evidence: str, after: Operation | None = None) -> None:
        assert self.copy is not None
        self.outcome.fault = Fault(kind, evidence, self.copy, after)
        raise _Stop

    def _give_up(self) -> None:
        lately = list(dict.fromkeys(self.fired[-self.patience // 3 :]))
        if self.rule.name in lately:
            start = lately.index(self.rule.name)
            chain = " -> ".join([*lately[start:], *lately[: start + 1]])
            self.outcome.fault = Fault(CYCLES, f"these keep firing: {chain}", self.program)
        raise _Stop

    def crashed(self, error: BaseException) -> None:
        """What another rule raises is not this one's fault."""
        was_inside = self.is_inside
        self.leave()
        if was_inside and self.copy is not None:
            file = code_of(self.rule).co_filename
            lines = [frame.lineno for frame in extract_tb(error.__traceback__) if frame.filename == file]
            place = f"{file}:{lines[-1]}: " if lines else ""
            if isinstance(error, Endless):
                self.outcome.fault = Fault(ENDLESS, f"it was stopped at {place[:-2] or file}", self.copy)
            else:
                cause = error.message if isinstance(error, IRError) else error
                self.outcome.fault = Fault(RAISES, f"{place}{type(error).__name__}: {cause}", self.copy)


def _state(module: Operation) -> Hashable:
    """An op that was built and never inserted shows as a new use."""
    return fingerprint(module), tuple([value.first_use for value in values_in(module)])


class Harvester(Observer):
    """Notes the program as it was before each rewrite of the wanted rules."""

    def __init__(self, program: Operation, found: Callable[[Rule[Any], Operation], None]) -> None:
        self.module: Operation = program.clone()
        self.copy = program
        self.found = found
        self.left = _PATIENCE

    def harvest(self, folder: str | None, rules: RuleSet) -> None:
        try:
            run_with_all(self.module, folder, rules, self, merges_blocks=True)
        except (Exception, _Stop):
            return  # The search meets the fault again, and reports it.

    def after(self, rule: Rule[Any], op: Operation, fired: bool) -> None:
        if fired:
            self.found(rule, self.copy)
            self.copy, self.left = self.module.clone(), self.left - 1
            if not self.left:
                raise _Stop
