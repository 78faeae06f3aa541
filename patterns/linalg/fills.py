"""Moving the elements of a filled tensor gives a filled tensor."""

from minimlir.dialects.linalg import Broadcast, Copy, Fill, Pack, Transpose, scalar_type
from minimlir.ir import DenseAttr, Op, TensorType, same_index
from minimlir.rewrite import EXTRAS, Rewriter, pattern


@pattern
def moved_fill(op: Copy | Transpose, rw: Rewriter) -> Op | None:
    """A copy or a transpose of a filled tensor fills its destination, if it does not convert the elements."""
    source, dest = op.operands
    match source.producer:
        case Fill(value=value) if value.type is scalar_type(dest):
            return Fill.of(value, dest)
    return None


@pattern
def copy_over_fill(op: Copy, rw: Rewriter) -> Op | None:
    """A copy overwrites every element of its destination, so a fill of that destination is needless."""
    source, dest = op.operands
    fill = dest.producer
    return Copy([source], [fill.dest], op.cast).with_body() if isinstance(fill, Fill) else None


@pattern
def pack_of_fill(op: Pack, rw: Rewriter) -> Op | None:
    """A pack of a filled tensor fills its destination, if any padding has the same value."""
    fill, padding = op.source.producer, op.padding_value
    if not isinstance(fill, Fill) or not op.dest.has_one_use or fill.value.type is not op.dest.type.element:
        return None
    return Fill.of(fill.value, op.dest) if padding is None or same_index(padding, fill.value) else None


@pattern(labels=[EXTRAS], benefit=2)
def rearranged_constant_splat(op: Broadcast | Transpose, rw: Rewriter) -> DenseAttr | None:
    """A broadcast or a transpose of a splat constant is a splat constant of the new shape."""
    source, dest = op.operands
    splat, type = source.constant, dest.type
    if not isinstance(splat, DenseAttr) or not splat.is_splat or not isinstance(type, TensorType):
        return None
    return DenseAttr(type, splat.data) if type.is_static and type.element is splat.type.element else None


@pattern(labels=[EXTRAS], benefit=0)
def rearranged_splat_to_fill(op: Broadcast | Transpose, rw: Rewriter) -> Op | None:
    """A broadcast or a transpose of a tensor whose elements are all one value fills its destination."""
    from ..tensor.slice_sources import splat_element

    source, dest = op.operands
    if not isinstance(source.type, TensorType) or source.type.element is not scalar_type(dest):
        return None
    element = source.producer.value if isinstance(source.producer, Fill) else splat_element(rw, source)
    return None if element is None else Fill.of(element, dest)
