"""The ops that the driver still has to look at."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from minimlir.ir.graph import Operation, Use, parent_of
from minimlir.rewrite.observer import Observer

# Each change inside an op queues it, and a visit may take as long as the op is large. After this many
# visits it waits until nothing else is left.
_PROMPT_VISITS: Final = 128


class Worklist:
    """A stack without repeats: adding an op that is already there does not move it.

    A clock counts the changes. Each op has the time when it last changed, and when no rule matched it.
    """

    def __init__(self, root: Operation) -> None:
        self.root = root
        self.stack: list[Operation | None] = []
        self.visits: dict[Operation, int] = {}
        self.waiting: dict[Operation, None] = {}
        self.clock = 0
        # For each op with regions: when something in it last changed, and when something outside did before.
        self.changed_inside: dict[Operation, int] = {}
        self.changed_outside: dict[Operation, int] = {}
        # What analyses have found out since the last change.
        self.answers: dict[object, object] = {}

    def push(self, op: Operation) -> None:
        if op.queue_slot < 0:
            op.queue_slot = len(self.stack)
            self.stack.append(op)

    def add(self, op: Operation) -> None:
        """For an op that is new or has changed."""
        self.revisit(op)
        op.changed_at = self.clock

    def revisit(self, op: Operation) -> None:
        """Queues the op and those around it, as what holds inside them may have changed."""
        self.touch(op)
        op.tried_at = -1
        inner: Operation | None = op
        while inner is not None and inner is not self.root and inner.parent_block is not None:
            self.push(inner)
            inner = parent_of(inner)

    def touch(self, op: Operation | None) -> None:
        """Notes a change in or at an op."""
        self.clock += 1
        if self.answers:
            self.answers.clear()
        while op is not None:
            if op is self.root:
                return
            if op.regions:
                if self.changed_inside.get(op, -1) != self.clock - 1:
                    self.changed_outside[op] = self.clock - 1
                self.changed_inside[op] = self.clock
            op = parent_of(op)

    def scope_changed_at(self, op: Operation) -> int:
        """The time of the last change in the isolated op around this one."""
        scope = parent_of(op)
        while scope is not None and scope is not self.root:
            if scope.info.is_isolated:
                return self.changed_inside.get(scope, 0)
            scope = parent_of(scope)
        return self.clock

    def inherit_changes(self, op: Operation, parent: Operation) -> None:
        """Counts as changes of `op` those of the ops around it and of its producers, which came before it."""
        latest = max(op.changed_at, parent.changed_at)
        for value in op.operands:
            source = value.producer
            if source is None:
                source = None if value.owner is None else value.owner.parent_op
                if source is None or not source.results:
                    continue
            if source.queue_slot < 0:  # It lies further down, or outside the root.
                latest = self.clock + 1
            elif source.regions:
                latest = max(latest, self.changed_inside.get(source, 0))
            latest = max(latest, source.changed_at)
        op.changed_at = latest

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
                self.revisit(value.producer)
        op.tried_at = -1
        if op.queue_slot >= 0:
            self.stack[op.queue_slot] = None
            op.queue_slot = -1


class WatchedWorklist(Worklist):
    """Every change passes through the worklist, so this one can tell the observers of it."""

    def __init__(self, root: Operation, observers: Sequence[Observer]) -> None:
        super().__init__(root)
        self.observers = observers

    def revisit(self, op: Operation) -> None:
        super().revisit(op)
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
