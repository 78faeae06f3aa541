"""The ops that allocate a buffer of given sizes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from minimlir.analysis.bounds import size_bounds
from minimlir.dialects.memref import Alloc, Alloca
from minimlir.ir import Index, Value
from minimlir.value_bounds.shaped import operand_size

if TYPE_CHECKING:
    pass


@size_bounds
def allocated_size(op: Alloc | Alloca, result: Value, axis: int) -> Index:
    return operand_size(op.dynamic_sizes, result.type, axis)
