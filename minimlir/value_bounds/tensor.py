"""The ops that make a tensor of given sizes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from minimlir.analysis.bounds import size_bounds
from minimlir.dialects.tensor import Empty, Generate, Splat
from minimlir.ir import Index, Value
from minimlir.value_bounds.shaped import operand_size

if TYPE_CHECKING:
    pass


@size_bounds
def new_size(op: Empty | Generate | Splat, result: Value, axis: int) -> Index:
    return operand_size(op.dynamic_sizes, result.type, axis)
