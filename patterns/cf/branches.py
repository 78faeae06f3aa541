"""Jumps and two-way branches."""

from minimlir.dialects import arith
from minimlir.dialects.cf import Br, CondBr, Switch
from minimlir.ir import FALSE, TRUE, Block, Operation, Value, constant_int
from minimlir.rewrite import DONE, EXTRAS, Outcome, Rewriter, pattern

from .edges import only_branch_into, skip_empty_blocks


@pattern
def merge_sole_successor(op: Br, rw: Rewriter) -> Outcome:
    """A block whose only predecessor jumps to it unconditionally is merged into that predecessor."""
    block, dest, values = op.parent_block, op.dest, op.values
    if dest is block or only_branch_into(dest) is None:
        return None
    # In a loop that nothing enters, a block can be passed its own arguments.
    if any(value.owner is dest for value in values):
        return None
    rw.erase(op)
    rw.inline(dest, values, into=block)
    return DONE


@pattern
def br_past_empty_block(op: Br, rw: Rewriter) -> Br | None:
    """A branch to a block that holds only a `cf.br` can go straight to the destination of that `cf.br`."""
    edges = skip_empty_blocks(op, rw)
    return None if edges is None else Br(*edges[0])


@pattern
def cond_br_of_constant(op: CondBr, rw: Rewriter) -> Br | None:
    """A constant condition always picks the same edge."""
    condition = constant_int(op.condition)
    return None if condition is None else Br(*op.edges[0 if condition else 1])


@pattern
def cond_br_past_empty_block(op: CondBr, rw: Rewriter) -> CondBr | None:
    """A branch to a block that holds only a `cf.br` can go straight to the destination of that `cf.br`."""
    edges = skip_empty_blocks(op, rw)
    if edges is None:
        return None
    if_true, if_false = edges
    return CondBr(op.condition, *if_true, *if_false, op.weights)


@pattern
def cond_br_to_one_block(op: CondBr, rw: Rewriter) -> Br | None:
    """If both successors are the same block, the branch is unconditional, and a select picks each argument
    that differs.
    """
    dest = op.true_dest
    if dest is not op.false_dest:
        return None
    # Selects pay only where the two blocks can then be merged.
    if op.true_values != op.false_values and len(dest.branches) > 1:
        return None
    values = [
        first if first is second else rw.insert(arith.Select(op.condition, first, second)).result
        for first, second in zip(op.true_values, op.false_values)
    ]
    return Br(dest, values)


@pattern
def cond_br_after_same_condition(op: CondBr, rw: Rewriter) -> Br | None:
    """If the only predecessor of this block branched on the same condition, its value is known here."""
    match only_branch_into(op.parent_block):
        case CondBr(condition=condition, true_dest=dest) if condition is op.condition:
            return Br(*op.edges[0 if dest is op.parent_block else 1])
    return None


@pattern
def condition_in_successors(op: CondBr, rw: Rewriter) -> Outcome:
    """In a successor that has no other predecessor, the condition is known to be true, or to be false."""
    condition = op.condition
    if condition.has_one_use or condition.constant is not None:
        return None
    outcome = None
    for block, truth in zip(op.successors, (TRUE, FALSE)):
        if only_branch_into(block) is None or condition.parent_block is block:
            continue
        uses = [use for user in block.ops for use in user.operand_uses if use.value is condition]
        if uses:
            known, outcome = rw.constant(truth), DONE
            for use in reversed(uses):
                use.set(known)
                rw.changed(use.op)
    return outcome


@pattern
def cond_br_to_unreachable(op: CondBr, rw: Rewriter) -> Br | None:
    """A successor that starts with `ub.unreachable` is never taken, so the branch goes to the other one."""
    for position, block in enumerate(op.successors):
        if block.first_op is not None and block.first_op.name == "ub.unreachable":
            return Br(*op.edges[1 - position])
    return None


@pattern(labels=[EXTRAS], benefit=0)
def forward_uniform_block_argument(op: Br | CondBr | Switch, rw: Rewriter) -> Outcome:
    """A block argument that every edge passes the same value, or the argument itself, is that value."""
    outcome = None
    edges: dict[Operation, dict[Block, list[int]]] = {}
    for block in dict.fromkeys(op.successors):
        # One of the branches into a block is enough to ask.
        if not block.arguments or next(iter(block.branches)) is not op:
            continue
        for argument in block.arguments:
            value = _sole_incoming(argument, block, edges) if argument.is_used else None
            if value is not None and value.parent_block is not block:
                rw.replace_uses(argument, value)
                outcome = DONE
    return outcome


def _sole_incoming(
    argument: Value, block: Block, edges: dict[Operation, dict[Block, list[int]]]
) -> Value | None:
    """`edges` learns which edges of each branch lead to which block."""
    sole = None
    for branch in block.branches:
        if not isinstance(branch, (Br, CondBr, Switch)):
            return None
        if branch not in edges:
            edges[branch] = {}
            for edge, dest in enumerate(branch.successors):
                edges[branch].setdefault(dest, []).append(edge)
        for edge in edges[branch][block]:
            value = branch.operands[branch.forwarded(edge)[argument.index]]
            if value is not argument:
                if sole is not None and value is not sole:
                    return None
                sole = value
    return sole
