"""Inputs on which two memref arguments share memory: from one address, or so that their accesses meet."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations, zip_longest
from typing import Final

from minimlir.ir import AnyMemRefType, Type
from minimlir.semantics.checker.fills import Fill
from minimlir.semantics.checker.inputs import Input
from minimlir.semantics.checker.observation import Observation
from minimlir.semantics.interpreter.memory import Contents
from minimlir.semantics.interpreter.values import Datum

_MAX_TWINS: Final = 6
_MAX_SHIFTS: Final = 8
_ENDS: Final = 4
"""So many of the first and of the last addresses that an argument has touched are brought together."""


def twins(base: Input, promised: Sequence[int]) -> list[tuple[int, int]]:
    """The pairs of memrefs of one element type, unless either is among the `promised`."""
    memrefs = {
        at: each.type.element
        for at, each in enumerate(base.arguments)
        if isinstance(each.type, AnyMemRefType) and at not in promised
    }
    # An output tends to come last.
    return [(a, b) for a, b in combinations(memrefs, 2) if memrefs[a] is memrefs[b]][::-1]


def apart(input: Input) -> Input:
    return replace(input, arguments=tuple([replace(each, alias=None) for each in input.arguments]))


@dataclass(frozen=True)
class _LoggingFill(Fill):
    reads: set[int] = field(default_factory=set, compare=False)

    def contents(self, cell: Type) -> Contents:
        plain = Fill(self.style, self.seed, self.boundaries).contents(cell)

        def read(address: int) -> Datum:
            self.reads.add(address)
            return plain(address)

        return read


def logging(input: Input) -> tuple[Input, dict[int, set[int]]]:
    """A like input, and for each memref a set that a run fills with the addresses that it reads."""
    reads: dict[int, set[int]] = {}
    for at, recipe in enumerate(input.arguments):
        if isinstance(recipe.type, AnyMemRefType):
            old, reads[at] = recipe.fill, set()
            input = input.with_argument(
                at, fill=_LoggingFill(old.style, old.seed, old.boundaries, reads[at]), elements=()
            )
    return input, reads


def overlapping(
    base: Input, pairs: Sequence[tuple[int, int]], seen: Observation, reads: dict[int, set[int]]
) -> Iterator[Input]:
    """`seen` and `reads` are of a run on `base`. The pairs take turns, since runs may be few."""
    views = {at: view for at in reads if (view := seen.memory.get(f"%arg{at}")) is not None}
    written = {at: view.buffer.written.keys() for at, view in views.items()}
    touched = {
        at: sorted({address // view.cells_per_element for address in (*reads[at], *written[at])})
        for at, view in views.items()
    }

    def inputs(earlier: int, later: int) -> Iterator[Input]:
        for shift in _shifts(touched.get(earlier, ()), touched.get(later, ())):
            moved = base.with_argument(earlier, start=max(-shift, 0))
            yield moved.with_argument(later, alias=earlier, start=max(shift, 0))

    likeliest = sorted(pairs, key=lambda pair: not any(map(written.get, pair)))[:_MAX_TWINS]
    for turn in zip_longest(*[inputs(*pair) for pair in likeliest]):
        yield from filter(None, turn)


def _shifts(earlier: Sequence[int], later: Sequence[int]) -> list[int]:
    """How far after the earlier memref the later may start. Both lists of positions are sorted."""
    first, second = ({*each[:_ENDS], *each[-_ENDS:]} for each in (earlier, later))
    meetings = sorted({a - b for a in first for b in second}, key=lambda shift: (abs(shift), shift))
    half = _MAX_SHIFTS // 2
    rows = [earlier[len(earlier) // 2] - later[0], earlier[0] - later[len(later) // 2]] if meetings else []
    return list(dict.fromkeys([0, 1, -1, *meetings[: half + 1], *rows, *meetings[-half:]]))
