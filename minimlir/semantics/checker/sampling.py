"""The search for inputs on which a function is defined, and which tell it from a wrong one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle, islice, product
from math import prod
from random import Random
from typing import Final

from minimlir.ir import (
    AnyMemRefType,
    ComplexType,
    FloatType,
    IndexType,
    IntegerType,
    ShapedType,
    Type,
    VectorType,
    bit_width,
    element_type,
)
from minimlir.ir.types import Container
from minimlir.semantics.checker.fills import (
    COUNTING,
    EDGES,
    MIXED,
    MODERATE,
    ONE_SIGN,
    ONES,
    POISONED,
    SMALL,
    SPECIAL,
    SPECIALS,
    ZEROS,
    Fill,
    edges_of,
    is_number,
    number_of,
)
from minimlir.semantics.checker.inputs import MAX_LISTED, Input, Recipe
from minimlir.semantics.checker.options import Options
from minimlir.semantics.checker.survey import Survey
from minimlir.semantics.interpreter.bits import to_bits
from minimlir.semantics.interpreter.faults import Hint
from minimlir.semantics.interpreter.meanings import SAMPLERS
from minimlir.semantics.interpreter.values import POISON, Datum
from minimlir.semantics.interpreter.work import BULK

# How the scalars of a fresh input are drawn, and what its arrays hold. The first are the safest.
_PLANS: Final = (
    (SMALL, COUNTING),
    (ZEROS, COUNTING),
    (MIXED, MIXED),
    (EDGES, EDGES),
    (ONES, SMALL),
    (SMALL, MIXED),
    (EDGES, MIXED),
    (SMALL, EDGES),
    (MIXED, COUNTING),
    (ZEROS, ZEROS),
    (SMALL, ONES),
)
_FRESH_FIRST: Final = 4
_MAX_UNIFORM: Final = 128
_MAX_POISONED: Final = 3
_MAX_SIZE: Final = 1 << 16


class Sampler:
    def __init__(
        self,
        types: Sequence[Type],
        target_types: Sequence[Type],
        survey: Survey,
        options: Options,
        doubtful: Sequence[int],
    ) -> None:
        self.types, self.target_types = types, target_types
        self.index = IntegerType(options.index_bitwidth)
        self.to_poison = list(doubtful[:_MAX_POISONED]) * 2
        self.random = Random(options.effort.seed)
        self.numbers = survey.numbers or [0]
        self.ranks = sorted({len(shape) for shape in survey.shapes}) or [2]
        self.is_scalable = survey.is_scalable
        self.is_uniform = False
        self.first: Input | None = None
        self.drawn = 0
        self.swept = 0

    def next(self, defined: Sequence[Input]) -> Input:
        """An input to try, given those on which the function was defined."""
        if not defined and self.is_uniform:
            return self.uniform()
        if not defined or self.drawn <= _FRESH_FIRST:
            return self.fresh()
        if self.to_poison:
            base = self.random.choice(defined)
            return base.with_argument(self.to_poison.pop(), fill=Fill(POISONED), elements=())
        if self.swept < 2 * SPECIALS:
            self.swept += 1
            return _at_special(defined[0], self.swept, is_staggered=self.swept > SPECIALS)
        return self.varied(self.random.choice(defined)) if self.random.random() < 0.5 else self.fresh()

    def fresh(self) -> Input:
        random, (scalars, arrays) = self.random, _PLANS[self.drawn % len(_PLANS)]
        self.drawn += 1
        # Sizes that differ by axis tell axes apart, and equal ones are likelier to fit together.
        sizes = random.sample(range(2, 8), 6)
        if scalars == ONES:
            sizes = [random.choice([4, 8, *[n for n in self.numbers if 0 < n <= 16]])]
        elif scalars in (MIXED, EDGES):
            sizes = [random.choice([0, 1, 1, 2, 3, 4, 9]) for _ in range(7)]
        supply, recipes = cycle(sizes), []
        for position, type in enumerate(self.types):
            recipe = self._recipe(type, position, scalars, arrays, supply)
            twins = [at for at, other in enumerate(self.types[:position]) if other is type]
            if isinstance(type, AnyMemRefType) and twins and self.drawn > 2 and random.random() < 0.2:
                recipe = replace(recipe, alias=twins[0])
            recipes.append(recipe)
        vscale = (2, 1, 4, 1)[self.drawn % 4] if self.is_scalable else 1
        world = Fill(arrays if scalars in (MIXED, EDGES) else scalars, random.randrange(1 << 30))
        input = Input(tuple(recipes), vscale, world)
        self.first = self.first or input
        return input

    def uniform(self) -> Input:
        """For a function whose sizes must fit together: all are one number, and each index is that or 0."""
        random, input = self.random, self.fresh()
        numbers = [number for number in self.numbers if 1 < number <= _MAX_UNIFORM] or [4]
        size = random.choice([1, numbers[-1], numbers[-1], random.choice(numbers)])
        for position, recipe in enumerate(input.arguments):
            fill = recipe.fill
            if isinstance(element_type(recipe.type), IndexType | IntegerType):
                fill = Fill(random.choice([ZEROS, ONES, ONES]))
            input = input.with_argument(position, fill=fill, gap=0, alias=None)
        zeros = random.choice([0.3, 0.6, 1.0])
        for slot in input.slots():
            if isinstance(slot.number, int):
                is_zero = slot.field == "elements" and random.random() < zeros
                input = input.with_integer(slot, 0 if is_zero else size)
        return input

    def _recipe(self, type: Type, position: int, scalars: str, arrays: str, sizes: Iterator[int]) -> Recipe:
        random, element = self.random, element_type(type)
        fill = Fill(arrays, 100 * position if arrays == COUNTING else random.randrange(16) + 16 * position)
        if type.__class__ in SAMPLERS or isinstance(type, ComplexType):
            return Recipe(type, fill)
        if not isinstance(type, Container):
            return Recipe(
                type, Fill(COUNTING, position), elements=(self._scalar(type, scalars),) * is_number(type)
            )
        # Few inputs fit the budget of a large function, so they must have both signs and not overflow a sum.
        if arrays == COUNTING and _is_large(type) and (isinstance(element, FloatType) or self.drawn == 2):
            fill = Fill(MIXED, 16 * self.drawn + 1000 * position)
        if bit_width(element) == 1 and arrays not in (ZEROS, ONES):
            fill = Fill(MIXED, random.randrange(1 << 30))
        count = len(type.dynamic_axes) if isinstance(type, ShapedType) else random.choice(self.ranks)
        has_layout = any(
            getattr(each, "layout", None) is not None for each in (type, self.target_types[position])
        )
        recipe = Recipe(type, fill, tuple(islice(sizes, count)), gap=random.choice([0, 1, 3]) * has_layout)
        if _is_short_list(type):
            assert isinstance(type, ShapedType)
            return replace(
                recipe,
                elements=tuple([fill.element(self.resolved(element), n) for n in range(type.element_count)]),
            )
        return recipe

    def resolved(self, type: Type) -> Type:
        return self.index if isinstance(type, IndexType) else type

    def _scalar(self, type: Type, style: str) -> Datum:
        random = self.random
        if not is_number(type):
            return POISON
        if style == EDGES:
            return random.choice(edges_of(self.resolved(type)))
        if isinstance(type, FloatType) or bit_width(type) == 1:
            return Fill(MIXED, random.randrange(64)).element(type, random.randrange(64))
        if style == MIXED:
            near = random.choice(self.numbers) + random.choice([-1, 0, 0, 1])
            return number_of(random.choice([near, near, random.randint(-9, 40)]), self.resolved(type))
        if style == SMALL and not isinstance(type, IndexType):
            return number_of(random.randint(0, 12), type)
        return number_of(random.randint(0, 3) if style == SMALL else int(style == ONES), type)

    def varied(self, input: Input) -> Input:
        """A neighbour of an input that was defined: one number changes, and maybe what the arrays hold."""
        random, slots, donor = self.random, list(input.slots()), self.fresh()
        if not slots or random.random() < 0.4:
            input = replace(self.refilled(input, donor), vscale=donor.vscale)
        if not slots:
            return input
        slot = random.choice(slots)
        if slot.field == "sizes":
            return input.with_integer(slot, random.choice([0, 1, slot.number + 1, 2 * slot.number + 3]))
        type = element_type(input.arguments[slot.position].type)
        if isinstance(slot.number, int) and random.random() < 0.5:
            return input.with_integer(slot, slot.number + random.choice([-1, 1, 1, 2]))
        return input.with_number(slot, self._scalar(type, random.choice([SMALL, MIXED, EDGES])))

    def refilled(self, input: Input, donor: Input) -> Input:
        """With the donor's contents in most arrays."""
        for position, (recipe, other) in enumerate(zip(input.arguments, donor.arguments)):
            if isinstance(recipe.type, Container) and self.random.random() < 0.6:
                input = input.with_argument(position, fill=other.fill, gap=other.gap, alias=other.alias)
        return replace(input, world=donor.world)

    def repaired(self, input: Input, hints: Sequence[Hint], start: Input | None) -> Input | None:
        """A guess at what to change so that the run gets further.

        Given the input that the repairs began with, it keeps to the hints and avoids undoing a repair.
        """
        random, slots = self.random, [slot for slot in input.slots() if isinstance(slot.number, int)]
        ranks = self._with_other_rank(input, hints)
        if ranks is not None or not slots:
            return ranks
        hints = [(found, wanted) for found, wanted in hints if found != wanted and abs(wanted) <= _MAX_SIZE]
        options = [(slot, wanted) for found, wanted in hints for slot in slots if slot.number == found]
        if start is not None:
            untouched = set(start.slots())
            growing = [
                (slot, wanted) for slot, wanted in options if slot.field == "sizes" and wanted > slot.number
            ]
            options = [option for option in options if option[0] in untouched] or growing or options
        if not options or (start is None and random.random() < 0.25):
            # The number at fault may be a multiple of one in the input, or a sum.
            for (found, wanted), slot in product(hints, slots):
                if found and slot.number and found % slot.number == 0 == slot.number * wanted % found:
                    options += [(slot, slot.number * wanted // found)] * 3
                elif abs(wanted - found) <= _MAX_SIZE and (slot.number + wanted >= found or slot.number < 0):
                    options.append((slot, slot.number + wanted - found))
        slot, number = random.choice(options or [(random.choice(slots), random.randint(0, 3))])
        return input.with_integer(slot, number)

    def _with_other_rank(self, input: Input, hints: Sequence[Hint]) -> Input | None:
        for position, recipe in enumerate(input.arguments):
            if isinstance(recipe.type, Container) and not isinstance(recipe.type, ShapedType):
                ranks = [wanted for found, wanted in hints if found == len(recipe.sizes) and 0 <= wanted <= 8]
                if ranks and self.random.random() < 0.7:
                    return input.with_argument(position, sizes=(*recipe.sizes, *range(2, 10))[: ranks[0]])
        return None


def moderated(input: Input) -> Input:
    """With floats for which a tolerance makes sense: small ones, or larger ones that cannot cancel."""
    is_large = any(recipe.fill.style in (EDGES, ONE_SIGN) for recipe in input.arguments)
    for position, recipe in enumerate(input.arguments):
        if isinstance(type := element_type(recipe.type), FloatType) and recipe.fill.style != POISONED:
            style = ONE_SIGN if is_large else MODERATE
            fill = recipe.fill if recipe.fill.style in (ZEROS, ONES) else Fill(style, recipe.fill.seed)
            spare = Fill(MODERATE, position)
            elements = [
                x
                if not isinstance(x, float) or not x or 1e-3 < abs(x) < 11
                else spare.element(type, to_bits(x, type))
                for x in recipe.elements
            ]
            input = input.with_argument(position, fill=fill, elements=tuple(elements))
    is_calm = input.world.style in (ZEROS, ONES, SMALL)
    return input if is_calm else replace(input, world=Fill(MODERATE, input.world.seed))


def _at_special(input: Input, turn: int, is_staggered: bool) -> Input:
    """With special values for the data. Indices and masks stay, so that the run is likely to be defined."""
    for position, recipe in enumerate(input.arguments):
        type, fill = element_type(recipe.type), Fill(SPECIAL, turn + position * is_staggered)
        if bit_width(type) > 1 and not isinstance(type, IndexType):
            elements = tuple([fill.element(type, at) for at in range(len(recipe.elements))])
            input = input.with_argument(position, fill=fill, elements=elements)
    return input


def _is_large(type: Type) -> bool:
    return isinstance(type, ShapedType) and prod(filter(None, type.shape)) >= BULK


def _is_short_list(type: Type) -> bool:
    if not isinstance(type, ShapedType) or (isinstance(type, VectorType) and type.is_scalable):
        return False
    is_integer = is_number(type.element) and not isinstance(type.element, FloatType)
    return is_integer and type.is_static and type.element_count <= MAX_LISTED
