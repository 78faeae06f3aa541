"""Simpler inputs that may show the same fault."""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce

from minimlir.ir import element_type
from minimlir.semantics.checker.fills import COUNTING, ONES, ZEROS, Fill, number_of
from minimlir.semantics.checker.inputs import Input, Slot


def simpler_inputs(input: Input) -> Iterator[Input]:
    if input.vscale > 1:
        yield replace(input, vscale=1)
    for position, recipe in enumerate(input.arguments):
        plain = Fill(COUNTING, 10 * position)
        if recipe.alias is not None:
            yield input.with_argument(position, alias=None)
        if recipe.gap:
            yield input.with_argument(position, gap=0)
        if recipe.fill != plain and recipe.fill.style not in (ZEROS, ONES):
            yield input.with_argument(position, fill=plain)
        if len(recipe.elements) > 1:
            yield input.with_argument(position, elements=(), fill=plain)
    slots = list(input.slots())
    for slot in slots:
        number, type = slot.number, element_type(input.arguments[slot.position].type)
        if isinstance(number, float):
            simple = [number_of(each, type) for each in (0, 1, 2)]
            texts = [*map(repr, simple), repr(number)]
            yield from (input.with_number(slot, each) for each in simple[: texts.index(repr(number))])
            continue
        yield from _lowered(input, [slot])
    # Sizes that must agree can only shrink together.
    for number in dict.fromkeys(slot.number for slot in slots if isinstance(slot.number, int)):
        equal = [slot for slot in slots if slot.number == number and isinstance(slot.number, int)]
        yield from _lowered(input, equal) if len(equal) > 1 else ()


def _lowered(input: Input, slots: list[Slot]) -> Iterator[Input]:
    """A size stops at 1: an example with no elements convinces less."""
    for smaller in _towards_zero(slots[0].number):
        if smaller or all(slot.field != "sizes" for slot in slots):
            simpler = reduce(lambda done, slot: done.with_integer(slot, smaller), slots, input)
            if simpler != input:
                yield simpler


def _towards_zero(number: int) -> list[int]:
    sign, size = (-1 if number < 0 else 1), abs(number)
    power = 1 << size.bit_length() >> 1
    leaps = [0, 1, 2, size >> 32, size >> 8, power >> 1, size >> 1]
    sizes = [*leaps, power, size - power, size - (size >> 3), size - 1]
    return [sign * each for each in dict.fromkeys(sizes) if 0 <= each < size]
