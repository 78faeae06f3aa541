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
from minimlir.fuzzing.coverage import Point
from minimlir.fuzzing.findings import Finding
from minimlir.fuzzing.judging import EFFORT, finding_of, verdict_on
from minimlir.fuzzing.mutations import variant_of
from minimlir.fuzzing.programs import fingerprint
from minimlir.fuzzing.retyping import replace_element
from minimlir.ir import IntegerAttr, IntegerType, Operation
from minimlir.reduction.substitution import numbers_in

_CHECK_COST: Final = 8
_MAX_GROWTH: Final = 10
_MAX_KEPT: Final = 200
_MAX_COMBINATIONS: Final = 256


class Corpus:
    """What is worth varying: the seeds, what reached new code, and what the rule fired on."""

    def __init__(self, seeds: Sequence[Operation], random: Random) -> None:
        self.random = random
        self.seeds = list(seeds)
        self.pioneers: list[Operation] = []
        self.firing: list[Operation] = []
        self.max_ops = _MAX_GROWTH + max([len(seed.walk()) for seed in seeds], default=0)
        self._numbers: dict[Operation, list[int]] = {}

    def keep(self, program: Operation, group: list[Operation]) -> None:
        if len(program.walk()) <= self.max_ops:
            group.append(program)
        if len(group) > _MAX_KEPT:
            self._numbers.pop(group.pop(self.random.randrange(len(group))), None)

    def variant(self) -> tuple[Operation | None, int]:
        """With the number of ops that were copied for it."""
        random = self.random
        group = random.choices([self.seeds, self.pioneers, self.firing], [3, 2, 4])[0] or self.seeds
        parent = random.choice(group)
        if parent not in self._numbers:
            self._numbers[parent] = [number for number, _ in numbers_in(parent.clone())]
        steps, program = random.choices([1, 2, 3], [6, 3, 1])[0], None
        for _ in range(steps):
            program = variant_of(program or parent, self._numbers[parent], random) or program
        return program, steps * len(parent.walk())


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

    def run(self, budget: int, shard: int, shards: int) -> None:
        for program in self.corpus.seeds:
            self._try(program, is_seed=True)
        for count, program in enumerate(self._with_every_constant()):
            if self.finding is not None or self.work > budget / 4:
                break
            if count % shards == shard:
                self._try(program.clone(), is_kept=False)
        while self.corpus.seeds and self.finding is None and self.work < budget:
            variant, ops = self.corpus.variant()
            self.work += 0.3 + ops / 25
            if variant is not None:
                self._try(variant)

    def _with_every_constant(self) -> Iterator[Operation]:
        """Each seed at a width so small that all its constants can take all values."""
        for seed in self.corpus.seeds:
            types = [op.result.type for op in seed.find(arith.Constant) if isinstance(op.value, IntegerAttr)]
            types = [type for type in types if isinstance(type, IntegerType) and type.width > 1]
            if not 0 < len(types) <= 4:
                continue
            narrow = IntegerType(4 if len(types) <= 2 else 2)
            program = variant_of(seed, [], self.random, partial(replace_element, old=types[0], new=narrow))
            constants = (
                [op for op in program.find(arith.Constant) if op.result.type is narrow] if program else []
            )
            combinations = list(product(range(1 << narrow.width), repeat=len(constants)))
            Random(0).shuffle(combinations)
            for numbers in combinations[:_MAX_COMBINATIONS] if constants else ():
                assert program is not None
                for op, number in zip(constants, numbers):
                    op.value = IntegerAttr(number, narrow)
                yield program

    def _try(self, program: Operation, is_seed: bool = False, is_kept: bool = True) -> None:
        key = fingerprint(program)
        if key in self.seen or self.finding is not None:
            return
        self.seen.add(key)
        outcome = self.subject.alone(program)
        is_new = not self.paths.issuperset(outcome.paths)
        is_defined = self._judge(outcome, program)
        if is_new and not is_seed:
            self.corpus.keep(program, self.corpus.pioneers)
        if is_defined and is_kept:
            self.corpus.keep(program, self.corpus.firing)
        if self.finding is None and (
            is_seed or is_new or self.random.random() < (0.3 if outcome.rewrites else 0.05)
        ):
            self.work += 1
            self._judge(self.subject.among_others(program), program)

    def _judge(self, outcome: Outcome, program: Operation) -> bool:
        """Whether a rewrite passed."""
        ops, has_passed = len(program.walk()), False
        self.work += 0.3 + ops / 25 + outcome.instructions / 2000
        self.paths.update(outcome.paths)
        self.points.update(*outcome.paths)
        fault, effort = outcome.fault, replace(EFFORT, seed=self.random.randrange(1 << 16))
        for before, after in outcome.rewrites:
            if fault is not None or (key := fingerprint(before)) in self.judged:
                continue
            self.judged.add(key)
            self.work += _CHECK_COST + ops / 2
            verdict = verdict_on(before, after, effort)
            self.counts[verdict.status] += 1
            has_passed |= verdict.passed
            self.obstacle = self.obstacle or verdict.reason
            if verdict.differs:
                fault = Fault(WRONG, f"counterexample: {verdict.counterexample}", before, after)
        if fault is not None:
            self.finding = finding_of(self.subject, fault, effort)
        return has_passed
