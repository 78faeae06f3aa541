"""Trying each cut on runs of places that halve in length, and then smaller numbers, until nothing helps."""

from __future__ import annotations

from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from itertools import count
from math import inf

from minimlir.analysis.verifier import verify
from minimlir.dialects.ub import Poison
from minimlir.ir import IRError, Operation, Type, VectorType
from minimlir.ir.limits import deep_recursion
from minimlir.reduction.boundary import Boundary
from minimlir.reduction.cuts import Cut, cuts
from minimlir.reduction.repair import Repair
from minimlir.reduction.substitution import SIZE, numbers_in, substitute_numbers, substitute_types

Progress = Callable[[str, int, int], None]
"""Gets the name of a cut, how many of its tries are done, and how many there are."""

_MAX_SINGLE_NUMBERS = 64


def _silent(cut: str, done: int, total: int) -> None:
    pass


class _Spent(Exception):
    pass


class Reduction:
    """`module` is always the smallest that is known to be valid and interesting.

    No number is made smaller than `least`, and none is touched that is within four times that.
    The search gives up when its candidates have had `budget` ops in all.
    """

    def __init__(
        self,
        module: Operation,
        is_interesting: Callable[[Operation], bool],
        least: int = 0,
        budget: float = inf,
    ) -> None:
        self.module = module
        self.is_interesting = is_interesting
        self.least = least
        self.budget = budget
        self.size = _size(module, str(module))
        self.refused: set[int] = set()

    def run(self, progress: Progress = _silent) -> Operation:
        before = None
        with suppress(_Spent):
            while self.module is not before:
                before = self.module
                for cut in cuts(lambda: self.module):
                    self._exhaust(cut, progress)
                if self.module is before:
                    self._shrink_numbers(progress)
        return self.module

    def _copy(self) -> Operation:
        self.budget -= self.size[0]
        if self.budget < 0:
            raise _Spent
        copy: Operation = self.module.clone()
        return copy

    def _exhaust(self, cut: Cut, progress: Progress) -> None:
        length = len(cut.places(self.module))
        while length:
            # From the end, so that a success does not move the places still to come.
            starts = range(0, len(cut.places(self.module)), length)[::-1]
            for done, start in enumerate(starts):
                progress(cut.name, done, len(starts))
                self._try_cut(cut, slice(start, start + length))
            length = 0 if length == 1 else (length + 1) // 2

    def _try_cut(self, cut: Cut, places: slice) -> None:
        with deep_recursion:
            candidate = self._copy()
            boundary = Boundary(candidate)
            cut.make(cut.places(candidate)[places], boundary)
            boundary.restate_types()
        try:
            verify(candidate)
        except IRError:
            return
        self._offer(candidate)

    def _shrink_numbers(self, progress: Progress) -> None:
        """Equal numbers often have to stay equal, so they shrink together before each does alone."""
        self._try_change(lambda candidate: substitute_types(candidate, _fixed))
        distinct = sorted(set(self._numbers()), key=lambda number: (-abs(number), number))
        for done, number in enumerate(distinct):
            progress("shrinking numbers", done, len(distinct))
            self._lower(number, {at for at, each in enumerate(self._numbers()) if each == number})
        total = len(self._numbers())
        for at in range(total if total <= _MAX_SINGLE_NUMBERS else 0):
            progress("shrinking single numbers", at, total)
            for number in self._numbers()[at : at + 1]:
                self._lower(number, {at})

    def _numbers(self) -> list[int]:
        return [number for number, _ in numbers_in(self.module)]

    def _lower(self, number: int, places: Collection[int]) -> None:
        """Bisects for the least magnitude that stays interesting, after a few small ones."""
        sign, high = -1 if number < 0 else 1, abs(number)
        if not places or high <= 4 * self.least:
            return
        # A program without elements convinces less, so a size stops at 1.
        is_size = (number, SIZE) in numbers_in(self.module)
        small = [
            each for each in (self.least or 1, 2 * self.least or 2, self.least * 4) if is_size <= each < high
        ]
        if any(self._try_number(sign * each, places) for each in small):
            return
        low = max(small, default=0)
        for middle in high // 2, high - 1:
            if low < middle and self._try_number(sign * middle, places):
                high = middle
                break
        else:
            return
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (low, middle) if self._try_number(sign * middle, places) else (middle, high)

    def _try_number(self, number: int, places: Collection[int]) -> bool:
        position = count()
        change = partial(
            substitute_numbers, change=lambda old, _: number if next(position) in places else old
        )
        return self._try_change(change)

    def _try_change(self, change: Callable[[Operation], None]) -> bool:
        with deep_recursion:
            candidate = self._copy()
            repair = Repair(candidate)
            try:
                change(candidate)
            except IRError:
                return False
            return repair.finish() and self._offer(candidate)

    def _offer(self, candidate: Operation) -> bool:
        text = str(candidate)
        size = _size(candidate, text)
        if size >= self.size or hash(text) in self.refused:
            return False
        if not self.is_interesting(candidate):
            self.refused.add(hash(text))
            return False
        self.module, self.size = candidate, size
        return True


def _fixed(type: Type) -> Type:
    return type.replace(scalable=()) if isinstance(type, VectorType) else type


def _size(module: Operation, text: str) -> tuple[int, int, int]:
    """Every step lowers it, so the search ends. Poison stands in for what was erased, and does not count."""
    ops = sum([not isinstance(op, Poison) for op in module.walk()])
    return ops, sum([abs(number) for number, _ in numbers_in(module)]), len(text)
