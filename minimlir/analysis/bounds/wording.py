"""Facts as a person reads them. Values stay apart from the text, so that whoever shows it can name them."""

from __future__ import annotations

from collections.abc import Sequence

from minimlir.analysis.bounds.registry import branch_bounds, condition_bounds, value_bounds
from minimlir.ir import AffineMap, Region, Value, constant_int, loop_counter
from minimlir.ir.interfaces import LoopBound

Fact = tuple[str, Sequence[Value]]
"""A format string, and the values whose names fill it."""

MAX_CONDITION_DEPTH = 4
"""How deep the ops that make up a condition may nest, its comparisons included."""


def describe(source: Value | Region) -> Fact:
    """What a value or the entry to a region tells."""
    phrases = Phrases()
    text = phrases.of_value(source) if isinstance(source, Value) else phrases.of_branch(source)
    return text, phrases.values


class Phrases:
    def __init__(self) -> None:
        self.values: list[Value] = []
        self.condition_depth = 0

    def name(self, item: Value | int) -> str:
        if isinstance(item, int) or constant_int(item) is not None:
            return str(constant_int(item))
        self.values.append(item)
        return f"{{{len(self.values) - 1}}}"

    def names(self, items: Sequence[Value | int]) -> str:
        return ", ".join(map(self.name, items))

    def results(self, map: AffineMap, inputs: Sequence[Value]) -> list[str]:
        names = [self.name(value) for value in inputs]
        return [result.text(names.__getitem__, names[map.num_dims :].__getitem__) for result in map.results]

    def bound(self, bound: LoopBound, extremum: str) -> str:
        texts = self.results(*bound) if isinstance(bound, tuple) else [self.name(bound)]
        return texts[0] if len(texts) == 1 else f"{extremum}({', '.join(texts)})"

    def of_value(self, value: Value) -> str:
        op, loop = value.producer, loop_counter(value)
        if loop is not None:
            text = f"{self.bound(loop.lower, 'max')} <= {self.name(value)} < {self.bound(loop.upper, 'min')}"
            return text if constant_int(loop.step) == 1 else f"{text}, in steps of {self.name(loop.step)}"
        model = value_bounds.find(op)
        assert op is not None and model is not None
        if model.describe is not None:
            return model.describe(op, value, self)
        remark = ", which does not wrap" if model.may_wrap else ""
        return f"{self.name(value)} = {op.name.partition('.')[2]}({self.names(op.operands)}){remark}"

    def of_branch(self, region: Region) -> str:
        op = region.parent_op
        model = branch_bounds.find(op)
        assert op is not None and model is not None
        if model.describe is not None:
            return model.describe(op, region, self)
        return f"region {op.regions.index(region)} of {op.name}({self.names(op.operands)}) runs"

    def of_condition(self, condition: Value) -> str:
        model = condition_bounds.find(condition.producer)
        if model is None or model.describe is None or self.condition_depth == MAX_CONDITION_DEPTH:
            return self.name(condition)
        self.condition_depth += 1
        text = model.describe(condition.producer, self)
        self.condition_depth -= 1
        return text
