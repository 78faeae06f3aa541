"""The search for a program on which one rule goes wrong.

Work is counted in units of about what one small variant costs, so a search is the same on every machine.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from random import Random
from typing import Final

from minimlir.dialects import arith
from minimlir.fuzzing.attempts import WRONG, Fault, Outcome, Subject
from minimlir.fuzzing.corpus import Corpus
from minimlir.fuzzing.coverage import Point
from minimlir.fuzzing.findings import Finding
from minimlir.fuzzing.judging import CAREFUL, QUICK, finding_of, verdict_on
from minimlir.fuzzing.mutations import Variant, variant_of
from minimlir.fuzzing.programs import fingerprint
from minimlir.fuzzing.retyping import replace_element
from minimlir.ir import IntegerAttr, IntegerType, Operation, ShapedType
from minimlir.reduction.substitution import values_in

_MAX_COMBINATIONS: Final = 256


class Search:
    def __init__(self, subject: Subject, seeds: Sequence[Operation], seed: str) -> None:
        self.subject = subject
        self.random = Random(seed)
        self.corpus = Corpus(seeds, self.random)
        self.work = 0.0
        self.points: set[Point] = set()
        self.paths: set[frozenset[Point]] = set()
        self.seen: set[Hashable] = set()
        self.judged: set[Hashable] = set()
        self.counts: Counter[str] = Counter()
        self.obstacle = ""
        self.finding: Finding | None = None

    def run(self, budget: int, shard: int = 0, shards: int = 1) -> None:
        for seed in self.corpus.seeds:
            self._try(seed, is_seed=True)
        for count, program in enumerate(self._with_every_constant()):
            if self.finding is not None or self.work > budget / 3:
                break
            if count % shards == shard:
                self._try(Variant(program.clone(), 0.05), is_thorough=True)
        while self.corpus.seeds and self.finding is None and self.work < budget:
            variant, ops = self.corpus.variant()
            self.work += ops / 28
            if variant is not None:
                self._try(variant)

    def _with_every_constant(self) -> Iterator[Operation]:
        """Each seed at a width so small that all its constants can take all values."""
        for seed in self.corpus.seeds:
            types = [
                op.result.type
                for op in seed.program.find(arith.Constant)
                if isinstance(op.value, IntegerAttr)
            ]
            types = [type for type in types if isinstance(type, IntegerType) and type.width > 1]
            if not 0 < len(types) <= 4:
                continue
            narrow = IntegerType(4 if len(types) <= 2 else 2)
            variant = variant_of(seed, [], self.random, partial(replace_element, old=types[0], new=narrow))
            if variant is None:
                continue
            program = variant.program
            constants = [op for op in program.find(arith.Constant) if op.result.type is narrow]
            combinations = list(product(range(1 << narrow.width), repeat=len(constants)))
            Random(0).shuffle(combinations)
            for numbers in combinations[:_MAX_COMBINATIONS] if constants else ():
                for op, number in zip(constants, numbers):
                    op.value = IntegerAttr(number, narrow)
                yield program

    def _try(self, variant: Variant, is_seed: bool = False, is_thorough: bool = False) -> None:
        program, key = variant.program, fingerprint(variant.program)
        if key in self.seen or self.finding is not None:
            return
        self.seen.add(key)
        outcome = self.subject.alone(program, limit=2)
        is_new = not self.paths.issuperset(outcome.paths)
        if is_new and not is_seed:
            self.corpus.keep(variant, self.corpus.pioneers)
        if self._judge(outcome, program, is_thorough or is_new):
            self.corpus.keep(variant, self.corpus.firing)
        if self.finding is None and (is_new or self.random.random() < (0.1 if outcome.rewrites else 0.02)):
            self.work += 1
            self._judge(self.subject.among_others(program), program, is_new)

    def _judge(self, outcome: Outcome, program: Operation, is_thorough: bool) -> bool:
        """Whether a rewrite passed."""
        ops, has_passed = len(program.walk()), False
        self.work += 0.2 + ops / 25 + outcome.instructions / 2000
        self.paths.update(outcome.paths)
        self.points.update(*outcome.paths)
        # Any input shows a misplaced element, but a wrong number may need the solver.
        has_shapes = any(isinstance(value.type, ShapedType) for value in values_in(program))
        is_thorough = is_thorough or self.random.random() < (0.1 if has_shapes else 0.4)
        effort = replace(CAREFUL if is_thorough else QUICK, seed=self.random.randrange(1 << 16))
        fault = outcome.fault
        for before, after in outcome.rewrites:
            if fault is not None or (key := fingerprint(before)) in self.judged:
                continue
            self.judged.add(key)
            verdict = verdict_on(before, after, effort)
            self.work += (ops + 4) * (1 if is_thorough else 0.3) * (1 if verdict.passed else 2)
            self.counts[verdict.status] += 1
            has_passed |= verdict.passed
            self.obstacle = self.obstacle or ("" if verdict.passed else verdict.reason)
            if verdict.differs:
                fault = Fault(WRONG, f"counterexample: {verdict.counterexample}", before, after)
        if fault is not None:
            self.finding = finding_of(self.subject, fault, effort)
        return has_passed
