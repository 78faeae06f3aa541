"""Inputs that are always tried, since chance would miss them. Each is made from one that was defined."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import prod
from random import Random
from typing import Final

from minimlir.ir import (
    FloatType,
    IndexType,
    IntegerType,
    ShapedType,
    Type,
    bit_width,
    element_type,
)
from minimlir.ir.types import Container
from minimlir.semantics.checker.boundaries import Boundaries
from minimlir.semantics.checker.fills import BOUNDARY, ZEROS, Fill
from minimlir.semantics.checker.inputs import Input, Recipe, Slot
from minimlir.semantics.checker.survey import Survey

_SMALL: Final = 3
"""A loop from 1 to this has two iterations, whose order can matter."""
_LEAST_TILE: Final = 4
_MAX_TILE: Final = 1 << 22
_MAX_SLOTS: Final = 8


def at_boundaries(base: Input, survey: Survey, seed: int) -> Iterator[Input]:
    """Each boundary value in every argument, beside its neighbours; then beside values that are far off."""
    widths = survey.converted_widths
    mentioned = Boundaries(tuple(survey.float_types), tuple(widths), tuple(survey.float_constants))

    def is_swept(type: Type) -> bool:
        return isinstance(type, FloatType) or (isinstance(type, IntegerType) and type.width in widths)

    swept = {at: each for at, each in enumerate(base.arguments) if is_swept(element_type(each.type))}
    lengths = [len(mentioned.values(element_type(each.type))) for each in swept.values()]
    counts = [_element_count(each) for each in swept.values()]
    if survey.has_unknowns and not swept:
        yield from (replace(base, world=Fill(BOUNDARY, turn, mentioned)) for turn in range(seed, seed + 20))
    if not swept:
        return
    random, stride = Random(seed), max(min(counts), 1)
    turns = range(0, max(lengths), stride)

    def with_starts(starts: dict[int, int]) -> Input:
        input = base
        for at, start in starts.items():
            input = input.with_argument(at, fill=Fill(BOUNDARY, start, mentioned), elements=())
        return input

    # In a shuffled order, a sweep that is cut short still meets all sorts.
    for turn in random.sample(turns, len(turns)):
        direction = random.choice([1, -1])
        yield with_starts({at: turn + direction * rank for rank, at in enumerate(swept)})
    for turn in turns if len(swept) > 1 else ():
        others = {at: random.randrange(max(lengths)) for at in swept if random.random() < 0.5}
        yield with_starts(others | {random.choice(list(swept)): turn})


def _element_count(recipe: Recipe) -> int:
    if not isinstance(recipe.type, Container):
        return 1
    shape: Sequence[int | None] = recipe.type.shape if isinstance(recipe.type, ShapedType) else ()
    return prod([size for size in shape if size is not None]) * prod(recipe.sizes)


def with_masks_off(base: Input, index_bitwidth: int) -> Iterator[Input]:
    """An access that does nothing may have any index, and its array may be empty. Zeros empty most masks."""
    for position, recipe in enumerate(base.arguments):
        if isinstance(recipe.type, Container) and bit_width(element_type(recipe.type)) == 1:
            base = base.with_argument(position, fill=Fill(ZEROS), elements=())
    indices = [slot for slot in base.slots() if _may_count(base.arguments[slot.position], slot)]
    for slot in indices:
        base = base.with_integer(slot, 0)
    half = 1 << index_bitwidth - 1
    yield from (base.with_integer(slot, 0) for slot in base.size_slots()[:_MAX_SLOTS])
    yield from (base.with_integer(slot, n) for slot in indices[:_MAX_SLOTS] for n in (half - 1, -half))


def tiles(before: Survey, after: Survey) -> list[int]:
    """The numbers around which a size may matter: first the steps and others that only one program has."""
    old, new = ({abs(number) for number in each.numbers} for each in (before, after))
    steps, changed = before.steps | after.steps, old ^ new
    found = [number for number in old | new if _LEAST_TILE <= number <= _MAX_TILE]
    return sorted(found, key=lambda number: (number not in changed, number not in steps, -number))


def sizes_around(tile: int) -> tuple[int, ...]:
    """The first has a whole tile and a part of one, also for a loop that starts at 1."""
    return tile + 2, 2 * tile + 1, tile, tile - 1, tile + 1, 2 * tile


def at_size(base: Input, size: int) -> Iterator[Input]:
    """With that size on one axis at a time, so that a large one stays cheap; then on all of them."""
    sizes = base.size_slots()
    counts = [slot for slot in base.slots() if _may_count(base.arguments[slot.position], slot)][:_MAX_SLOTS]

    def with_all(input: Input, slots: Sequence[Slot], number: int) -> Input:
        for slot in slots:
            input = input.with_integer(slot, number)
        return input

    small = with_all(base, [slot for slot in sizes if slot.number < _SMALL], _SMALL)
    # Sizes that were equal may have to be.
    groups = [[slot for slot in sizes if slot.number == n] for n in dict.fromkeys(s.number for s in sizes)]
    for group in groups[:_MAX_SLOTS]:
        yield with_all(small, group, size)
    if len(groups) < len(sizes) and len(groups) < 3:
        yield from (small.with_integer(slot, size) for slot in sizes[:_MAX_SLOTS])
    ample = with_all(base, sizes, size + _SMALL + 1)
    for count in counts:
        yield ample.with_integer(count, size)
        if len(counts) > 1:
            yield with_all(ample, counts, _SMALL).with_integer(count, size)
    if len(groups) > 1:
        yield with_all(base, sizes, size)
    if len(counts) > 1:
        yield with_all(ample, counts, size)


def _may_count(recipe: Recipe, slot: Slot) -> bool:
    """Whether it is a scalar that may be a size or the bound of a loop."""
    is_integer = isinstance(recipe.type, IndexType | IntegerType) and bit_width(recipe.type) >= 16
    return is_integer and slot.field == "elements"
