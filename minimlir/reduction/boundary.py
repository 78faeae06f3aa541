"""Mending the values that a cut leaves without a definition, or without a use."""

from __future__ import annotations

from minimlir.dialects.func import Call, Constant, Func, Return
from minimlir.dialects.ub import Poison
from minimlir.ir import NO_ATTRIBUTES, DictionaryAttr, FunctionType, Operation, Value


class Boundary:
    """Where a function has no callers, such values become its arguments and results."""

    def __init__(self, module: Operation) -> None:
        ops = module.walk()
        called = {op.callee for op in ops if isinstance(op, Call)}
        called |= {op.value.root for op in ops if isinstance(op, Constant)}
        functions = [op for op in ops if isinstance(op, Func) and op.body.blocks]
        self.free = {op: None for op in functions if op.sym_name not in called}

    def stand_in(self, value: Value, near: Operation) -> Value:
        """An arbitrary value of this type: a new argument, or else poison."""
        home = near.parent_op
        while home is not None and not home.info.is_isolated:
            near, home = home, home.parent_op
        if isinstance(home, Func) and home in self.free:
            return home.body.entry.add_argument(value.type)
        assert near.parent_region is not None
        poison = Poison(to=value.type)
        near.parent_region.entry.insert(poison, near.parent_region.entry.first_op)
        return poison.results[0]

    def keep_alive(self, values: list[Value]) -> None:
        """An op that lost its last use would be erased before a pass could show its bug."""
        returned: dict[Return, list[Value]] = {}
        for value in dict.fromkeys(values):
            op = value.producer
            if op is None or op.is_used or op.info.is_constant or op.parent_block is None:
                continue
            function, last = op.parent_op, op.parent_block.last_op
            if isinstance(last, Return) and function in self.free and returns_of(function) == [last]:
                returned.setdefault(last, []).append(value)
        for terminator, added in returned.items():
            terminator.values = [*terminator.operands, *added]

    def restate_types(self) -> None:
        for function in self.free:
            if function.parent_block is None:
                continue
            old, returns = function.function_type, returns_of(function)
            results = tuple([value.type for value in returns[0].operands]) if returns else old.results
            function.function_type = FunctionType(tuple(function.body.entry.argument_types), results)
            function.arg_attrs = _resized(function.arg_attrs, len(function.body.arguments))
            function.res_attrs = _resized(function.res_attrs, len(results))


def returns_of(function: Func) -> list[Return]:
    return [block.last_op for block in function.body.blocks if isinstance(block.last_op, Return)]


def _resized(attributes: tuple[DictionaryAttr, ...] | None, size: int) -> tuple[DictionaryAttr, ...] | None:
    return attributes and (*attributes, *[NO_ATTRIBUTES] * size)[:size]
