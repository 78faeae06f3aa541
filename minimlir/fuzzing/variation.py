"""One copy of a program while it is being changed."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from random import Random
from typing import TypeVar

from minimlir.dialects.func import Return
from minimlir.fuzzing.palette import Palette
from minimlir.fuzzing.programs import function_of
from minimlir.fuzzing.properties import varied_constant
from minimlir.ir import MemRefType, Op, Operation, ShapedType, Type, Value, element_type
from minimlir.reduction.repair import Repair, has_implicit_body
from minimlir.reduction.substitution import is_number, values_in

T = TypeVar("T")


class Variation(Repair):
    def __init__(self, program: Operation, numbers: Sequence[int], random: Random) -> None:
        super().__init__(program.clone())
        function = function_of(self.module)
        assert function is not None
        self.function = function
        self.palette = Palette(random, numbers)
        self.pick, self.chance = self.palette.pick, self.palette.chance
        ops = function.body.walk()
        hidden = {inner for op in ops if has_implicit_body(op) for inner in op.walk()[1:]}
        self.ops = [
            op for op in ops if isinstance(op, Op) and not isinstance(op, Return) and op not in hidden
        ]
        self.values = [
            value for value in values_in(function) if value.first_use and value.first_use.op not in hidden
        ]

    def op(self, condition: Callable[[Op], object]) -> Op:
        return self.pick([op for op in self.ops if condition(op)])

    def retype(self, value: Value, type: Type) -> None:
        value.type = type
        self.pinned.add(value)

    def insert(self, op: Operation, before: Operation) -> Operation:
        assert before.parent_block is not None
        before.parent_block.insert(op, before)
        return op

    def visible_at(self, op: Operation) -> list[Value]:
        """Of other blocks of a region, only the first is sure to dominate."""
        found: list[Value] = []
        while op is not self.function and op.parent_block is not None and op.parent_op is not None:
            earlier, block = op.previous_op, op.parent_block
            while earlier is not None:
                found += earlier.results
                earlier = earlier.previous_op
            found += block.arguments
            if op.parent_region is not None and (entry := op.parent_region.entry) is not block:
                found += [*entry.arguments, *[result for each in entry.ops for result in each.results]]
            op = op.parent_op
        return found

    def new_constant(self, type: Type, near: Operation) -> Value:
        return self.constant(varied_constant(None, type, self.palette), near)

    def any_value(self, type: Type, near: Operation, unlike: Value | None = None) -> Value:
        """One that is there already, a new constant or a new argument."""
        known = [value for value in self.visible_at(near) if value.type is type and value is not unlike]
        if known and self.chance(0.4):
            return self.pick(known)
        is_plain = is_number(element_type(type)) and getattr(type, "is_static", is_number(type))
        is_plain = is_plain and not isinstance(type, MemRefType)
        is_constant = is_plain and self.chance(0.15 if isinstance(type, ShapedType) else 0.4)
        return self.new_constant(type, near) if is_constant else self.argument(type, near)
