import random

import networkx
import pytest

import minimlir
from minimlir.analysis.dominance import DominatorTree, immediate_dominators


@pytest.mark.parametrize("seed", range(60))
def test_dominators_agree_with_networkx(seed):
    rng = random.Random(seed)
    count = rng.randrange(2, 25)
    jumps = [
        ", ".join(f"^b{rng.randrange(1, count)}" for _ in range(rng.randint(1, 3))) for _ in range(count)
    ]
    body = "\n".join(
        f'^b{number}: "toy.jump"()[{targets}] : () -> ()' for number, targets in enumerate(jumps)
    )
    region = minimlir.parse(f'"toy.op"() ({{{body}}}) : () -> ()').walk()[1].regions[0]
    graph = networkx.DiGraph((block, target) for block in region.blocks for target in block.successors)
    wanted = networkx.immediate_dominators(graph, region.entry)
    wanted.pop(region.entry, None)
    assert immediate_dominators(region.entry) == wanted

    tree = DominatorTree(region)
    for block in wanted:
        above = [block]
        while above[-1] in wanted:
            above.append(wanted[above[-1]])
        assert {other for other in region.blocks if tree.dominates(other, block)} == set(above)
