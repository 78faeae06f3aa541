"""Jumps with one or two ways to go."""

from collections.abc import Sequence
from typing import Any

from minimlir.ir import (
    I1,
    Block,
    BranchOpInterface,
    IntegerAttr,
    IRError,
    KnownConstants,
    Op,
    Value,
    operand,
    prop,
)
from minimlir.ir.codecs import INT32_ARRAY
from minimlir.ir.traits import Pure, Terminator
from minimlir.ir.typecheck import have_types
from minimlir.ir.types import types_text
from minimlir.syntax import Draft, Writer

Edge = tuple[Block, tuple[Value, ...]]
"""Where a branch may go, and the values that it takes there."""


class Branch(Op, BranchOpInterface, traits=[Pure, Terminator]):
    """A terminator that passes some of its operands to each successor."""

    @property
    def edges(self) -> list[Edge]:
        """One for each successor, in order."""
        spans = map(self.forwarded, range(len(self.successors)))
        return [
            (block, tuple(self.operands[span.start : span.stop]))
            for block, span in zip(self.successors, spans)
        ]

    def verify_in_context(self) -> None:
        for position, block in enumerate(self.successors):
            span = self.forwarded(position)
            values, wanted = self.operands[span.start : span.stop], block.argument_types
            if not have_types(values, wanted):
                found, start = [value.type for value in values], block.first_op
                raise IRError(
                    f"passes {types_text(found)} to successor {position}, which takes {types_text(wanted)}",
                    notes=[] if start is None else [(start.location, "the successor starts here")],
                )


class Br(Branch, name="cf.br"):
    """Jumps to a block."""

    dest: Block
    values: Sequence[Value] = ()

    syntax = "{dest}{?({values} : {values.type})?} {attrs}"

    def forwarded(self, successor: int) -> range:
        return range(len(self.operands))

    def forward(self, successor: int, values: Sequence[Value]) -> None:
        self.values = values


class CondBr(Branch, name="cf.cond_br"):
    """Jumps to one of two blocks. `weights` tell how likely each is."""

    condition: Value = operand(type=I1)
    true_dest: Block
    true_values: Sequence[Value]
    false_dest: Block
    false_values: Sequence[Value]
    weights: tuple[int, ...] | None = prop(INT32_ARRAY, key="branch_weights", default=None)

    syntax = "{condition} {?weights({weights})?}, {branch_edges} {attrs}"

    @classmethod
    def read_branch_edges(cls, draft: Draft, if_true: list[Any], if_false: list[Any]) -> None:
        draft["true_dest"], draft["true_values"] = read_edge(if_true)
        draft["false_dest"], draft["false_values"] = read_edge(if_false)

    def write_branch_edges(self, out: Writer) -> str:
        if_true, if_false = self.edges
        return f"{write_edge(if_true, out)}, {write_edge(if_false, out)}"

    @property
    def edges(self) -> list[Edge]:
        return [(self.true_dest, tuple(self.true_values)), (self.false_dest, tuple(self.false_values))]

    def taken_successor(self, known: KnownConstants) -> Block | None:
        condition = known(self.condition)
        return self.successors[0 if condition.value else 1] if isinstance(condition, IntegerAttr) else None

    def forwarded(self, successor: int) -> range:
        middle = 1 + self.segments[1]
        return range(middle, len(self.operands)) if successor else range(1, middle)

    def forward(self, successor: int, values: Sequence[Value]) -> None:
        if successor:
            self.false_values = values
        else:
            self.true_values = values

    def verify(self) -> None:
        if not self.weights:
            return
        if len(self.weights) != 2:
            raise IRError(f"expects one weight for each of its 2 successors, found {len(self.weights)}")
        if not any(self.weights):
            raise IRError("expects a weight that is not zero")


def read_edge(parts: list[Any]) -> Edge:
    block, values = parts
    return block, tuple(values or ())


def write_edge(edge: Edge, out: Writer) -> str:
    block, values = edge
    return f"{out.label(block)}({out.typed(values)})" if values else out.label(block)
