"""The programs that a search draws its variants from."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import Final

from minimlir.fuzzing.mutations import Variant, variant_of
from minimlir.ir import Operation, ShapedType
from minimlir.reduction.substitution import numbers_in, values_in

_MAX_GROWTH: Final = 10
_MAX_KEPT: Final = 300


class Corpus:
    """What is worth varying: the seeds, what reached new code, and what the rule fired on."""

    def __init__(self, seeds: Sequence[Operation], random: Random) -> None:
        self.random = random
        self.seeds = [Variant(seed, 1) for seed in seeds]
        self.pioneers: list[Variant] = []
        self.firing: list[Variant] = []
        self.max_ops = _MAX_GROWTH + max([len(seed.walk()) for seed in seeds], default=0)
        self._numbers: dict[Operation, list[int]] = {}

    def keep(self, variant: Variant, group: list[Variant]) -> None:
        if len(variant.program.walk()) > self.max_ops:
            return
        # A size of 0 leaves little to get wrong.
        shapes = [
            value.type.shape for value in values_in(variant.program) if isinstance(value.type, ShapedType)
        ]
        is_empty = any(0 in shape for shape in shapes)
        group.append(Variant(variant.program, min(variant.promise, 1) * (0.2 if is_empty else 0.9)))
        if len(group) > _MAX_KEPT:
            self._numbers.pop(group.pop(self.random.randrange(len(group))).program, None)

    def variant(self) -> tuple[Variant | None, int]:
        """With the number of ops that were copied for it."""
        random = self.random
        group = random.choices([self.seeds, self.pioneers, self.firing], [3, 2, 5])[0] or self.seeds
        parent = random.choices(group, [each.promise for each in group])[0]
        if parent.program not in self._numbers:
            self._numbers[parent.program] = [number for number, _ in numbers_in(parent.program)]
        steps, variant = random.choices([1, 2, 3], [6, 3, 1])[0], None
        for _ in range(steps):
            variant = variant_of(variant or parent, self._numbers[parent.program], random) or variant
        return variant, steps * (len(parent.program.walk()) + 6)
