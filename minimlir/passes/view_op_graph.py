"""Drawing the SSA graph in Graphviz's DOT language."""

from __future__ import annotations

import sys
from collections.abc import Iterator

from minimlir.analysis.graphs import to_networkx
from minimlir.ir.graph import Operation
from minimlir.ir.limits import deep_recursion
from minimlir.passes.base import Setting
from minimlir.rewrite.report import Report
from minimlir.rewrite.tracing.listing import Listing


class _Drawing:
    """An op with regions shares a frame with its blocks. Solid edges are values, dashed ones jumps."""

    def __init__(self, root: Operation, longest_label: int) -> None:
        self.root = root
        self.longest_label = longest_label
        self.graph = to_networkx(root)
        self.ids = {node: f"n{number}" for number, node in enumerate(self.graph)}
        self.listing = Listing(root)

    def lines(self) -> Iterator[str]:
        yield 'digraph G {\n  node [shape = box, fontname = "monospace"];'
        nodes: list[str] = []
        self._draw(self.root, "  ", nodes)
        yield from nodes
        for source, user, edge in self.graph.edges(data=True):
            label = self._label(self.listing.name(edge["value"]))
            yield f"  {self.ids[source]} -> {self.ids[user]} [{label}];"
        for op in self.root.walk():
            for block in op.successors:
                yield f"  {self.ids[op]} -> {self.ids[block.ops[0]]} [style = dashed];"
        yield "}"

    def _draw(self, op: Operation, indent: str, lines: list[str]) -> None:
        node = f"{self.ids[op]} [{self._label(self.listing.line(op))}];"
        blocks = [block for region in op.regions for block in region.blocks]
        if not blocks:
            lines.append(f"{indent}{node}")
            return
        lines += [f"{indent}subgraph cluster_{self.ids[op]} {{", f"{indent}  {node}"]
        for position, block in enumerate(blocks):
            lines.append(f"{indent}  subgraph cluster_{self.ids[op]}_{position} {{")
            for argument in block.arguments:
                label = self._label(f"{self.listing.name(argument)}: {argument.type}")
                lines.append(f"{indent}    {self.ids[argument]} [{label}, shape = ellipse];")
            for inner in block.ops:
                self._draw(inner, f"{indent}    ", lines)
            lines.append(f"{indent}  }}")
        lines.append(f"{indent}}}")

    def _label(self, text: str) -> str:
        if len(text) > self.longest_label:
            text = f"{text[: self.longest_label]}..."
        # Graphviz reads `&lt;` in a label as `<`.
        escaped = text.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
        return f'label = "{escaped}"'


def to_dot(root: Operation, max_label_len: int = 80) -> str:
    with deep_recursion:
        return "\n".join(_Drawing(root, max_label_len).lines())


def run(root: Operation, setting: Setting, **options: int) -> Report:
    print(to_dot(root, **options), file=sys.stderr)
    return Report()
