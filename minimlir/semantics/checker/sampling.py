"""The search for inputs on which a function is defined, and which tell it from a wrong one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle, islice, product
from random import Random
from typing import Final

from minimlir.ir import (
    AnyMemRefType,
    FloatType,
    IndexType,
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
from minimlir.semantics.checker.survey import Survey
from minimlir.semantics.interpreter.faults import Hint
from minimlir.semantics.interpreter.values import POISON, Datum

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
_MAX_POISONED: Final = 3
_MAX_SIZE: Final = 1 << 16


class Sampler:
    def __init__(self, types: Sequence[Type], survey: Survey, seed: int, doubtful: Sequence[int]) -> None:
        self.types = types
        self.to_poison = list(doubtful[:_MAX_POISONED]) * 2
        self.random = Random(seed)
        self.numbers = survey.numbers or [0]
        self.ranks = sorted({len(shape) for shape in survey.shapes}) or [2]
        self.is_scalable = survey.is_scalable
        self.drawn = 0
        self.swept = 0

    def next(self, defined: Sequence[Input]) -> Input:
        """An input to try, given those on which the function was defined."""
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
        return Input(tuple(recipes), vscale, world)

    def _recipe(self, type: Type, position: int, scalars: str, arrays: str, sizes: Iterator[int]) -> Recipe:
        random, element = self.random, element_type(type)
        fill = Fill(arrays, 100 * position if arrays == COUNTING else random.randrange(16) + 16 * position)
        if not isinstance(type, Container):
            return Recipe(
                type, Fill(COUNTING, position), elements=(self._scalar(type, scalars),) * is_number(type)
            )
        if bit_width(element) == 1 and arrays not in (ZEROS, ONES):
            fill = Fill(MIXED, random.randrange(1 << 30))
        count = len(type.dynamic_axes) if isinstance(type, ShapedType) else random.choice(self.ranks)
        has_layout = getattr(type, "layout", None) is not None
        recipe = Recipe(type, fill, tuple(islice(sizes, count)), gap=random.choice([0, 1, 3]) * has_layout)
        if _is_short_list(type):
            assert isinstance(type, ShapedType)
            return replace(
                recipe, elements=tuple([fill.element(element, n) for n in range(type.element_count)])
            )
        return recipe

    def _scalar(self, type: Type, style: str) -> Datum:
        random = self.random
        if not is_number(type):
            return None
        if style == EDGES:
            return random.choice(edges_of(type))
        if isinstance(type, FloatType) or bit_width(type) == 1:
            return Fill(MIXED, random.randrange(64)).element(type, random.randrange(64))
        if style == MIXED:
            near = random.choice(self.numbers) + random.choice([-1, 0, 0, 1])
            return number_of(random.choice([near, near, random.randint(-9, 40)]), type)
        if style == SMALL and not isinstance(type, IndexType):
            return number_of(random.randint(0, 12), type)
        return number_of(random.randint(0, 3) if style == SMALL else int(style == ONES), type)

    def varied(self, input: Input) -> Input:
        """A neighbour of an input that was defined: one number changes, and maybe what the arrays hold."""
        random, knobs, donor = self.random, list(input.knobs()), self.fresh()
        if not knobs or random.random() < 0.4:
            for position, (recipe, other) in enumerate(zip(input.arguments, donor.arguments)):
                if isinstance(recipe.type, Container) and random.random() < 0.6:
                    input = input.with_argument(position, fill=other.fill, gap=other.gap, alias=other.alias)
            input = replace(input, world=donor.world, vscale=donor.vscale)
        if not knobs:
            return input
        knob = random.choice(knobs)
        if knob.field == "sizes":
            return input.with_integer(knob, random.choice([0, 1, knob.number + 1, 2 * knob.number + 3]))
        type = element_type(input.arguments[knob.position].type)
        if isinstance(knob.number, int) and random.random() < 0.5:
            return input.with_integer(knob, knob.number + random.choice([-1, 1, 1, 2]))
        return input.turned(knob, self._scalar(type, random.choice([SMALL, MIXED, EDGES])))

    def tamed(self, input: Input) -> Input:
        """Without extreme floats, for a function whose operations may be reordered."""
        for position, recipe in enumerate(input.arguments):
            if isinstance(type := element_type(recipe.type), FloatType):
                is_wild = recipe.fill.style in (EDGES, SPECIAL)
                elements = [
                    x if x is POISON or 1e-3 < abs(x) < 1e3 else number_of(position + 2, type)
                    for x in recipe.elements
                ]
                fill = Fill(MIXED, recipe.fill.seed) if is_wild else recipe.fill
                input = input.with_argument(position, fill=fill, elements=tuple(elements))
        return replace(input, world=Fill(MIXED, input.world.seed)) if input.world.style == EDGES else input

    def repaired(self, input: Input, hints: Sequence[Hint]) -> Input | None:
        """A guess at what to change so that the run gets further."""
        random, knobs = self.random, [knob for knob in input.knobs() if isinstance(knob.number, int)]
        ranks = self._with_other_rank(input, hints)
        if ranks is not None or not knobs:
            return ranks
        hints = [(found, wanted) for found, wanted in hints if found != wanted and abs(wanted) <= _MAX_SIZE]
        options = [(knob, wanted) for found, wanted in hints for knob in knobs if knob.number == found]
        if not options or random.random() < 0.25:
            # The number at fault may be a multiple of one in the input, or a sum.
            for (found, wanted), knob in product(hints, knobs):
                if found and knob.number and found % knob.number == 0 == knob.number * wanted % found:
                    options += [(knob, knob.number * wanted // found)] * 3
                elif abs(wanted - found) <= _MAX_SIZE and (knob.number + wanted >= found or knob.number < 0):
                    options.append((knob, knob.number + wanted - found))
        knob, number = random.choice(options or [(random.choice(knobs), random.randint(0, 3))])
        return input.with_integer(knob, number)

    def _with_other_rank(self, input: Input, hints: Sequence[Hint]) -> Input | None:
        for position, recipe in enumerate(input.arguments):
            if isinstance(recipe.type, Container) and not isinstance(recipe.type, ShapedType):
                ranks = [wanted for found, wanted in hints if found == len(recipe.sizes) and 0 <= wanted <= 8]
                if ranks and self.random.random() < 0.7:
                    return input.with_argument(position, sizes=(*recipe.sizes, *range(2, 10))[: ranks[0]])
        return None


def _at_special(input: Input, turn: int, is_staggered: bool) -> Input:
    """With special values for the data. Indices and masks stay, so that the run is likely to be defined."""
    for position, recipe in enumerate(input.arguments):
        type, fill = element_type(recipe.type), Fill(SPECIAL, turn + position * is_staggered)
        if bit_width(type) > 1 and not isinstance(type, IndexType):
            elements = tuple([fill.element(type, at) for at in range(len(recipe.elements))])
            input = input.with_argument(position, fill=fill, elements=elements)
    return input


def _is_short_list(type: Type) -> bool:
    if not isinstance(type, ShapedType) or (isinstance(type, VectorType) and type.is_scalable):
        return False
    is_integer = is_number(type.element) and not isinstance(type.element, FloatType)
    return is_integer and type.is_static and type.element_count <= MAX_LISTED
