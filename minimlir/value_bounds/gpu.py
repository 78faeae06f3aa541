"""An id lies below its size, which a launch, a function's attribute or an `upper_bound` may limit."""

from __future__ import annotations

from typing import TYPE_CHECKING

from minimlir.analysis.bounds import branch_bounds, size_bounds, value_bounds
from minimlir.analysis.bounds.linear import Clause, Linear, equal
from minimlir.dialects.gpu import Alloc, Coordinate, Launch
from minimlir.dialects.gpu.ids import MAX_SIZE, MAX_SUBGROUP_SIZE
from minimlir.dialects.gpu.launches import known_size
from minimlir.ir import Index, Region, Value
from minimlir.value_bounds.shaped import operand_size

if TYPE_CHECKING:
    from minimlir.analysis.bounds.facts import Facts
    from minimlir.analysis.bounds.wording import Phrases


def _size(op: Coordinate, level: str, facts: Facts) -> Linear:
    known = known_size(op, level, op.axis)
    if known is not None:
        return facts.of(known)
    key = "gpu", level, op.axis, op.parent_region
    if key not in facts.shared:
        most = MAX_SUBGROUP_SIZE if level == "subgroup" else MAX_SIZE
        facts.shared[key] = facts.bounded(1, min(most, facts.limits()[1]))
    return facts.shared[key]


def _coordinate_text(op: Coordinate, result: Value, words: Phrases) -> str:
    known = known_size(op, op.level, op.axis)
    if known is not None and op.is_size:
        return f"{words.name(result)} == {words.name(known)}"
    limits = [words.name(limit) for limit in (known, op.upper_bound) if limit is not None]
    least, relation = (1, "<=") if op.is_size else (0, "<")
    return " and ".join([f"{words.name(result)} >= {least}", *[f"{relation} {limit}" for limit in limits]])


@value_bounds(describe=_coordinate_text)
def coordinate(op: Coordinate, result: Value, facts: Facts) -> Linear | None:
    most = facts.limits()[1]
    if op.upper_bound is not None and 0 < op.upper_bound <= most:
        most = op.upper_bound
    elif op.level == "global":  # The product of two sizes may not fit an index.
        most = facts.product_span(_size(op, "grid", facts), _size(op, "block", facts))[1]
        if not 0 < most <= facts.limits()[1]:
            return None
    if op.level == "global":
        return facts.bounded(0, most - 1)
    size = _size(op, op.level, facts)
    most = max(1, min(most, facts.span(size)[1]))
    if op.is_size and not size.terms:
        return size
    form = facts.bounded(1, most) if op.is_size else facts.bounded(0, most - 1)
    facts.assume(*(equal(form, size) if op.is_size else [form < size]))
    return form


def _axes(op: Launch) -> list[tuple[Value, Value, Value]]:
    """The id, the size as the body sees it, and the size as given, along each axis that the body uses."""
    axes = [
        axis
        for level in ("grid", "block")
        for axis in zip(op.ids(level), op.inner_sizes(level), op.sizes(level))
    ]
    return [(id, inner, size) for id, inner, size in axes if id.is_used or inner.is_used]


def _launch_text(op: Launch, region: Region, words: Phrases) -> str:
    return ", ".join(
        [
            f"0 <= {words.name(id)} < {words.name(inner)} == {words.name(size)}"
            for id, inner, size in _axes(op)
        ]
    )


@branch_bounds(describe=_launch_text)
def launched(op: Launch, region: Region, facts: Facts) -> list[Clause]:
    clauses: list[Clause] = []
    for id, inner, size in _axes(op):
        given = facts.of(size)
        if inner.is_used:
            clauses.append([equal(facts.of(inner), given)])
        clauses.append([(facts.of(id) >= 0, facts.of(id) < given)] if id.is_used else [(given >= 1,)])
    return clauses


@size_bounds
def allocated_size(op: Alloc, result: Value, axis: int) -> Index:
    return operand_size(op.dynamic_sizes, op.memref.type, axis)
