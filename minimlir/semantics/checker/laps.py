"""Seeing that a run will never end: it is back in a state that it was in, and has done nothing on the way."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Final

import numpy as np

from minimlir.analysis.effects import effects_of
from minimlir.dialects import scf
from minimlir.ir import Block, Region, Value
from minimlir.ir.traits import READS
from minimlir.semantics.interpreter.faults import Stopped
from minimlir.semantics.interpreter.values import Datum

_MAX_ELEMENTS: Final = 4096


class Endless(Stopped):
    """Unlike at the step limit, it is certain that the run goes on for ever."""


@dataclass(frozen=True)
class Lap:
    """The state of a run as it enters a block of an `scf.while`, or one that a branch leads to."""

    block: Block
    arguments: Sequence[Datum]
    values: Mapping[Value, Datum]

    @staticmethod
    def may_start_at(block: Block) -> bool:
        """The body of any other op may be entered twice in one state, as that op keeps a count of its own."""
        return isinstance(block.parent_op, scf.While) or not _is_entry(block)

    def may_pass(self, block: Block) -> bool:
        """Whether the block changes no memory, and entering it does not start the loop afresh."""
        loop = self.block.parent_op
        regions = loop.regions if isinstance(loop, scf.While) else [self.block.parent_region]
        is_start = not isinstance(loop, scf.While) and block.parent_op is loop and _is_entry(block)
        is_inside = not is_start and any(_lies_in(block, region) for region in regions)
        return is_inside and not any(effects_of(op) & ~READS for op in block.ops)

    def is_closed_by(self, block: Block, arguments: Sequence[Datum], values: Mapping[Value, Datum]) -> bool:
        if block is not self.block or not all(map(is_same_value, self.arguments, arguments)):
            return False
        return all(
            value in self.values and is_same_value(self.values[value], now) for value, now in values.items()
        )


def _is_entry(block: Block) -> bool:
    return block.parent_region is None or block.parent_region.entry is block


def _lies_in(block: Block | None, region: Region | None) -> bool:
    while block is not None and block.parent_region is not region:
        block = None if block.parent_op is None else block.parent_op.parent_block
    return block is not None


def is_same_value(old: Any, new: Any) -> bool:
    if old is new:
        return True
    if isinstance(old, np.ndarray) and isinstance(new, np.ndarray):
        return (
            old.shape == new.shape
            and old.size <= _MAX_ELEMENTS
            and all(map(is_same_value, old.flat, new.flat))
        )
    if type(old) is float and type(new) is float:
        return old == new and old.hex() == new.hex()
    return type(old) is int and type(new) is int and old == new
