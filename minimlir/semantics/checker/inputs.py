"""An input to a function, as a description that can be made twice, varied and shrunk."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import prod
from typing import Any, Final

from minimlir.ir import AnyMemRefType, ShapedType, TensorType, Type, element_type
from minimlir.ir.types import Container
from minimlir.semantics.checker.fills import PERIOD, PLAIN, Fill, number_of
from minimlir.semantics.interpreter.faults import Hint
from minimlir.semantics.interpreter.machine import Machine
from minimlir.semantics.interpreter.memory import (
    UNBOUNDED,
    Buffer,
    MemRef,
    cell_type,
    choose_layout,
    lanes_of,
)
from minimlir.semantics.interpreter.values import POISON, Datum, array_of, as_array, filled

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
    start: int = 0
    """How many elements into its memory a memref starts."""

    def shape(self, run: Machine) -> tuple[int, ...]:
        return run.shape(self.type, self.sizes) if isinstance(self.type, ShapedType) else self.sizes

    def make(self, name: str, run: Machine, earlier: Sequence[Datum] = ()) -> Datum:
        element = element_type(self.type)
        # The numbers for an index are those of the integer that it stands for.
        drawn = run.resolved(element)
        if not isinstance(self.type, Container):
            return self.elements[0] if self.elements else self.fill.element(drawn, 0)
        shape = self.shape(run)
        if isinstance(self.type, AnyMemRefType):
            cell = cell_type(element)
            buffer = Buffer(cell, UNBOUNDED, self.fill.contents(run.resolved(cell)), name)
            buffer = buffer if self.alias is None else earlier[self.alias].buffer
            start = self.start * prod(lanes_of(element))
            view = MemRef(buffer, element, shape, *choose_layout(self.type, shape, self.gap), start)
            if self.elements and self.alias is None:
                buffer.written.update(zip([start + at for at in view.positions()], self.elements))
            return view
        run.reserve([*shape, *lanes_of(element)])
        run.compute(min(prod(shape), PERIOD) * prod(lanes_of(element)))
        if not self.elements:
            return self.fill.array(drawn, shape)
        rest = (self.fill.element(drawn, position) for position in range(len(self.elements), prod(shape)))
        return array_of([*self.elements, *rest], shape)

    def make_as(self, type: Type, name: str, run: Machine) -> Datum:
        """The same elements, in a memref in the place of a tensor, or the reverse."""
        if isinstance(self.type, AnyMemRefType):
            view = self.make(name, run)
            assert isinstance(view, MemRef)
            run.reserve(view.shape)
            return view.read()
        view = replace(self, type=type, start=0).make(name, run)
        assert isinstance(view, MemRef)
        if view.offset or not view.is_contiguous or view.lanes:
            view.write(as_array(self.make(name, run)))
        return view


@dataclass(frozen=True)
class Input:
    arguments: tuple[Recipe, ...]
    vscale: int = 1
    world: Fill = PLAIN
    """What unknown ops and declared functions give."""
    overwrites: bool = True
    """Whether those write to the memrefs that they are given."""
    poisons_unknown_ops: bool = False
    """Whether unknown ops are no events, and leave poison wherever they have a part."""
    has_splats: bool = False
    """Whether each tensor holds its first element throughout, and so takes no memory."""

    def make(self, run: Machine, types: Sequence[Type]) -> list[Datum]:
        """A type may be the memref in the place of a recipe's tensor, or the reverse."""
        made: list[Datum] = []
        for position, (recipe, type) in enumerate(zip(self.arguments, types)):
            name = f"%arg{position}"
            if type is not recipe.type:
                made.append(recipe.make_as(type, name, run))
            elif self.has_splats and isinstance(type, TensorType) and not recipe.elements:
                made.append(filled(recipe.shape(run), recipe.fill.element(run.resolved(type.element), 0)))
            else:
                made.append(recipe.make(name, run, made))
        return made

    @property
    def has_overlap(self) -> bool:
        return any(recipe.alias is not None for recipe in self.arguments)

    def grown(self, hints: Sequence[Hint]) -> "Input | None":
        """With a size raised to what a run asked for. Nothing shrinks, so a large size stays."""
        for found, wanted in hints:
            slots = [slot for slot in self.size_slots() if slot.number == found]
            if slots and found < wanted:
                # An access out of bounds asks for one element more, and so would the next.
                is_exact = (wanted, found) in hints
                size = wanted if is_exact else max(wanted, *[each.number + 1 for each in self.size_slots()])
                return self.with_integer(slots[0], size)
        return None

    def with_splats(self, fill: Fill) -> "Input":
        recipes = [replace(r, fill=fill) if isinstance(r.type, TensorType) else r for r in self.arguments]
        return replace(self, arguments=tuple(recipes), has_splats=True)

    def size_slots(self) -> list["Slot"]:
        return [slot for slot in self.slots() if slot.field == "sizes"]

    def with_argument(self, position: int, **changes: Any) -> "Input":
        arguments = list(self.arguments)
        arguments[position] = replace(arguments[position], **changes)
        return replace(self, arguments=tuple(arguments))

    def slots(self) -> Iterator["Slot"]:
        """Each size and each listed number."""
        for position, recipe in enumerate(self.arguments):
            for field in ("sizes", "elements"):
                for index, number in enumerate(getattr(recipe, field)):
                    if number is not POISON:
                        yield Slot(position, field, index, number)

    def with_number(self, slot: "Slot", number: Datum) -> "Input":
        numbers = list(getattr(self.arguments[slot.position], slot.field))
        numbers[slot.index] = number
        return self.with_argument(slot.position, **{slot.field: tuple(numbers)})

    def with_integer(self, slot: "Slot", number: int) -> "Input":
        if slot.field == "sizes":
            return self.with_number(slot, max(number, 0))
        return self.with_number(slot, number_of(number, element_type(self.arguments[slot.position].type)))


@dataclass(frozen=True)
class Slot:
    """A number in an input."""

    position: int
    field: str
    index: int
    number: Any
