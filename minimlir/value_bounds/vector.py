"""The factor of scalable axes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from minimlir.analysis.bounds import size_bounds, value_bounds
from minimlir.analysis.bounds.linear import Linear
from minimlir.dialects.vector import Mask, TransferWrite, VScale
from minimlir.ir import Value

if TYPE_CHECKING:
    from minimlir.analysis.bounds.facts import Facts


@value_bounds(describe=lambda op, result, words: f"{words.name(result)} >= 1")
def vscale(op: VScale, result: Value, facts: Facts) -> Linear:
    return facts.vscale()


@size_bounds
def masked_write_size(op: Mask, result: Value, axis: int) -> Value | None:
    write = op.masked_op
    return write.base if isinstance(write, TransferWrite) else None
