"""The sizes of the tensors that a parallel loop shares."""

from minimlir.dialects.shaped import DestinationStyle
from minimlir.dialects.tensor import Dim
from minimlir.ir import Op
from minimlir.rewrite import Rewriter, pattern


@pattern
def resolve_dim_of_shared_tensor(op: Dim, rw: Rewriter) -> Op | None:
    """The iterations of an `scf.forall` only write slices, so a shared tensor keeps its first shape."""
    block = op.source.parent_block
    loop = None if block is None or op.source.producer is not None else block.parent_op
    if block is None or not isinstance(loop, DestinationStyle) or loop.name != "scf.forall":
        return None
    op.source = loop.inits[op.source.index - len(block.arguments)]
    return op
