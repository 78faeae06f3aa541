"""Constant sizes move into the type of a new tensor."""

from minimlir.dialects.tensor import Empty, Generate
from minimlir.ir import Value, dynamic_parts, static_parts
from minimlir.rewrite import Rewriter, pattern

from ..shaped.sizes import cast_to
from ..shaped.slices import with_constants


@pattern
def tensor_constant_sizes(op: Empty | Generate, rw: Rewriter) -> Value | None:
    """A dynamic size that is a constant, and not negative, becomes a static size.

    A cast restores the old type.
    """
    if not any(value.constant is not None for value in op.operands):
        return None
    sizes, old = with_constants(op.sizes, 0), op.result.type
    dynamic, new = dynamic_parts(sizes), old.with_shape(static_parts(sizes))
    if new is old:
        return None
    sharper = (
        Generate(dynamic, op.body.take(), to=new) if isinstance(op, Generate) else Empty(dynamic, to=new)
    )
    rw.insert(sharper)
    return cast_to(rw, sharper.result, old)
