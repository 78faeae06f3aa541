"""The position in a loop of a structured op."""

from __future__ import annotations

from typing import TYPE_CHECKING

from minimlir.analysis.bounds import value_bounds
from minimlir.analysis.bounds.linear import Linear
from minimlir.dialects.linalg import LoopIndex
from minimlir.ir import Value

if TYPE_CHECKING:
    from minimlir.analysis.bounds.facts import Facts


@value_bounds(describe=lambda op, result, words: f"{words.name(result)} >= 0")
def position(op: LoopIndex, result: Value, facts: Facts) -> Linear:
    return facts.natural()
