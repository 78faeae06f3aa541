"""Casts of tensors and memrefs."""

from minimlir.dialects.shaped import Cast
from minimlir.ir import Value
from minimlir.rewrite import fold


@fold
def shaped_cast_to_same_type(op: Cast) -> Value | None:
    """A cast to the type that a tensor or memref has changes nothing."""
    return op.source if op.source.type is op.result.type else None
