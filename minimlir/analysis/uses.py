"""Which uses of a value lie inside the regions of some ops."""

from __future__ import annotations

from collections.abc import Collection

from minimlir.ir.graph import Operation, Region, Use, Value


def uses_within(ops: Collection[Operation], value: Value) -> list[tuple[Use, Region]]:
    """Each use of an outer value within some ops of one block, newest first, with their region around it."""
    found = []
    home, use = next(iter(ops)).parent_block, value.first_use
    while use is not None:
        block = use.op.parent_block
        while block is not None and block is not home:
            region, owner = block.parent_region, block.parent_op
            block = None if owner is None else owner.parent_block
            if block is home and region is not None and owner in ops:
                found.append((use, region))
        use = use.next
    return found


def uses_inside(op: Operation, value: Value) -> list[tuple[Use, Region]]:
    """`uses_within` for one op. It searches the shorter of two lists: the uses, and the ops inside."""
    limit = 32
    while not _has_fewer_uses(value, limit):
        found: list[tuple[Use, Region]] = []
        left = limit
        for region in op.regions:
            left = _search(region, region, value, found, left)
        if left > 0:
            return found[::-1]
        limit *= 4
    return uses_within((op,), value)


def _has_fewer_uses(value: Value, limit: int) -> bool:
    use = value.first_use
    while use is not None and limit > 0:
        use = use.next
        limit -= 1
    return limit > 0


def _search(region: Region, outer: Region, value: Value, found: list[tuple[Use, Region]], left: int) -> int:
    """Looks at `left` ops at most, each after its contents, and returns how many more it could have."""
    for block in region.blocks:
        op = block.first_op
        while op is not None and left > 0:
            for inner in op.regions:
                left = _search(inner, outer, value, found, left)
            for use in op.operand_uses:
                if use.value is value:
                    found.append((use, outer))
            left -= 1
            op = op.next_op
    return left
