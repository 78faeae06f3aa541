"""The ops that the driver still has to look at."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from minimlir.ir.graph import Operation, Use
from minimlir.rewrite.observer import Observer

# Each change inside an op queues it, and a visit may take as long as the op is large. After this many
# visits it waits until nothing else is left.
_PROMPT_VISITS: Final = 128


class Worklist:
    """A stack without repeats: adding an op that is already there does not move it."""

    def __init__(self, root: Operation) -> None:
        self.root = root
        self.stack: list[Operation | None] = []
        # The isolated ops in which something has changed.
        self.touched: set[Operation] = set()
        self.visits: dict[Operation, int] = {}
        self.waiting: dict[Operation, None] = {}
        # A clock that each change advances, and its time at the last change in each isolated op.
        self.clock = 0
        self.changed_at: dict[Operation, int] = {}
        self.tried_at: dict[Operation, int] = {}
        # What analyses have found out since the last change.
        self.answers: dict[object, object] = {}

    def _tick(self) -> None:
        self.clock += 1
        if self.answers:
            self.answers.clear()

    def push(self, op: Operation) -> None:
        if op.queue_slot < 0:
            op.queue_slot = len(self.stack)
            self.stack.append(op)

    def add(self, op: Operation) -> None:
        """Queues the op and those around it, as what holds inside them may have changed."""
        self._tick()
        inner: Operation | None = op
        while inner is not None and inner is not self.root and inner.parent_block is not None:
            self.push(inner)
            if inner.info.is_isolated:
                self.touched.add(inner)
                self.changed_at[inner] = self.clock
            inner = inner.parent_op

    def touch(self, op: Operation | None) -> None:
        self._tick()
        while op is not None:
            if op.info.is_isolated:
                self.touched.add(op)
                self.changed_at[op] = self.clock
            op = op.parent_op

    def mark_tried(self, op: Operation) -> None:
        """For an op that no rule has matched."""
        self.tried_at[op] = self.clock

    def is_tried(self, op: Operation) -> bool:
        """Whether no rule matched the op, and nothing has changed since in the isolated op around it."""
        time = self.tried_at.get(op)
        if time is None:
            return False
        scope = op.parent_op
        while scope is not None and scope is not self.root:
            if scope.info.is_isolated:
                return self.changed_at.get(scope, 0) <= time
            scope = scope.parent_op
        return self.clock == time

    def pop(self) -> Operation | None:
        stack = self.stack
        while stack:
            op = stack.pop()
            if op is not None:
                op.queue_slot = -1
                if not op.regions:
                    return op
                visits = self.visits[op] = self.visits.get(op, 0) + 1
                if visits <= _PROMPT_VISITS:
                    return op
                self.waiting[op] = None
        return self.waiting.popitem()[0] if self.waiting else None

    def reverse(self) -> None:
        self.stack.reverse()
        for slot, op in enumerate(self.stack):
            if op is not None:
                op.queue_slot = slot

    def clear(self) -> None:
        while self.pop() is not None:
            pass
        self.visits.clear()

    def forget(self, op: Operation) -> None:
        """For an op that is about to go. A producer that it leaves with one user or none may now match."""
        for value in op.operands:
            if value.producer is not None and not _has_two_other_users(value.first_use, op):
                self.add(value.producer)
        self.tried_at.pop(op, None)
        if op.queue_slot >= 0:
            self.stack[op.queue_slot] = None
            op.queue_slot = -1


class WatchedWorklist(Worklist):
    """Every change passes through the worklist, so this one can tell the observers of it."""

    def __init__(self, root: Operation, observers: Sequence[Observer]) -> None:
        super().__init__(root)
        self.observers = observers

    def add(self, op: Operation) -> None:
        super().add(op)
        for observer in self.observers:
            observer.touched(op)

    def forget(self, op: Operation) -> None:
        super().forget(op)
        for observer in self.observers:
            observer.touched(op)


def _has_two_other_users(use: Use | None, op: Operation) -> bool:
    other = op
    while use is not None:
        if use.op is not op and use.op is not other:
            if other is not op:
                return True
            other = use.op
        use = use.next
    return False
