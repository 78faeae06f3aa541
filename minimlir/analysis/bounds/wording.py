"""Facts as a person reads them. Values stay apart from the text, so that whoever shows it can name them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from minimlir.analysis.bounds.arithmetic import CASTS, OPERATORS, WRAPPING
from minimlir.analysis.bounds.control import MAX_CONNECTIVES, Limit, Range, counter_range
from minimlir.ir import AffineMap, Region, Value, constant_int

Fact = tuple[str, Sequence[Value]]
"""A format string, and the values whose names fill it."""

_RELATIONS = {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}


def describe(source: Value | Region) -> Fact:
    """What a value or the entry to a region tells."""
    phrases = _Phrases()
    return phrases.of_value(source) if isinstance(source, Value) else phrases.of_branch(
        source
    ), phrases.values


class _Phrases:
    def __init__(self) -> None:
        self.values: list[Value] = []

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

    def limit(self, limit: Limit, extremum: str) -> str:
        texts = self.results(*limit) if isinstance(limit, tuple) else [self.name(limit)]
        return texts[0] if len(texts) == 1 else f"{extremum}({', '.join(texts)})"

    def of_counter(self, name: str, loop: Range) -> str:
        text = f"{self.limit(loop.lower, 'max')} <= {name} < {self.limit(loop.upper, 'min')}"
        return text if constant_int(loop.step) == 1 else f"{text}, in steps of {self.name(loop.step)}"

    def of_value(self, value: Value) -> str:
        name, loop = self.name(value), counter_range(value)
        if loop is not None:
            return self.of_counter(name, loop)
        op: Any = value.producer
        operator = op.name.partition(".")[2]
        if op.name in OPERATORS or op.name in CASTS:
            remark = ", which does not wrap" if op.name in WRAPPING else ""
            return f"{name} = {operator}({self.names(op.operands)}){remark}"
        match operator:
            case "apply" | "min" | "max":
                return f"{name} = {self.limit((op.map, op.operands), operator)}"
            case "delinearize_index":
                return f"{name} is digit {value.index} of {self.name(op.linear)} by ({self.names(op.basis)})"
            case "linearize_index":
                return f"{name} has the digits ({self.names(op.indices)}) by ({self.names(op.basis)})"
            case "dim":
                return f"{name} >= 0 is the size of axis {self.name(op.index)} of {self.name(op.source)}"
        return f"{name} >= {int(operator == 'vscale')}"

    def of_branch(self, region: Region) -> str:
        op: Any = region.parent_op
        position = op.regions.index(region)
        if op.name == "scf.index_switch":
            test = f"== {op.cases[position - 1]}" if position else f"is none of {self.names(op.cases)}"
            return f"{self.name(op.selector)} {test}"
        if op.name == "scf.if":
            text = self.of_condition(op.condition, MAX_CONNECTIVES)
        else:
            tests = zip(self.results(op.condition.as_map, op.operands), op.condition.equalities)
            text = " and ".join([f"{expr} {'==' if is_exact else '>='} 0" for expr, is_exact in tests])
        return f"not ({text})" if position else text

    def of_condition(self, condition: Value, depth: int) -> str:
        op: Any = condition.producer
        name = "" if op is None else op.name
        if name in ("arith.cmpi", "index.cmp"):
            text = f"{self.name(op.lhs)} {_RELATIONS[op.predicate[-2:]]} {self.name(op.rhs)}"
            return f"{text} without sign" if op.predicate[0] == "u" else text
        if not depth or name not in ("arith.andi", "arith.ori", "arith.xori"):
            return self.name(condition)
        lhs, rhs = [f"({self.of_condition(operand, depth - 1)})" for operand in op.operands]
        if name == "arith.xori" and constant_int(op.rhs):
            return f"not {lhs}"
        return f"{lhs} {name[len('arith.') : -1]} {rhs}"
