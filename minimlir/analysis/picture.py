"""The SSA graph as an SVG picture, with each op below those whose values it uses."""

from __future__ import annotations

from html import escape
from typing import TYPE_CHECKING

import networkx

from minimlir.ir.graph import Operation, Value

Node = Operation | Value
_Graph = networkx.MultiDiGraph[Node] if TYPE_CHECKING else networkx.MultiDiGraph

_MOST_NODES = 2000
_LONGEST_LABEL = 40
_LETTER, _BOX, _ROW, _GAP = 7.3, 24, 56, 14


class SSAGraph(_Graph):  # type: ignore[misc,valid-type]
    """A notebook shows it, and any subgraph of it, as a picture."""

    def _repr_svg_(self) -> str | None:
        return to_svg(self) if len(self) <= _MOST_NODES else None


def to_svg(graph: networkx.MultiDiGraph[Node]) -> str:
    labels = {node: _label(node) for node in graph if graph.degree(node)}
    widths = {node: len(label) * _LETTER + _GAP for node, label in labels.items()}
    centres: dict[Node, tuple[float, float]] = {}

    def below_sources(node: Node) -> float:
        above = [centres[source][0] for source in graph.predecessors(node) if source in centres]
        return sum(above) / len(above) if above else 0

    for depth, row in enumerate(_rows(graph, list(labels))):
        edge = 0.0
        for node in sorted(row, key=below_sources):
            middle = max(edge + _GAP + widths[node] / 2, below_sources(node))
            centres[node], edge = (middle, _BOX + depth * _ROW), middle + widths[node] / 2
    width = max([x + widths[node] / 2 for node, (x, _) in centres.items()], default=0) + _GAP
    height = max([y for _, y in centres.values()], default=0) + _BOX
    edges = [_edge(centres[source], centres[user]) for source, user in graph.edges()]
    boxes = [_box(labels[node], at, widths[node], isinstance(node, Value)) for node, at in centres.items()]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height:.0f}" '
        f'font-family="monospace" font-size="12" text-anchor="middle">{"".join(edges + boxes)}</svg>'
    )


def _rows(graph: networkx.MultiDiGraph[Node], nodes: list[Node]) -> list[list[Node]]:
    """Ops that use each other in a circle, as in a graph region, share a row."""
    circles = networkx.condensation(networkx.DiGraph(graph.subgraph(nodes)))
    order = {node: position for position, node in enumerate(nodes)}
    return [
        sorted([node for circle in row for node in circles.nodes[circle]["members"]], key=order.__getitem__)
        for row in networkx.topological_generations(circles)
    ]


def _label(node: Node) -> str:
    if isinstance(node, Value):
        owner = node.owner.parent_op if node.owner else None
        text = f"{owner.name if owner else 'block'} #{node.index}: {node.type}"
    else:
        text = str(node.properties[0]) if node.info.is_constant else node.name
    return text if len(text) <= _LONGEST_LABEL else f"{text[: _LONGEST_LABEL - 3]}..."


def _edge(source: tuple[float, float], user: tuple[float, float]) -> str:
    (x0, y0), (x1, y1) = source, user
    y0, y1 = y0 + _BOX / 2, y1 - _BOX / 2
    curve = f"M{x0:.0f} {y0:.0f}C{x0:.0f} {y0 + _BOX:.0f} {x1:.0f} {y1 - _BOX:.0f} {x1:.0f} {y1:.0f}"
    return f'<path d="{curve}m-3 -6l3 6l3 -6" fill="none" stroke="#888"/>'


def _box(label: str, centre: tuple[float, float], width: float, is_argument: bool) -> str:
    x, y = centre
    shape = f'rx="{_BOX // 2}" fill="#dff3e4"' if is_argument else 'rx="3" fill="#e3edfd"'
    return (
        f'<rect x="{x - width / 2:.0f}" y="{y - _BOX / 2:.0f}" width="{width:.0f}" height="{_BOX}" {shape} '
        f'stroke="#888"/><text x="{x:.0f}" y="{y + 4:.0f}" fill="#111">{escape(label)}</text>'
    )
