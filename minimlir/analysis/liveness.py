"""Which ops and values of a region something observable depends on."""

from __future__ import annotations

from minimlir.analysis.effects import is_removable
from minimlir.ir.graph import Block, Operation, Region, Value


def liveness(region: Region) -> tuple[set[Operation], set[Value]]:
    search = _Search()
    for block in region.blocks:
        for op in block.ops:
            if not is_removable(op):
                search.keep(op)
    live_values: set[Value] = set()
    while search.wanted:
        value = search.wanted.pop()
        home = value.parent_block
        if value in live_values or home is None or home.parent_region is not region:
            continue
        live_values.add(value)
        if value.producer is None:
            search.keep_argument(home, value.index)
        elif value.producer not in search.live_ops:
            search.keep(value.producer)
    return search.live_ops, live_values


class _Search:
    def __init__(self) -> None:
        self.live_ops: set[Operation] = set()
        self.wanted: list[Value] = []
        # The branches into each block, with the position of the first operand that they pass to it.
        self.incoming: dict[Block, list[tuple[Operation, int]]] = {}
        self.opaquely_entered: set[Block] = set()

    def keep(self, op: Operation) -> None:
        self.live_ops.add(op)
        if op.successors:
            self._keep_branch(op)
        else:
            self.wanted += op.operands
        for region in op.regions:
            for inner in region.walk():
                self.wanted += inner.operands

    def _keep_branch(self, op: Operation) -> None:
        passed: set[int] = set()
        for edge, target in enumerate(op.successors):
            if op.info.forwards_operands:
                if not target.arguments:
                    continue
                positions = op.info.op_class.forwarded(op, edge)
                if positions:
                    passed.update(positions)
                    self.incoming.setdefault(target, []).append((op, positions[0]))
            else:
                self.opaquely_entered.add(target)
                if op.operands:  # It may pass them on.
                    self.wanted += target.arguments
        self.wanted += [value for at, value in enumerate(op.operands) if at not in passed]

    def keep_argument(self, block: Block, index: int) -> None:
        for branch, first in self.incoming.get(block, []):
            self.wanted.append(branch.operands[first + index])
        if index and block in self.opaquely_entered:  # An unknown branch may fill them by their places.
            self.wanted.append(block.arguments[index - 1])
