"""`affine.if`."""

from minimlir.dialects.affine import Apply, If
from minimlir.ir import Value
from minimlir.rewrite import Rewriter, fold, pattern

from .inputs import Applied, canonical, composed


@fold
def compose_affine_if(op: If) -> If | None:
    """The map of an `affine.apply` that produces an operand is composed into the integer set."""
    applied: Applied = op.condition.as_map, op.operands
    if any(isinstance(value.producer, Apply) for value in op.operands):
        applied = composed(*applied)
    map, inputs = canonical(*applied)
    if (map is op.condition.as_map and inputs == op.inputs) or not map.is_semi_affine:
        return None
    op.condition, op.inputs = op.condition.with_map(map), inputs
    return op


@pattern
def affine_if_empty_else(op: If, rw: Rewriter) -> If | None:
    """An `else` region that holds only its terminator and yields nothing can be left out."""
    if op.results or not op.else_region.blocks:
        return None
    block = op.else_region.entry
    if block.first_op is not block.last_op:
        return None
    rw.erase_block(block)
    return op


@pattern
def affine_if_trivial(op: If, rw: Rewriter) -> list[Value] | None:
    """The condition `0 == 0` always holds and `1 == 0` never does, so one region is inlined."""
    number = op.condition.as_map.single_constant
    if number not in (0, 1) or not op.condition.equalities[0]:
        return None
    return take_branch(op, rw, number == 0)


def take_branch(op: If, rw: Rewriter, holds: bool) -> list[Value]:
    branch = op.then_region if holds else op.else_region
    return rw.inline_region(branch) if branch.blocks else []
