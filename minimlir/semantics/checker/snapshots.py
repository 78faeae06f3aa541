"""Remembering some ops cheaply, to tell later whether and how they were changed."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, Final

from minimlir.ir import Operation, Value

_NEIGHBOURS: Final = 48


def bounded_walk(root: Operation, limit: int) -> list[Operation] | None:
    """The op and all inside it, or `None` as soon as those are more than `limit`."""
    found = [root]
    for outer in found:
        for region in outer.regions:
            for block in region.blocks:
                op = block.first_op
                while op is not None:
                    if len(found) >= limit:
                        return None
                    found.append(op)
                    op = op.next_op
    return found


def neighbourhood(inside: Sequence[Operation]) -> list[Operation]:
    """Some ops, the first of which holds the others, and a bounded number of their users and producers."""
    root, found = inside[0], dict.fromkeys(inside)
    for result in root.results:
        use = result.first_use
        for _ in range(_NEIGHBOURS):
            if use is not None:
                found[use.op], use = None, use.next
    pending, limit = list(inside), len(found) + _NEIGHBOURS
    for op in pending:
        for value in op.operands:
            if value.producer is not None and value.producer not in found and len(found) < limit:
                found[value.producer] = None
                pending.append(value.producer)
    return list(found)


def _content(op: Operation) -> tuple[Any, ...]:
    """All of an op but its operands and its place."""
    blocks = [(region, block, block.argument_types) for region in op.regions for block in region.blocks]
    types = [result.type for result in op.results]
    return op.properties, op.attributes, op.segments, op.successors, op.parent_block, types, blocks


def _links(op: Operation) -> tuple[Any, ...]:
    """An op that was built and never inserted shows as a new use."""
    uses = [value.first_use for value in op.operands]
    return op.previous_op, op.next_op, uses, [result.first_use for result in op.results]


class Snapshot:
    def __init__(self, ops: Sequence[Operation]) -> None:
        self.ops = ops
        self._operands = [list(op.operands) for op in ops]
        self._contents = list(map(_content, ops))
        self._links = list(map(_links, ops))

    def is_intact(self) -> bool:
        ops = self.ops
        return (
            self._links == list(map(_links, ops))
            and self._operands == [op.operands for op in ops]
            and self._contents == list(map(_content, ops))
        )

    def is_intact_outside(
        self, now: Sequence[Operation], exempt: Collection[Operation], replaced: Mapping[Value, Value]
    ) -> bool:
        """Whether the ops that are not exempt only had operands replaced. Constants may come, go and move."""

        def matters(op: Operation) -> bool:
            return op not in exempt and not op.info.is_constant

        kept = [entry for entry in zip(self.ops, self._operands, self._contents) if matters(entry[0])]
        return [op for op, _, _ in kept] == list(filter(matters, now)) and all(
            _content(op) == content and op.operands == [replaced.get(value, value) for value in operands]
            for op, operands, content in kept
        )
