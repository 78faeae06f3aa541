"""Sparse conditional constant propagation: first the constants are found, and then they are put in place."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from minimlir.analysis.effects import is_dead
from minimlir.ir import Block, CallableOpInterface, Operation, Value
from minimlir.ir.limits import deep_recursion
from minimlir.ir.locations import UNKNOWN_LOCATION
from minimlir.ir.symbols import remembering_symbols
from minimlir.passes.base import Setting
from minimlir.passes.constant_propagation import Constant, find_constants
from minimlir.passes.direct import apply_in_order
from minimlir.rewrite import DONE, Done, Rewriter, Rule, pattern
from minimlir.rewrite.constants import constant_op
from minimlir.rewrite.report import Report
from minimlir.rewrite.rule import INTERPROCEDURAL


def propagation_rules(constants: dict[Value, Constant], due: list[Value]) -> tuple[Rule[Any], Rule[Any]]:
    """`due` holds the values to replace at each call: the op's results, or the arguments of a block in it."""

    @pattern(labels=["sccp"])
    def propagate_constant(op: Operation, rw: Rewriter) -> Done | None:
        """A value that is one constant on every path that can run is that constant."""
        replaced = [value for value in due if value in constants and _replace(value, constants[value], rw)]
        if len(replaced) == len(op.results) and due[0].producer is op and is_dead(op):
            rw.erase(op)
        return DONE if replaced else None

    @pattern(labels=["sccp", INTERPROCEDURAL])
    def propagate_constant_from_calls(op: Operation, rw: Rewriter) -> Done | None:
        """In a private function, an argument is a constant if every call passes that constant."""
        return propagate_constant.function(op, rw)

    return propagate_constant, propagate_constant_from_calls


def _replace(value: Value, constant: Constant, rw: Rewriter) -> bool:
    new, block = constant_op(constant.attribute, value.type, constant.dialect), value.parent_block
    if new is None or block is None:
        return False
    block.insert(new, block.first_op)
    kept = rw.constants.adopt(new)
    if kept is new:
        new.location = UNKNOWN_LOCATION
        rw.insert_at_start(rw.constants.home(new))
        rw.insert(new)
    else:
        new.erase()
    rw.replace_uses(value, kept.results[0])
    return True


def _places(root: Operation) -> Iterator[tuple[Operation, Sequence[Value]]]:
    """In mlir-opt's order, which decides that of the constants."""
    blocks: list[Block] = [block for region in root.regions for block in reversed(region.blocks)]
    while blocks:
        block = blocks.pop()
        for op in block.ops:
            yield op, op.results
            if op.parent_block is not None:
                blocks += [inner for region in op.regions for inner in reversed(region.blocks)]
        if block.parent_op is not None:
            yield block.parent_op, block.arguments


def run(root: Operation, setting: Setting) -> Report:
    with deep_recursion, remembering_symbols():
        constants = find_constants(root)
    due: list[Value] = []
    local, from_calls = propagation_rules(constants, due)
    bodies = [body for op in root.find(CallableOpInterface) if (body := op.callable_region()) is not None]
    specialized = {
        op
        for body in bodies
        if any(value in constants for value in body.arguments)
        for op in (body.parent_op, *body.walk())
    }

    def steps() -> Iterator[tuple[Rule[Any], Operation]]:
        for op, values in _places(root):
            if any(value in constants for value in values):
                due[:] = values
                yield from_calls if op in specialized else local, op

    return apply_in_order(root, setting, steps())
