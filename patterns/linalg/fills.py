"""Moving the elements of a filled tensor gives a filled tensor."""

from minimlir.dialects.linalg import Copy, Fill, Pack, Transpose, scalar_type
from minimlir.ir import Op, same_index
from minimlir.rewrite import Rewriter, pattern


@pattern
def moved_fill(op: Copy | Transpose, rw: Rewriter) -> Op | None:
    """All elements are one value wherever they go, if they are not converted on the way."""
    source, dest = op.operands
    fill = source.producer
    if not isinstance(fill, Fill) or fill.value.type is not scalar_type(dest):
        return None
    return Fill.of(fill.value, dest)


@pattern
def copy_over_fill(op: Copy, rw: Rewriter) -> Op | None:
    """The copy replaces every element that was filled."""
    source, dest = op.operands
    fill = dest.producer
    return Copy([source], [fill.dest], op.cast).with_body() if isinstance(fill, Fill) else None


@pattern
def pack_of_fill(op: Pack, rw: Rewriter) -> Op | None:
    """All elements are one value, if the padding is that too."""
    fill, padding = op.source.producer, op.padding_value
    if not isinstance(fill, Fill) or not op.dest.has_one_use or fill.value.type is not op.dest.type.element:
        return None
    return Fill.of(fill.value, op.dest) if padding is None or same_index(padding, fill.value) else None
