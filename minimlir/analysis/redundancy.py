"""Which ops are dead, or repeat one that always runs before them."""

from __future__ import annotations

from minimlir.analysis.dominance import DominatorTree
from minimlir.analysis.effects import effects_of, is_dead, own_effects
from minimlir.ir.graph import Block, Operation, Region, Value
from minimlir.ir.traits import READS, WRITES, Commutative
from minimlir.ir.typecheck import signature

Known = dict[object, Operation]
"""The ops that dominate a place, by what they compute, oldest first."""


def needless_ops(root: Operation) -> dict[Operation, Operation | None]:
    """Each with the op that takes its place; `None` for a dead one."""
    search = _Search()
    search.visit_regions(root, {})
    return search.needless


class _Search:
    def __init__(self) -> None:
        self.needless: dict[Operation, Operation | None] = {}
        self.substitutes: dict[Value, Value] = {}

    def visit_regions(self, op: Operation, known: Known) -> None:
        inside = {} if op.info.may_be_isolated else known
        for region in op.regions:
            if region.blocks:
                self._visit_region(region, inside)

    def _visit_region(self, region: Region, known: Known) -> None:
        outside = len(known)
        children = DominatorTree(region).children if len(region.blocks) > 1 else {}
        waiting = [(region.entry, outside)]
        while waiting:
            block, dominating = waiting.pop()
            _shorten(known, dominating)
            self._visit_block(block, known)
            waiting += [(child, len(known)) for child in children.get(block, [])]
        _shorten(known, outside)

    def _visit_block(self, block: Block, known: Known) -> None:
        # Two reads agree only in one block, with no write between them.
        memory: object = block
        for op in block.ops:
            if op.regions:
                self.visit_regions(op, known)
            effects = effects_of(op)
            if effects & WRITES:
                memory = op
            elif is_dead(op):
                self.needless[op] = None
            elif _is_repeatable(op, effects):
                first = known.setdefault((self._computation(op), memory if effects else None), op)
                if first is not op:
                    self.needless[op] = first
                    self.substitutes.update(zip(op.results, first.results))

    def _computation(self, op: Operation) -> object:
        """Equal for ops that differ only in their locations and in the order of commutative operands."""
        if not op.regions:
            return _outline(op, self.substitutes, {})
        inner = op.walk()
        blocks = [block for each in inner for region in each.regions for block in region.blocks]
        defined: list[object] = [*blocks, *[value for block in blocks for value in block.arguments]]
        defined += [result for each in inner[1:] for result in each.results]
        numbers = {item: ~position for position, item in enumerate(defined)}
        return tuple([_outline(each, self.substitutes, numbers) for each in inner])


def _outline(op: Operation, substitutes: dict[Value, Value], numbers: dict[object, int]) -> object:
    operands = [numbers.get(value) or id(substitutes.get(value, value)) for value in op.operands]
    successors = [numbers.get(block) or id(block) for block in op.successors]
    if op.info.has(Commutative):
        operands.sort()
    regions = [tuple([(len(b.ops), *b.argument_types) for b in region.blocks]) for region in op.regions]
    # Text fixes the types, which are known only where a declared op uses the values.
    kind = (op.info, op.properties, len(op.results)) if op.info.is_opaque else signature(op)
    return kind, *operands, *successors, *regions


def _is_repeatable(op: Operation, effects: int) -> bool:
    """As in mlir-opt, an op whose reads are all in its regions does not count."""
    if op.info.is_terminator or not op.results or any(len(region.blocks) > 1 for region in op.regions):
        return False
    return effects == 0 or effects == own_effects(op) == READS


def _shorten(known: Known, length: int) -> None:
    while len(known) > length:
        known.popitem()
