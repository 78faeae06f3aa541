"""Reshapes of tensors whose elements or sizes are known."""

from minimlir.dialects.shaped import collapsed_shape, may_hold_one_element
from minimlir.dialects.tensor import CollapseShape, Dim, ExpandShape, FromElements, Reshape, Splat
from minimlir.ir import Index, Op, TensorType, Type, Value, compatible_shapes, constant_int
from minimlir.rewrite import Rewriter, fold, pattern

from ..shaped.sizes import before_forgetting, cast_to


def _static_count(type: Type) -> int | None:
    return type.element_count if isinstance(type, TensorType) and type.is_static else None


@fold
def tensor_reshape_of_reshape(op: Reshape) -> Op | None:
    """Two reshapes in a row are one reshape to the last shape."""
    inner = op.source.producer
    if not isinstance(inner, Reshape):
        return None
    before, after = _static_count(inner.source.type), _static_count(op.result.type)
    if None not in (before, after) and before != after:
        return None
    op.source = inner.source
    return op


def _is_size_of(size: Value, tensor: Value, axis: int) -> bool:
    dim = size.producer
    if isinstance(dim, Dim):
        return dim.source is tensor and constant_int(dim.index) == axis
    number = constant_int(size)
    return number is not None and number == tensor.type.shape[axis]


@fold
def tensor_reshape_to_same_shape(op: Reshape) -> Value | None:
    """A reshape to the type of its source changes nothing if the rank is at most 1, or if the shape operand
    lists the source's own sizes.
    """
    source, sizes = op.source, op.shape.producer
    if source.type is not op.result.type or not isinstance(source.type, TensorType):
        return None
    if source.type.rank <= 1:
        return source
    if not isinstance(sizes, FromElements):
        return None
    return (
        source if all(_is_size_of(size, source, axis) for axis, size in enumerate(sizes.elements)) else None
    )


@pattern
def expand_of_tensor_cast(op: ExpandShape, rw: Rewriter) -> Value | None:
    """If a cast made the source of an `expand_shape` dynamic, the constants in the output shape become static
    sizes.
    """
    hidden = before_forgetting(op.source)
    if hidden is None:
        return None
    type, sizes = op.result.type, op.output_shape
    shape = list(type.shape)
    for group, whole in zip(op.groups, hidden.type.shape):
        for axis in group if whole is not None else ():
            number = constant_int(sizes[axis])
            if shape[axis] is None and number is not None and number >= 0:
                shape[axis] = number
    merged = collapsed_shape(shape, op.groups)
    if tuple(shape) == type.shape or not compatible_shapes(merged, op.source.type.shape):
        return None
    sharper: list[Index] = [size if known is None else known for size, known in zip(sizes, shape)]
    source = cast_to(rw, op.source, rw.with_shape(op.source.type, merged))
    return cast_to(
        rw, rw.insert(ExpandShape(source, op.groups, sharper, to=rw.with_shape(type, shape))).result, type
    )


@pattern
def regroup_of_splat(op: CollapseShape | ExpandShape, rw: Rewriter) -> Op | None:
    """A reshape of a `tensor.splat` to a static shape is a splat of that shape."""
    match op.source.producer:
        case Splat(input=element) if op.result.type.is_static:
            return Splat(element, (), to=op.result.type)
    return None


@pattern
def regroup_of_from_elements(op: CollapseShape | ExpandShape, rw: Rewriter) -> Op | None:
    """A reshape of `tensor.from_elements` lists the same elements under the new shape."""
    match op.source.producer:
        case FromElements(elements=elements) if op.result.type.is_static:
            return FromElements(elements, to=op.result.type)
    return None


@pattern
def collapse_of_tensor_cast(op: CollapseShape, rw: Rewriter) -> Op | Value | None:
    """A `tensor.cast` that only makes static sizes dynamic moves from the source of a `collapse_shape` to its
    result.
    """
    source, old = before_forgetting(op.source), op.result.type
    if source is None or not (op.groups or may_hold_one_element(source.type)):
        return None
    type = rw.with_shape(old, collapsed_shape(source.type.shape, op.groups))
    if type is old:
        op.source = source
        return op
    return cast_to(rw, rw.insert(CollapseShape(source, op.groups, to=type)).result, old)
