"""What stands behind an op's named fields."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Final

from minimlir.ir.graph import Operation, Value

ONE: Final = 0
OPTIONAL: Final = 1
MANY: Final = 2

REQUIRED: Final = object()
"""The default of a field that has none."""


class Field:
    def __init__(self, name: str, position: int, arity: int, default: Any) -> None:
        self.name = name
        # Among the op's fields of the same kind.
        self.position = position
        self.arity = arity
        self.default = default

    @property
    def is_variadic(self) -> bool:
        return self.arity == MANY

    def get(self, op: Operation) -> Any:
        raise NotImplementedError

    def set(self, op: Operation, value: Any) -> None:
        raise AttributeError(f"the field '{self.name}' cannot be assigned")

    def listed(self, value: Any) -> list[Any]:
        """What was given for this field, as a list whatever its arity."""
        if self.arity == MANY:
            return list(value)
        return [] if value is None else [value]


class ValueField(Field):
    """An operand or a result."""

    def __init__(self, name: str, position: int, arity: int, default: Any) -> None:
        super().__init__(name, position, arity, default)
        # The class of its types, if it has one.
        self.kind: Any = None
        self.constraints: list[Any] = []
        # A function from the op to this field's type or types, where the rest of the op fixes them.
        self.derive: Any = None

    def values(self, op: Operation) -> list[Value]:
        raise NotImplementedError

    def get(self, op: Operation) -> Any:
        values = self.values(op)
        if self.arity == MANY:
            return tuple(values)
        return values[0] if values else None


class OperandField(ValueField):
    def __init__(self, name: str, position: int, arity: int, default: Any) -> None:
        super().__init__(name, position, arity, default)
        # Each operand field before it holds one value, so it starts at its own position.
        self.follows_singles = False

    def start(self, op: Operation) -> int:
        if self.follows_singles:
            return self.position
        start = 0
        for position in range(self.position):
            start += op.segments[position]
        return start

    def values(self, op: Operation) -> list[Value]:
        start = self.position if self.follows_singles else self.start(op)
        return op.operands[start : start + op.segments[self.position]]

    def get(self, op: Operation) -> Any:
        start = self.position if self.follows_singles else self.start(op)
        if self.arity == ONE:
            return op.operands[start]
        count = op.segments[self.position]
        if self.arity == MANY:
            return tuple(op.operands[start : start + count]) if count else ()
        return op.operands[start] if count else None

    def set(self, op: Operation, value: Any) -> None:
        self.set_values(op, self.listed(value))

    def listed(self, value: Any) -> list[Any]:
        if self.arity != MANY:
            return [] if value is None else [as_value(value)]
        return [as_value(item) for item in (value.results if isinstance(value, Operation) else value)]

    def set_values(self, op: Operation, values: list[Value]) -> None:
        op.splice_operands(self.start(op), op.segments[self.position], values)
        if len(values) != op.segments[self.position]:
            op.segments = _with_item(op.segments, self.position, len(values))


class ResultField(ValueField):
    def __init__(self, name: str, position: int, arity: int, hint: str) -> None:
        super().__init__(name, position, arity, REQUIRED)
        self.hint = hint
        # The fields that are not single share the remaining results equally.
        self.singles_before = self.singles = self.groups = 0
        # The position of the property `resultSegmentSizes`, which overrules that; -1 if there is none.
        self.sizes_at = -1

    def values(self, op: Operation) -> list[Value]:
        if self.groups == 0 and self.position < len(op.results):
            return [op.results[self.position]]
        if self.sizes_at >= 0 and op.properties[self.sizes_at] is not None:
            sizes = op.properties[self.sizes_at]
            return list(op.results[sum(sizes[: self.position]) : sum(sizes[: self.position + 1])])
        share = (len(op.results) - self.singles) // self.groups if self.groups else 0
        start = self.singles_before + (self.position - self.singles_before) * share
        return list(op.results[start : start + (1 if self.arity == ONE else share)])

    def get(self, op: Operation) -> Any:
        return op.results[self.position] if self.groups == 0 else super().get(op)


class PropertyField(Field):
    def __init__(self, name: str, position: int, default: Any, codec: Any, key: str, omit: Any) -> None:
        super().__init__(name, position, ONE, default)
        self.codec = codec
        # Its name in the text.
        self.key = key
        # Custom syntax leaves out this value.
        self.omit = omit

    def get(self, op: Operation) -> Any:
        return op.properties[self.position]

    def set(self, op: Operation, value: Any) -> None:
        op.properties = _with_item(op.properties, self.position, hashable(value))

    def is_shown(self, op: Operation) -> bool:
        value = op.properties[self.position]
        return value is not None and bool(value != self.omit)


class MixedField(OperandField):
    """A list of integers and values: operands, plus a property with `None` in their places."""

    def __init__(self, name: str, position: int, default: Any, static: PropertyField) -> None:
        super().__init__(name, position, MANY, default)
        self.static = static

    def get(self, op: Operation) -> Any:
        static: tuple[Any, ...] = op.properties[self.static.position]
        if op.segments[self.position] == 0:
            return static
        merged = list(static)
        next_operand = self.start(op)
        for index, item in enumerate(merged):
            if item is None:
                merged[index] = op.operands[next_operand]
                next_operand += 1
        return tuple(merged)

    def set(self, op: Operation, value: Any) -> None:
        self.static.set(op, static_parts(value))
        self.set_values(op, dynamic_parts(value))


class RegionField(Field):
    def __init__(self, name: str, position: int, arity: int, blocks: str, terminator: str) -> None:
        super().__init__(name, position, arity, REQUIRED)
        self.blocks = blocks
        self.terminator = terminator

    def get(self, op: Operation) -> Any:
        return op.regions[self.position :] if self.arity == MANY else op.regions[self.position]


class SuccessorField(Field):
    def get(self, op: Operation) -> Any:
        return op.successors[self.position :] if self.arity == MANY else op.successors[self.position]

    def set(self, op: Operation, value: Any) -> None:
        blocks = list(op.successors)
        blocks[self.position : len(blocks) if self.arity == MANY else self.position + 1] = self.listed(value)
        op.set_successors(blocks)


def as_value(given: object) -> Value:
    """An op with one result stands for that result."""
    if isinstance(given, Value):
        return given
    if not isinstance(given, Operation):
        raise TypeError(f"an operand is a value or an op with one result, found {given!r}")
    if len(given.results) != 1:
        raise TypeError(f"'{given.name}' has {len(given.results)} results, so it cannot stand for one value")
    return given.results[0]


def static_parts(items: Sequence[int | Value | Operation]) -> tuple[int | None, ...]:
    """The integers of a mixed list, with `None` for each value: the form of a shape."""
    parts: list[Any] = list(items)
    for position, item in enumerate(parts):
        if isinstance(item, (Value, Operation)):
            parts[position] = None
    return tuple(parts)


def dynamic_parts(items: Sequence[int | Value | Operation]) -> list[Value]:
    return [as_value(item) for item in items if isinstance(item, (Value, Operation))]


def hashable(value: Any) -> Any:
    """Properties are compared and hashed, so lists become tuples."""
    if isinstance(value, (list, range)):
        return tuple([hashable(item) for item in value])
    return value


def _with_item(items: tuple[Any, ...], position: int, item: Any) -> tuple[Any, ...]:
    changed = list(items)
    changed[position] = item
    return tuple(changed)
