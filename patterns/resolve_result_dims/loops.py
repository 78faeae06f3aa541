"""The sizes of the tensors that a parallel loop shares."""

from minimlir.dialects.shaped import DestinationStyle
from minimlir.dialects.tensor import Dim
from minimlir.ir import Index, Op
from minimlir.rewrite import EXTRAS, Rewriter, pattern

from ..tensor.dims import size_before_loop


@pattern
def resolve_dim_of_shared_tensor(op: Dim, rw: Rewriter) -> Op | None:
    """The iterations of an `scf.forall` only insert slices, so a shared output has the sizes of its initial
    value.
    """
    block = op.source.parent_block
    loop = None if block is None or op.source.producer is not None else block.parent_op
    if block is None or not isinstance(loop, DestinationStyle) or loop.name != "scf.forall":
        return None
    op.source = loop.inits[op.source.index - len(block.arguments)]
    return op


@pattern(labels=[EXTRAS], benefit=0)
def resolve_dim_of_loop_result(op: Dim, rw: Rewriter) -> Op | Index | None:
    """A tensor that a loop carries keeps its first size, if no iteration changes that size."""
    return size_before_loop(op, rw)
