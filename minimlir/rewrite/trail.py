"""Naming the rules that keep a run from ending."""

from __future__ import annotations

from itertools import pairwise

from minimlir.ir.graph import Operation
from minimlir.rewrite.report import Report


class Trail:
    """The last rewrites of a run that is using up its budget."""

    def __init__(self, root: Operation) -> None:
        self.root = root
        self.ops_at_start = len(root.walk())
        self.names: list[str] = []

    def conclude(self, report: Report) -> None:
        import networkx

        # A cycle may add a few ops on its way round; growth adds some each time.
        added = len(self.root.walk()) - self.ops_at_start
        report.stop = "growth" if added > len(self.names) // 20 else "cycle"
        successions = networkx.DiGraph(pairwise(self.names[len(self.names) // 2 :]))
        involved = max(networkx.strongly_connected_components(successions), key=len)
        report.cycle = [
            name for name in dict.fromkeys(self.names[len(self.names) // 2 :]) if name in involved
        ]
        first = min(report.cycle, key=list(report.fired).index)
        start = report.cycle.index(first)
        report.cycle = report.cycle[start:] + report.cycle[:start]
