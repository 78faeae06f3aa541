"""Building the assertions of `--generate-runtime-verification`."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextvars import ContextVar
from functools import reduce
from typing import Final

from minimlir.dialects import arith, cf, memref, scf, tensor
from minimlir.ir import (
    I1,
    INDEX,
    AnyTensorType,
    Block,
    Index,
    Op,
    Operation,
    Region,
    ShapedType,
    Value,
    constant_int,
)
from minimlir.rewrite.rewriter import Rewriter
from minimlir.rewrite.rule import DONE, Done

__all__ = ["Checks", "Condition"]

Condition = bool | Value
"""An `i1`, or what it is known to be."""

HEADLINE: Final = "ERROR: Runtime op verification failed\n"

op_texts: Final[ContextVar[Mapping[Operation, str]]] = ContextVar("op_texts")
"""How the messages quote each op. An op that is missing is told by its location alone."""

_COMPARISONS: Final = {
    "eq": operator.eq,
    "ne": operator.ne,
    "slt": operator.lt,
    "sle": operator.le,
    "sgt": operator.gt,
    "sge": operator.ge,
}


class Checks:
    """The assertions in front of one op. Nothing is built for what follows from plain numbers."""

    def __init__(self, op: Operation, rw: Rewriter) -> None:
        self.op, self.rw = op, rw

    @staticmethod
    def before(op: Operation, rw: Rewriter) -> Checks | None:
        """`None` if the op has its assertions already, or none may stand there."""
        previous, parent = op.previous_op, op.parent_op
        if isinstance(previous, cf.Assert) and previous.message.startswith(HEADLINE):
            inside = op.walk() if isinstance(op, scf.InParallel) else [op]
            if previous.message.endswith(tuple([str(each.location) for each in inside])):
                return None
        while parent is not None:
            if isinstance(parent, memref.GenericAtomicRMW):
                return None  # Its body may have no effects.
            parent = parent.parent_op
        return Checks(op, rw)

    def require(self, condition: Condition, complaint: str) -> None:
        if condition is not True:
            lines = [op_texts.get({}).get(self.op), f"^ {complaint}", f"Location: {self.op.location}"]
            message = HEADLINE + "\n".join(filter(None, lines))
            self.rw.insert(cf.Assert(self.rw.value(condition, I1), message))

    def finish(self) -> Done | None:
        """What the pattern returns. Ops that no assertion came to need are taken back."""
        created = self.rw.created
        while created and not isinstance(created[-1], cf.Assert):
            self.rw.erase(created.pop())
        return DONE if created else None

    # Sizes.

    def size(self, shaped: Value, axis: int) -> Index:
        size = shaped.type.shape[axis] if isinstance(shaped.type, ShapedType) else None
        return self.dim(shaped, axis) if size is None else size

    def shape(self, shaped: Value) -> list[Index]:
        return [self.size(shaped, axis) for axis in range(shaped.type.rank)]

    def dim(self, shaped: Value, axis: Index) -> Value:
        kind = tensor.Dim if isinstance(shaped.type, AnyTensorType) else memref.Dim
        return self.rw.insert(kind(shaped, self.rw.value(axis))).result

    def rank(self, shaped: Value) -> Value:
        kind = tensor.Rank if isinstance(shaped.type, AnyTensorType) else memref.Rank
        return self.rw.insert(kind(shaped)).result

    def require_sizes(self, sizes: Iterable[Index], noun: str = "size") -> None:
        for position, size in enumerate(sizes):
            self.require(self.compare("sge", size, 0), f"{noun} {position} is negative")

    def require_shape(self, found: Iterable[Index], wanted: Iterable[Index | None], of: str = "") -> None:
        for axis, (size, other) in enumerate(zip(found, wanted)):
            if other is not None:
                self.require(
                    self.compare("eq", size, other), f"size mismatch of dim {axis}{of and ' of '}{of}"
                )

    # Arithmetic. It wraps, as that of indices does.

    def compute(self, kind: Callable[[Value, Value], Op], lhs: Index, rhs: Index) -> Value:
        return self.rw.folded(kind(self.rw.value(lhs), self.rw.value(rhs)))

    def add(self, lhs: Index, rhs: Index) -> Index:
        if isinstance(lhs, int) and isinstance(rhs, int):
            return lhs + rhs
        return lhs if rhs == 0 else rhs if lhs == 0 else self.compute(arith.AddI, lhs, rhs)

    def subtract(self, lhs: Index, rhs: Index) -> Index:
        return self.add(lhs, -rhs) if isinstance(rhs, int) else self.compute(arith.SubI, lhs, rhs)

    def multiply(self, lhs: Index, rhs: Index) -> Index:
        if isinstance(lhs, int) and isinstance(rhs, int):
            return lhs * rhs
        if 0 in (lhs, rhs):
            return 0
        return lhs if rhs == 1 else rhs if lhs == 1 else self.compute(arith.MulI, lhs, rhs)

    def select(self, condition: Condition, chosen: Index, other: Index) -> Index:
        if isinstance(condition, bool) or chosen == other:
            return chosen if condition else other
        return self.rw.folded(arith.Select(condition, self.rw.value(chosen), self.rw.value(other)))

    # Conditions.

    def compare(self, predicate: str, lhs: Index, rhs: Index) -> Condition:
        if isinstance(lhs, int) and isinstance(rhs, int) and predicate in _COMPARISONS:
            return bool(_COMPARISONS[predicate](lhs, rhs))
        return self.compute(lambda a, b: arith.CmpI(predicate, a, b), lhs, rhs)

    def within(self, index: Index, low: Index, end: Index) -> Condition:
        return self.all_of([self.compare("sge", index, low), self.compare("slt", index, end)])

    def all_of(self, conditions: Iterable[Condition]) -> Condition:
        return self._join(arith.AndI, True, conditions)

    def any_of(self, conditions: Iterable[Condition]) -> Condition:
        return self._join(arith.OrI, False, conditions)

    def is_empty(self, shape: Sequence[Index]) -> Condition:
        return 0 in map(constant_int, shape) or self.any_of(self.compare("eq", size, 0) for size in shape)

    def for_each(self, end: Index, holds: Callable[[Value], Condition]) -> Value:
        """Whether something holds for every index from 0 up to `end`."""
        rw, body = self.rw, Block([INDEX, I1])
        start = rw.value(0), rw.value(end), rw.value(1)
        loop = rw.insert(scf.For(*start, [rw.value(True, I1)], Region([body])))
        rw.insert_at_end(body)
        rw.insert(scf.Yield([rw.value(self.all_of([body.arguments[1], holds(body.arguments[0])]), I1)]))
        rw.insert_after(loop)
        return loop.results[0]

    def _join(
        self, kind: Callable[[Value, Value], Op], neutral: bool, conditions: Iterable[Condition]
    ) -> Condition:
        def join(lhs: Condition, rhs: Condition) -> Condition:
            if isinstance(lhs, bool):
                return rhs if lhs is neutral else lhs
            return join(rhs, lhs) if isinstance(rhs, bool) else self.rw.folded(kind(lhs, rhs))

        start: Condition = neutral
        return reduce(join, conditions, start)
