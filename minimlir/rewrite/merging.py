"""What `region-simplify=aggressive` adds to the driver's own rewrites."""

from __future__ import annotations

from minimlir.ir.graph import Block, Operation, Region, Use, Value
from minimlir.ir.traits import AffineScope
from minimlir.ir.typecheck import signature
from minimlir.rewrite.cleanup import drop_arguments, edges_into, passed_along
from minimlir.rewrite.rewriter import Rewriter
from minimlir.rewrite.rule import DONE, Done, pattern


@pattern
def merge_blocks(op: Operation, rw: Rewriter) -> Done | None:
    """One block can stand for all that do the same and go on to the same, if it is passed what differs."""
    changes = [_merge_in(region, rw) for region in op.regions]
    return DONE if any(changes) else None


@pattern
def redundant_arguments(op: Operation, rw: Rewriter) -> Done | None:
    """A block argument that every edge passes the same value for is that value."""
    changes = [_drop_redundant(block, rw) for region in op.regions for block in region.blocks[1:]]
    return DONE if any(changes) else None


def _merge_in(region: Region, rw: Rewriter) -> bool:
    rank = {block: position for position, block in enumerate(region.blocks)}
    candidates = region.blocks[1:]
    while candidates:
        alike: dict[object, list[Block]] = {}
        for block in filter(_is_self_contained, candidates):
            alike.setdefault(_shape(block), []).append(block)
        merged = [group[0] for group in alike.values() if len(group) > 1 and _merge(group, rw)]
        # Only the blocks that lead to a merged one can have become alike.
        sources = {source for block in merged for source in block.predecessors if rank[source] > 0}
        candidates = sorted(sources, key=rank.__getitem__)
    region.blocks = [block for block in region.blocks if block.parent_region is region]
    return len(region.blocks) < len(rank)


def _defined_in(block: Block) -> list[Value]:
    return [*block.arguments, *[result for op in block.ops for result in op.results]]


def _is_self_contained(block: Block) -> bool:
    if any(region.blocks for op in block.ops for region in op.regions):
        return False
    return all(user.parent_block is block for value in _defined_in(block) for user in value.users)


def _shape(block: Block) -> object:
    """All about a block but which values from outside it uses."""
    numbers = {value: number for number, value in enumerate(_defined_in(block))}
    ops = [
        (signature(op), len(op.regions), *[numbers.get(value) for value in op.operands]) for op in block.ops
    ]
    return block.successors, tuple(block.argument_types), tuple(ops)


def _merge(group: list[Block], rw: Rewriter) -> bool:
    kept = group[0]
    # For each choice of one value for each block: the operands of the kept block that are such a choice.
    choices: dict[tuple[Value, ...], list[Use]] = {}
    for twins in zip(*[[use for op in block.ops for use in op.operand_uses] for block in group]):
        values = tuple([use.value for use in twins])
        if values[0].parent_block is not kept and len(set(values)) > 1:
            choices.setdefault(values, []).append(twins[0])
    if not all(_can_be_passed(values, uses, group) for values, uses in choices.items()):
        return False
    for values, uses in choices.items():
        argument = kept.add_argument(values[0].type)
        argument.origin = values[0].location
        for use in uses:
            use.set(argument)
            rw.changed(use.op)
    for position, block in enumerate(group if choices else []):
        for branch, edge in edges_into(block):
            added = [values[position] for values in choices]
            branch.info.op_class.forward(branch, edge, [*passed_along(branch, edge), *added])
            rw.changed(branch)
    for block in group[1:]:
        for branch in list(block.branches):
            branch.set_successors([kept if target is block else target for target in branch.successors])
            rw.changed(branch)
        rw.clear(block)
        block.parent_region = None
    return True


def _can_be_passed(values: tuple[Value, ...], uses: list[Use], group: list[Block]) -> bool:
    owner = group[0].parent_op
    # Elsewhere a block argument is no valid affine symbol.
    is_top_level = owner is not None and owner.info.has(AffineScope)
    if not is_top_level and any(use.op.info.dialect == "affine" for use in uses):
        return False
    pairs = [(value, branch) for value, block in zip(values, group) for branch in block.branches]
    return all(branch.info.forwards_operands and value.producer is not branch for value, branch in pairs)


def _drop_redundant(block: Block, rw: Rewriter) -> bool:
    edges = edges_into(block)
    if not all(branch.info.forwards_operands for branch, _ in edges):
        return False
    redundant = set()
    for argument in block.arguments:
        values = {op.operands[op.info.op_class.forwarded(op, edge)[argument.index]] for op, edge in edges}
        # A block that cannot be reached may feed itself.
        if len(values) == 1 and (value := values.pop()).parent_block is not block:
            rw.replace_uses(argument, value)
            redundant.add(argument.index)
    if redundant:
        drop_arguments({block: redundant}, rw)
    return bool(redundant)


MERGING_RULES = (merge_blocks, redundant_arguments)
