"""The IR as a networkx graph."""

from __future__ import annotations

from typing import TYPE_CHECKING

from minimlir.ir.graph import Operation, Value

if TYPE_CHECKING:
    import networkx


def to_networkx(root: Operation) -> networkx.MultiDiGraph[Operation | Value]:
    """The SSA graph: an edge leads from where a value is defined to each op that uses it.

    The nodes are the ops and the block arguments, with `name` (`argument` for the latter) and `parent`,
    the op around them. An edge has the operand's position as its key, and the `value`. A notebook draws it.
    """
    from minimlir.analysis.picture import SSAGraph

    graph: networkx.MultiDiGraph[Operation | Value] = SSAGraph()
    ops = root.walk()
    for op in ops:
        graph.add_node(op, name=op.name, parent=op.parent_op)
        arguments = [value for region in op.regions for block in region.blocks for value in block.arguments]
        graph.add_nodes_from(arguments, name="argument", parent=op)
    for op in ops:
        for position, value in enumerate(op.operands):
            source = value.producer or value
            if source in graph:
                graph.add_edge(source, op, position, value=value)
    return graph
