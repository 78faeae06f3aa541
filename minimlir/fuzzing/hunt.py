"""The search for programs that another tool gets wrong.

Where minimlir has the same pass, its rules steer half of the search: a variant that fails one of their
conditions is one on which a tool that lacks the condition goes wrong.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, Final, NamedTuple

from minimlir.fuzzing.attempts import WRONG, Subject, folder_of
from minimlir.fuzzing.campaign import Progress, in_order
from minimlir.fuzzing.corpus import Corpus
from minimlir.fuzzing.coverage import Point
from minimlir.fuzzing.findings import Finding
from minimlir.fuzzing.judging import CAREFUL, THOROUGH, text_of, verdict_on
from minimlir.fuzzing.mutations import Variant
from minimlir.fuzzing.programs import fingerprint, function_of, reread, with_all_returned
from minimlir.fuzzing.seeds import candidates, seeds_of
from minimlir.fuzzing.tool import HANGS, Answer, Tool
from minimlir.ir import Operation, VectorType
from minimlir.passes.canonicalize import canonicalize
from minimlir.passes.pattern_names import all_rules
from minimlir.reduction.search import Reduction
from minimlir.reduction.substitution import values_in
from minimlir.rewrite.rule import EXTRAS, Rule
from minimlir.semantics.checker.options import Effort
from minimlir.semantics.checker.verdicts import NOT_CHECKED, PROVED, TESTED

BUDGET: Final = 20_000
_SHARD: Final = 2500
_BATCH: Final = 100
_MAX_OPS: Final = 80
_SHRINKING_BUDGET: Final = 1000
_UNCHANGED: Final = "unchanged"
_FRAME: Final = ("builtin.module", "func.func", "func.return")


class Suspect(NamedTuple):
    """A program that the tool gets wrong, before it is shrunk."""

    fault: str
    text: str
    ops: frozenset[str]
    gone: frozenset[str]
    """The kinds of op of which the tool left fewer."""
    is_scalable: bool
    seed: int


@dataclass
class HuntReport:
    counts: Counter[str] = field(default_factory=Counter)
    findings: list[Finding] = field(default_factory=list)

    @property
    def warnings(self) -> list[str]:
        is_checked = self.findings or self.counts[PROVED] or self.counts[TESTED]
        return [] if is_checked else ["the tool changed no variant in a way that could be checked"]

    @property
    def summary(self) -> str:
        counts = ", ".join([f"{count} {status}" for status, count in sorted(self.counts.items())])
        kinds = f"{len(self.findings)} kind{'s' * (len(self.findings) != 1)} of fault"
        return f"{kinds} in {self.counts.total()} variants: {counts}"


def _op_names(program: Operation) -> Counter[str]:
    ops = [op for op in program.walk() if not op.info.is_constant and op.name not in _FRAME]
    return Counter([op.name for op in ops if not op.info.is_terminator or op.successors])


def _is_scalable(program: Operation) -> bool:
    return any(isinstance(each.type, VectorType) and each.type.is_scalable for each in values_in(program))


class _Shard:
    def __init__(
        self, tool: Tool, seeds: Sequence[Operation], seed: str, guide: Subject | None, has_twin: bool
    ) -> None:
        self.tool, self.guide = tool, guide
        # The tool's pass is the canonicalizer, which minimlir has too.
        self.has_twin = has_twin
        self.random = Random(seed)
        self.corpus = Corpus(seeds, self.random)
        self.work = 0.0
        self.seen: set[Hashable] = set()
        self.paths: set[frozenset[Point]] = set()
        self.changes: set[Hashable] = set()
        self.counts: Counter[str] = Counter()
        self.suspects: dict[Hashable, Suspect] = {}

    def run(self, budget: int) -> None:
        batch = [seed for seed in self.corpus.seeds if self._is_worth_sending(seed)]
        while True:
            texts = [text_of(variant.program) for variant in batch]
            for variant, text, answer in zip(batch, texts, self.tool.answers(texts)):
                self.counts[self._judge(variant, text, answer)] += 1
            batch = []
            # A rule with many paths has many conditions, and gets more of the work.
            share = 1 if self.guide is None else min(0.3 + len(self.paths) / 10, 3)
            while self.corpus.seeds and len(batch) < _BATCH and self.work < budget * share:
                drawn, ops = self.corpus.variant()
                self.work += ops / 28
                if drawn is not None and self._is_worth_sending(drawn):
                    batch.append(drawn)
            if not batch:
                return

    def _is_worth_sending(self, variant: Variant) -> bool:
        if (key := fingerprint(variant.program)) in self.seen:
            return False
        self.seen.add(key)
        self.work += len(variant.program.walk()) / 4
        if self.guide is None:
            return True
        outcome = self.guide.alone(variant.program, limit=1)
        if not self.paths.issuperset(outcome.paths):
            self.paths.update(outcome.paths)
            self.corpus.keep(variant, self.corpus.pioneers)
        elif outcome.rewrites:
            self.corpus.keep(variant, self.corpus.firing)
        return bool(outcome.paths)

    def _judge(self, variant: Variant, text: str, answer: Answer | None) -> str:
        program, names, seed = variant.program, _op_names(variant.program), self.random.randrange(1 << 16)
        if answer is None:
            return "refused"
        if answer.fault:
            self._suspect(
                Suspect(answer.fault, text, frozenset(names), frozenset(), _is_scalable(program), seed)
            )
            return "at fault"
        after = reread(answer.text)
        if after is None:
            return "not readable"
        if (printed := fingerprint(after)) == fingerprint(program):
            return _UNCHANGED
        gone, added = frozenset(names - _op_names(after)), frozenset(_op_names(after) - names)
        if (WRONG, frozenset(names), _is_scalable(program)) in self.suspects:
            return "like one at fault"
        if self.has_twin:
            # What minimlir prints too is checked where its own rules are searched.
            if printed == _own_result(program) and self.random.random() < 0.95:
                return "as minimlir"
            self.corpus.keep(variant, self.corpus.pioneers)
        self.work += (len(program.walk()) + 4) * 0.7
        verdict = verdict_on(program, after, replace(CAREFUL, seed=seed))
        if verdict.differs:
            self._suspect(Suspect(WRONG, text, frozenset(names), gone, _is_scalable(program), seed))
            return "at fault"
        if self.guide is None and verdict.passed:
            self.corpus.keep(
                variant, self.corpus.firing if (gone, added) in self.changes else self.corpus.pioneers
            )
            self.changes.add((gone, added))
        return verdict.status if verdict.passed else NOT_CHECKED

    def _suspect(self, suspect: Suspect) -> None:
        key = suspect.fault, suspect.ops, suspect.is_scalable
        if key not in self.suspects or len(suspect.text) < len(self.suspects[key].text):
            self.suspects[key] = suspect


def _own_result(program: Operation) -> Hashable:
    copy = program.clone()
    try:
        canonicalize(copy, disable_patterns=[EXTRAS])
    except Exception:  # The search of minimlir's own rules reports that.
        return None
    return fingerprint(copy)


def guides_for(command: str) -> list[Rule[Any]]:
    """The built-in rules of the passes that the command names."""
    passes = {folder: (folder or "canonicalize").replace("_", "-") for folder in map(folder_of, all_rules())}
    named = {folder for folder, name in passes.items() if name in command}
    return [rule for rule in all_rules() if folder_of(rule) in named and EXTRAS not in rule.labels]


def hunt(
    command: str,
    programs: Sequence[Operation],
    guides: Sequence[Rule[Any]],
    budget: int = BUDGET,
    seed: int = 0,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> HuntReport:
    """`budget` is the work for all. Whatever it is, each test is run once."""
    tool, report, show = Tool(command), HuntReport(), progress or (lambda *_: None)
    tool.require_working()
    programs = [with_all_returned(program.clone()) for program in programs]
    small = [program for program in programs if len(program.walk()) <= _MAX_OPS] or programs
    tests = {rule: found for rule, found in candidates(guides, small, must_fire=True).items() if found}
    guides = list(tests)
    has_twin = any(folder_of(rule) is None for rule in guides)
    blind_budget = budget // 10 if guides else budget
    blind = max(1, blind_budget // _SHARD, len(programs) // _BATCH)

    def search_shard(number: int) -> tuple[Counter[str], list[Suspect]]:
        if number < blind:
            shard = _Shard(
                tool, programs[number % len(programs) :: blind], f"{seed} {number}", None, has_twin
            )
            shard.run(blind_budget // blind)
        else:
            guide = Subject(rule := guides[number - blind])
            shard = _Shard(tool, seeds_of(guide, tests[rule]), f"{seed} {rule.name}", guide, has_twin)
            shard.run((budget - blind_budget) // len(guides))
        return shard.counts, list(shard.suspects.values())

    suspects: list[Suspect] = []
    total = blind + len(guides) if programs else 0
    for number, (counts, found) in enumerate(in_order(search_shard, total, jobs)):
        report.counts += counts
        suspects += found
        show(f"{len(suspects)} suspects", number + 1, total)
    report.findings = _distinct_findings(tool, suspects, show)
    return report


def _distinct_findings(tool: Tool, suspects: list[Suspect], show: Progress) -> list[Finding]:
    """Two faults are of one kind if the ops that are needed for the one are all in the other."""
    kinds: list[Suspect] = []
    findings: list[Finding] = []

    def is_known(suspect: Suspect) -> bool:
        alike = [
            kind for kind in kinds if (kind.fault, kind.is_scalable) == (suspect.fault, suspect.is_scalable)
        ]
        return any(
            kind.ops == suspect.ops or (kind.ops < suspect.ops and kind.gone == suspect.gone)
            for kind in alike
        )

    for done, suspect in enumerate(
        sorted(suspects, key=lambda each: (len(each.ops), len(each.text), each.text))
    ):
        show(f"{len(findings)} kinds of fault; shrinking", done, len(suspects))
        if not is_known(suspect) and (shrunk := _shrunk(tool, suspect)) is not None:
            if not is_known(shrunk[0]):
                findings.append(shrunk[1])
            kinds += [suspect, shrunk[0]]
    return findings


def _shrunk(tool: Tool, suspect: Suspect) -> tuple[Suspect, Finding] | None:
    program = reread(suspect.text)
    efforts: list[Effort] = [replace(effort, seed=suspect.seed) for effort in (THOROUGH, CAREFUL)]
    smallest: tuple[Suspect, Finding] | None = None

    def is_at_fault(candidate: Operation) -> bool:
        nonlocal smallest
        if function_of(candidate) is None:
            return False
        text, names = text_of(candidate), _op_names(candidate)
        (answer,) = tool.answers([text])
        if answer is None or (answer.fault or WRONG) != suspect.fault:
            return False
        finding, gone = (
            Finding(tool.command, suspect.fault, answer.text, text, "", tool.run_line()),
            names - names,
        )
        if not answer.fault:
            after = reread(answer.text)
            verdicts = (verdict_on(candidate, after, effort) for effort in efforts if after is not None)
            verdict = next((verdict for verdict in verdicts if verdict.differs), None)
            if after is None or verdict is None:
                return False
            evidence, run_line = (
                f"counterexample: {verdict.counterexample}",
                f"{finding.run_line} | minimlir-check %s -",
            )
            finding = replace(finding, evidence=evidence, after=text_of(after), run_line=run_line)
            gone = names - _op_names(after)
        smallest = (
            Suspect(
                suspect.fault, text, frozenset(names), frozenset(gone), _is_scalable(candidate), suspect.seed
            ),
            finding,
        )
        return True

    if program is not None and is_at_fault(program):
        del efforts[1:]
        Reduction(
            program, is_at_fault, budget=_SHRINKING_BUDGET // (5 if suspect.fault == HANGS else 1)
        ).run()
    is_only_slow = smallest is not None and suspect.fault == HANGS and not tool.hangs_on(smallest[0].text)
    return None if is_only_slow else smallest
