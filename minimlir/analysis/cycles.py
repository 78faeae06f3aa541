"""Values that are computed from themselves, which a graph region allows."""

from __future__ import annotations

from minimlir.ir.graph import Block, Operation


def fed_by_cycles(block: Block) -> set[Operation]:
    """The ops of `block` that lie on a cycle or take a value from one, and those inside them.

    Nothing looks through an unknown op, so a cycle that has one, as a circuit's register is, does not count.
    """
    known = [op for op in block.ops if op.info.is_registered and not op.info.is_isolated]
    waiting = dict.fromkeys(known, 0)
    users: dict[Operation, list[Operation]] = {op: [] for op in known}
    for op in known:
        for inner in op.walk() if op.regions else [op]:
            for value in inner.operands:
                if value.producer in users:
                    users[value.producer].append(op)
                    waiting[op] += 1
    ready = [op for op in known if not waiting[op]]
    while ready:
        for user in users[ready.pop()]:
            waiting[user] -= 1
            if not waiting[user]:
                ready.append(user)
    return {inner for op in known if waiting[op] for inner in op.walk()}
