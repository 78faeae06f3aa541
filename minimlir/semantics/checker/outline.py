"""The structure of a function, without names, locations or the places of its constants."""

from collections.abc import Container, Hashable

from minimlir.ir import Block, Operation, Value
from minimlir.ir.typecheck import signature


def outline(root: Operation, omitted: Container[Operation] = ()) -> Hashable:
    """Two isolated ops with equal outlines compute the same, if the symbols that they use do."""
    ops = [op for op in root.walk() if not (op.info.is_constant or op in omitted)]
    blocks = [block for op in ops for region in op.regions for block in region.blocks]
    numbers: dict[Value | Block | None, Hashable] = {block: number for number, block in enumerate(blocks)}
    for values in [*[block.arguments for block in blocks], *[op.results for op in ops]]:
        numbers.update({value: number for number, value in enumerate(values, len(numbers))})

    def entry(op: Operation) -> Hashable:
        return (
            signature(op),
            None if op is root else numbers[op.parent_block],
            tuple([numbers.get(value, value.constant) for value in op.operands]),
            tuple([numbers[block] for block in op.successors]),
            tuple([len(region.blocks) for region in op.regions]),
        )

    return tuple(map(entry, ops)), tuple([tuple(block.argument_types) for block in blocks])
