"""Trying each cut on runs of places that halve in length, until none helps."""

from __future__ import annotations

from collections.abc import Callable

from minimlir.analysis.verifier import verify
from minimlir.dialects.ub import Poison
from minimlir.ir import IRError, Operation
from minimlir.ir.limits import roomy
from minimlir.ir.locations import Source
from minimlir.reading import read_module
from minimlir.reduction.boundary import Boundary
from minimlir.reduction.cuts import Cut, cuts

Progress = Callable[[str, int, int], None]
"""Gets the name of a cut, how many of its tries are done, and how many there are."""


class Reduction:
    """`module` is always the smallest that is known to be valid and interesting."""

    def __init__(
        self, module: Operation, is_interesting: Callable[[str], bool], keep_unknown_ops: bool = False
    ) -> None:
        self.module = module
        self.keep_unknown_ops = keep_unknown_ops
        self.is_interesting = is_interesting
        self.size = _size(module, str(module))
        self.refused: set[int] = set()

    def run(self, progress: Progress) -> None:
        before = None
        while self.module is not before:
            before = self.module
            for cut in cuts(lambda: self.module):
                self._exhaust(cut, progress)

    def _exhaust(self, cut: Cut, progress: Progress) -> None:
        length = len(cut.places(self.module))
        while length:
            # From the end, so that a success does not move the places still to come.
            starts = range(0, len(cut.places(self.module)), length)[::-1]
            for done, start in enumerate(starts):
                progress(cut.name, done, len(starts))
                self._try(cut, slice(start, start + length))
            length = 0 if length == 1 else (length + 1) // 2

    def _try(self, cut: Cut, places: slice) -> None:
        with roomy:
            candidate = self.module.clone()
            boundary = Boundary(candidate)
            cut.make(cut.places(candidate)[places], boundary)
            boundary.restate_types()
        try:
            verify(candidate)
            text = str(candidate)
            if self.keep_unknown_ops:  # Their values may have no type that could be written.
                read_module(Source(text, "<candidate>"), keep_unknown_ops=True)
        except IRError:
            return
        size = _size(candidate, text)
        if size >= self.size or hash(text) in self.refused:
            return
        if self.is_interesting(text):
            self.module, self.size = candidate, size
        else:
            self.refused.add(hash(text))


def _size(module: Operation, text: str) -> tuple[int, int]:
    """Every step lowers it, so the search ends. Poison stands in for what was erased, and does not count."""
    return sum([not isinstance(op, Poison) for op in module.walk()]), len(text)
