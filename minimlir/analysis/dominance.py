"""Which blocks can be reached, and which lie on every path to another."""

from __future__ import annotations

from itertools import pairwise

from minimlir.ir.graph import Block, Operation, Region, Value


def reachable(region: Region) -> list[Block]:
    """The blocks that the entry leads to, in reverse post-order."""
    if len(region.blocks) <= 1:
        return list(region.blocks)
    order: list[Block] = []
    seen = {region.entry}
    # The path from the entry, and for each block on it the number of successors that have been visited.
    path, visited = [region.entry], [0]
    while path:
        successors, position = path[-1].successors, visited[-1]
        if position == len(successors):
            order.append(path.pop())
            visited.pop()
            continue
        visited[-1] = position + 1
        following = successors[position]
        if following not in seen and following.parent_region is region:
            seen.add(following)
            path.append(following)
            visited.append(0)
    return order[::-1]


def immediate_dominators(entry: Block) -> dict[Block, Block]:
    """For each other block that `entry` leads to, by the semi-NCA algorithm.

    The one in networkx takes quadratic time on a row of blocks that all jump to one place.
    """
    blocks, parents = _depth_first(entry)
    numbers = {block: number for number, block in enumerate(blocks)}
    semi = list(range(len(blocks)))
    # A forest of the blocks done so far, and the least `semi` on the path that each link stands for.
    links, least = list(parents), list(semi)
    for number in range(len(blocks) - 1, 0, -1):
        for source in blocks[number].predecessors:
            if source in numbers:
                semi[number] = min(semi[number], _least_above(numbers[source], number, links, least))
        least[number] = semi[number]
    dominators = list(parents)
    for number in range(1, len(blocks)):
        while dominators[number] > semi[number]:
            dominators[number] = dominators[dominators[number]]
    return {blocks[number]: blocks[dominators[number]] for number in range(1, len(blocks))}


def _depth_first(entry: Block) -> tuple[list[Block], list[int]]:
    """The blocks in preorder, and the position of the one that each was found from."""
    parents: dict[Block, int] = {}
    stack = [(entry, 0)]
    while stack:
        block, parent = stack.pop()
        if block not in parents and block.parent_region is entry.parent_region:
            stack += [(following, len(parents)) for following in block.successors]
            parents[block] = parent
    return list(parents), list(parents.values())


def _least_above(start: int, current: int, links: list[int], least: list[int]) -> int:
    """Shortens the path that it climbs."""
    path = [start]
    while links[path[-1]] > current:
        path.append(links[path[-1]])
    for above, below in pairwise(reversed(path)):
        links[below], least[below] = links[above], min(least[below], least[above])
    return least[start]


class DominatorTree:
    def __init__(self, region: Region) -> None:
        order = reachable(region)
        parents = immediate_dominators(region.entry)
        self.children: dict[Block, list[Block]] = {block: [] for block in order}
        sizes = dict.fromkeys(order, 1)
        for block in order[:0:-1]:
            sizes[parents[block]] += sizes[block]
        # A block's number in a walk of the tree, and the number after its last descendant.
        self.spans = {order[0]: (0, len(order))}
        free = {order[0]: 1}
        for block in order[1:]:
            parent = parents[block]
            self.children[parent].append(block)
            self.spans[block] = (free[parent], free[parent] + sizes[block])
            free[block], free[parent] = free[parent] + 1, free[parent] + sizes[block]

    def is_reachable(self, block: Block) -> bool:
        return block in self.spans

    def dominates(self, first: Block, second: Block) -> bool:
        """Every block dominates one that cannot be reached."""
        if second not in self.spans:
            return True
        start, end = self.spans.get(first, (0, 0))
        return start <= self.spans[second][0] < end


class Dominance:
    """Whether one thing always runs before another, as MLIR's `DominanceInfo` tells.

    It remembers each region's tree, so it holds only while no branch changes.
    """

    def __init__(self) -> None:
        self.trees: dict[Region, DominatorTree] = {}

    def tree(self, region: Region) -> DominatorTree:
        if region not in self.trees:
            self.trees[region] = DominatorTree(region)
        return self.trees[region]

    def dominates(self, value: Value, user: Operation) -> bool:
        """Whether `user` may have `value` as an operand, isolation apart."""
        return self._precedes(value.parent_block, value.producer, user)

    def properly_dominates(self, first: Operation, second: Operation) -> bool:
        """Whether `first` is another op, which has started on every path that leads to `second`."""
        return first is not second and (
            first.contains(second) or self._precedes(first.parent_block, first, second)
        )

    def block_dominates(self, first: Block, second: Block) -> bool:
        """Whether every path to `second`, which may lie in a nested region, enters `first`."""
        inner: Block | None = second
        while inner is not None and inner.parent_region is not first.parent_region:
            owner = inner.parent_op
            inner = None if owner is None else owner.parent_block
        if inner is None or first.parent_region is None:
            return first is second
        return self.tree(first.parent_region).dominates(first, inner)

    def _precedes(self, home: Block | None, op: Operation | None, user: Operation) -> bool:
        if home is None or home.parent_region is None:
            return False
        region = home.parent_region
        anchor: Operation | None = user
        while anchor is not None and anchor.parent_region is not region:
            anchor = anchor.parent_op
        if anchor is None or anchor.parent_block is None:
            return False
        if anchor.parent_block is not home:
            return self.tree(region).dominates(home, anchor.parent_block)
        return op is None or is_graph(region) or op.is_before(anchor)


def is_graph(region: Region) -> bool:
    """Whether the order of its ops does not matter."""
    return len(region.blocks) == 1 and (region.parent_op is None or region.parent_op.info.has_graph_regions)
