"""Vectors that are built from scalars, or taken apart into them."""

from collections.abc import Sequence

from minimlir.dialects.vector import UNIT_AXIS, Broadcast, Extract, FromElements, ShapeCast, ToElements
from minimlir.ir import DenseAttr, FloatAttr, IntegerAttr, Value, VectorType
from minimlir.rewrite import EXTRAS, Rewriter, fold, pattern

from .lanes import first_lane, known_position, lanes_along, splatted, strides_of


@fold
def to_elements_of_from_elements(op: ToElements) -> Sequence[Value] | None:
    """The elements of a vector are those that it was built from."""
    listed = op.source.producer
    return listed.elements if isinstance(listed, FromElements) else None


@fold
def to_elements_of_splat(op: ToElements) -> Sequence[Value] | None:
    """Each element of a broadcast scalar is that scalar."""
    scalar = splatted(op.source)
    return None if scalar is None else [scalar] * len(op.results)


@pattern
def to_elements_of_broadcast(op: ToElements, rw: Rewriter) -> Sequence[Value] | None:
    """The elements of a broadcast vector are those of its source, repeated."""
    broadcast, type = op.source.producer, op.source.type
    if not isinstance(broadcast, Broadcast) or type.is_scalable:
        return None
    source = broadcast.source
    if not isinstance(source.type, VectorType):
        return None
    strides = [0] * (type.rank - source.type.rank)
    strides += [
        0 if axis == UNIT_AXIS else step for axis, step in zip(source.type.axes, strides_of(source.type))
    ]
    elements = rw.insert(ToElements(source)).results
    return [elements[lane] for lane in lanes_along(map(range, type.shape), strides)]


@fold
def from_elements_of_to_elements(op: FromElements) -> Value | None:
    """All elements of a vector, in their order and shape, are that vector."""
    match op.operands[0].producer:
        case ToElements(source=source, results=elements) if source.type is op.result.type:
            return source if elements == op.elements else None
    return None


@fold
def constant_vector_elements(op: FromElements) -> DenseAttr | None:
    """A vector of constants is a constant."""
    scalars = []
    for element in op.operands:
        if not isinstance(scalar := element.constant, (IntegerAttr, FloatAttr)):
            return None
        scalars.append(scalar)
    return DenseAttr.of_attributes(op.result.type, scalars)


@pattern
def from_elements_to_broadcast(op: FromElements, rw: Rewriter) -> Broadcast | None:
    """A `from_elements` whose operands are all the same scalar is a broadcast of it."""
    first = op.operands[0]
    return Broadcast(first, to=op.result.type) if all(element is first for element in op.operands) else None


@pattern
def from_elements_to_shape_cast(op: FromElements, rw: Rewriter) -> ShapeCast | None:
    """A `from_elements` of all elements of a subvector, extracted in their order, is a shape cast of that
    subvector.
    """
    first, count = op.operands[0].producer, len(op.operands)
    if not isinstance(first, Extract) or count == 1 or (start := known_position(first)) is None:
        return None
    source = first.source
    type, depth = source.type, source.type.rank
    part_sizes = [type.element_count, *strides_of(type)]
    while depth and part_sizes[depth] < count:
        depth -= 1
    if part_sizes[depth] != count or any(start[depth:]) or any(type.scalable[depth:]):
        return None
    for lane, element in enumerate(op.operands, first_lane(type, start)):
        extract = element.producer
        if not isinstance(extract, Extract) or extract.source is not source:
            return None
        if (position := known_position(extract)) is None or first_lane(type, position) != lane:
            return None
    return ShapeCast(rw.folded(Extract(source, start[:depth])), to=op.result.type)


@fold(labels=[EXTRAS])
def to_elements_of_shape_cast(op: ToElements) -> ToElements | None:
    """A shape cast keeps the elements in their order."""
    match op.source.producer:
        case ShapeCast(source=source):
            op.source = source
            return op
    return None


@pattern(labels=[EXTRAS])
def shape_cast_of_from_elements(op: ShapeCast, rw: Rewriter) -> FromElements | None:
    """A shape cast keeps the elements in their order, so they can be listed under the new shape."""
    match op.source.producer:
        case FromElements(elements=elements) if op.source.has_one_use:
            return FromElements(elements, to=op.result.type)
    return None
