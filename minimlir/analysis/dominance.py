"""Which blocks can be reached, and which lie on every path to another."""

from __future__ import annotations

from minimlir.ir.graph import Block, Operation, Region, Value

# Importing networkx takes longer than the plain algorithm does on a region smaller than this.
_LARGE_REGION = 200


def reachable(region: Region) -> list[Block]:
    """The blocks that the entry leads to, in reverse post-order."""
    if len(region.blocks) <= 1:
        return list(region.blocks)
    order: list[Block] = []
    seen = {region.entry}
    stack = [(region.entry, 0)]
    while stack:
        block, visited = stack.pop()
        if visited == len(block.successors):
            order.append(block)
            continue
        stack.append((block, visited + 1))
        following = block.successors[visited]
        if following not in seen and following.parent_region is region:
            seen.add(following)
            stack.append((following, 0))
    return order[::-1]


def immediate_dominators(order: list[Block]) -> dict[Block, Block]:
    """For each block of a reverse post-order but the first."""
    rank = {block: position for position, block in enumerate(order)}
    if len(order) >= _LARGE_REGION:
        import networkx

        edges = [(block, to) for block in order for to in block.successors if to in rank]
        found = networkx.immediate_dominators(networkx.DiGraph(edges), order[0])
        return {block: found[block] for block in order[1:]}
    above: dict[Block, set[Block]] = {order[0]: set()}
    changed = True
    while changed:
        changed = False
        for block in order[1:]:
            paths = [above[source] | {source} for source in block.predecessors if source in above]
            common = paths[0].intersection(*paths[1:])
            changed |= above.get(block) != common
            above[block] = common
    return {block: max(above[block], key=rank.__getitem__) for block in order[1:]}


class DominatorTree:
    def __init__(self, region: Region) -> None:
        order = reachable(region)
        parents = immediate_dominators(order)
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
    """It remembers each region's tree, so it holds only while no branch changes."""

    def __init__(self) -> None:
        self.trees: dict[Region, DominatorTree] = {}

    def tree(self, region: Region) -> DominatorTree:
        if region not in self.trees:
            self.trees[region] = DominatorTree(region)
        return self.trees[region]

    def dominates(self, value: Value, user: Operation) -> bool:
        """Whether `user` may have `value` as an operand, isolation apart."""
        home = value.parent_block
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
        return value.producer is None or is_graph(region) or value.producer.is_before(anchor)


def is_graph(region: Region) -> bool:
    """Whether the order of its ops does not matter."""
    return len(region.blocks) == 1 and (region.parent_op is None or region.parent_op.info.has_graph_regions)
