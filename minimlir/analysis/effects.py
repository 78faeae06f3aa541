"""What running an op may do to memory, and whether it can go when nothing uses it."""

from __future__ import annotations

from typing import Final

from minimlir.ir.graph import Operation
from minimlir.ir.traits import ALLOCATES, READS

_UNOBSERVABLE: Final = READS | ALLOCATES


def own_effects(op: Operation) -> int:
    info = op.info
    if info.computes_effects:
        computed: int = info.op_class.effects(op)
        return computed
    return info.effects


def effects_of(op: Operation) -> int:
    """With those of the ops that it runs."""
    effects = own_effects(op)
    if op.info.has_recursive_effects:
        for region in op.regions:
            for block in region.blocks:
                for inner in block.ops:
                    effects |= effects_of(inner)
    return effects


def is_pure(op: Operation) -> bool:
    return effects_of(op) == 0


def observable_part(op: Operation) -> Operation | None:
    """An op, this one or one that it runs, which does more than read or allocate."""
    if own_effects(op) & ~_UNOBSERVABLE:
        return op
    if op.info.has_recursive_effects:
        for region in op.regions:
            for block in region.blocks:
                inner = block.last_op  # Writes tend to come last.
                while inner is not None:
                    found = observable_part(inner)
                    if found is not None:
                        return found
                    inner = inner.previous_op
    return None


def is_removable(op: Operation) -> bool:
    """Whether the op matters only through its results."""
    return not op.info.is_terminator and not op.info.is_symbol and observable_part(op) is None


def is_dead(op: Operation) -> bool:
    return not op.is_used and is_removable(op)
