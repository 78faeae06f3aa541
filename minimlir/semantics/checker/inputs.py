"""An input to a function, as a description that can be made twice, varied and shrunk."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import prod
from typing import Final

from minimlir.ir import AnyMemRefType, ShapedType, Type, element_type
from minimlir.ir.types import Container
from minimlir.semantics.checker.fills import PERIOD, PLAIN, Fill, number_of
from minimlir.semantics.interpreter.machine import Machine
from minimlir.semantics.interpreter.memory import (
    UNBOUNDED,
    Buffer,
    MemRef,
    cell_type,
    choose_layout,
    lanes_of,
)
from minimlir.semantics.interpreter.values import POISON, Datum, array_of

MAX_LISTED: Final = 8
"""An integer vector or tensor up to this size has its elements listed, as they may be sizes or indices."""


@dataclass(frozen=True)
class Recipe:
    """One argument."""

    type: Type
    fill: Fill = PLAIN
    sizes: tuple[int, ...] = ()
    """Those that the type leaves open."""
    elements: tuple[Datum, ...] = ()
    """If there are any, they take the place of the first that `fill` would give."""
    gap: int = 0
    """How far the strides and the offset that the type leaves open are spread."""
    alias: int | None = None
    """The earlier argument whose memory this one shares."""

    def shape(self, run: Machine) -> tuple[int, ...]:
        return run.shape(self.type, self.sizes) if isinstance(self.type, ShapedType) else self.sizes

    def make(self, name: str, run: Machine, earlier: Sequence[Datum] = ()) -> Datum:
        element = element_type(self.type)
        if not isinstance(self.type, Container):
            return self.elements[0] if self.elements else self.fill.element(element, 0)
        shape = self.shape(run)
        if isinstance(self.type, AnyMemRefType):
            cell = cell_type(element)
            buffer = Buffer(cell, UNBOUNDED, self.fill.contents(cell), name)
            buffer = buffer if self.alias is None else earlier[self.alias].buffer
            view = MemRef(buffer, element, shape, *choose_layout(self.type, shape, self.gap))
            if self.elements and self.alias is None:
                buffer.written.update(zip(view.positions(), self.elements))
            return view
        run.reserve([*shape, *lanes_of(element)])
        run.compute(min(prod(shape), PERIOD) * prod(lanes_of(element)))
        if not self.elements:
            return self.fill.array(element, shape)
        rest = (self.fill.element(element, position) for position in range(len(self.elements), prod(shape)))
        return array_of([*self.elements, *rest], shape)


@dataclass(frozen=True)
class Input:
    arguments: tuple[Recipe, ...]
    vscale: int = 1
    world: Fill = PLAIN
    """What unknown ops and declared functions give."""
    overwrites: bool = True
    """Whether those write to the memrefs that they are given."""

    def make(self, run: Machine) -> list[Datum]:
        made: list[Datum] = []
        for position, recipe in enumerate(self.arguments):
            made.append(recipe.make(f"%arg{position}", run, made))
        return made

    def with_argument(self, position: int, **changes: Datum) -> "Input":
        arguments = list(self.arguments)
        arguments[position] = replace(arguments[position], **changes)
        return replace(self, arguments=tuple(arguments))

    def knobs(self) -> Iterator["Knob"]:
        """Each size and each listed number."""
        for position, recipe in enumerate(self.arguments):
            for field in ("sizes", "elements"):
                for index, number in enumerate(getattr(recipe, field)):
                    if number is not POISON:
                        yield Knob(position, field, index, number)

    def turned(self, knob: "Knob", number: Datum) -> "Input":
        numbers = list(getattr(self.arguments[knob.position], knob.field))
        numbers[knob.index] = number
        return self.with_argument(knob.position, **{knob.field: tuple(numbers)})

    def with_integer(self, knob: "Knob", number: int) -> "Input":
        if knob.field == "sizes":
            return self.turned(knob, max(number, 0))
        return self.turned(knob, number_of(number, element_type(self.arguments[knob.position].type)))


@dataclass(frozen=True)
class Knob:
    """A number in an input."""

    position: int
    field: str
    index: int
    number: Datum
