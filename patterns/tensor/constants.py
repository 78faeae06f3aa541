"""Tensors that are constants."""

from minimlir.dialects.tensor import (
    CollapseShape,
    ExpandShape,
    Extract,
    ExtractSlice,
    FromElements,
    Gather,
    Insert,
    Reshape,
    Splat,
)
from minimlir.ir import (
    MAX_FOLDED_ELEMENTS,
    ArrayAttr,
    Attribute,
    ComplexType,
    DenseAttr,
    DenseStringAttr,
    FloatAttr,
    IntegerAttr,
    SparseAttr,
    TensorType,
    Value,
    bit_width,
    constant_ints,
    scalar_attribute,
)
from minimlir.rewrite import fold

from ..shaped.sizes import row_major_position


def _extracted(op: Extract) -> Attribute | None:
    tensor = op.tensor.constant
    if isinstance(tensor, DenseAttr) and tensor.is_splat:
        return tensor.element(0)
    if not isinstance(tensor, (DenseAttr, SparseAttr)) or (indices := constant_ints(op.indices)) is None:
        return None
    position = row_major_position(tensor.type.static_shape, indices)
    if position is None:
        return None
    return tensor.element(position) if isinstance(tensor, DenseAttr) else _sparse_element(tensor, indices)


def _sparse_element(tensor: SparseAttr, indices: list[int]) -> Attribute | None:
    if not isinstance(tensor.values, DenseAttr):
        return None
    listed, rank = tensor.indices.numbers, len(indices)
    for entry in range(tensor.values.type.element_count):
        if list(listed[entry * rank : (entry + 1) * rank]) == indices:
            return tensor.values.element(entry)
    element = tensor.type.element
    if isinstance(element, ComplexType):
        return ArrayAttr((scalar_attribute(0, element.element),) * 2)
    return scalar_attribute(0, element)


@fold
def extract_of_constant_tensor(op: Extract) -> Attribute | None:
    """An element of a constant tensor is a constant."""
    return None if op.tensor.constant is None else _extracted(op)


def _number(value: Value) -> Attribute | None:
    constant = value.constant
    is_complex = isinstance(value.type, ComplexType) and isinstance(constant, ArrayAttr)
    return constant if is_complex or isinstance(constant, (IntegerAttr, FloatAttr)) else None


@fold
def tensor_from_constants(op: FromElements) -> Attribute | None:
    """A tensor of constants is a constant."""
    type = op.result.type
    if len(op.operands) > MAX_FOLDED_ELEMENTS or not (
        bit_width(type) or isinstance(type.element, ComplexType)
    ):
        return None
    numbers = []
    for value in op.operands:
        number = _number(value)
        if number is None:
            return None
        numbers.append(number)
    return DenseAttr.of_attributes(type, numbers)


@fold
def tensor_splat_of_constant(op: Splat) -> Attribute | None:
    """A static tensor filled with a constant is a constant."""
    match op.input.constant:
        case IntegerAttr() | FloatAttr() as number if op.result.type.is_static:
            return DenseAttr.of_attributes(op.result.type, [number])
    return None


@fold
def insert_into_equal_splat(op: Insert) -> Attribute | None:
    """Inserting a constant into a splat of that same constant changes nothing."""
    match op.dest.constant:
        case DenseAttr(is_splat=True) as splat if splat.element(0) is op.scalar.constant:
            return splat
    return None


@fold
def selection_of_constant_splat(op: ExtractSlice | Gather | Reshape) -> Attribute | None:
    """A slice, a gather or a reshape of a splat constant is a splat constant, if its shape is static."""
    match op.source.constant, op.result.type:
        case DenseAttr(is_splat=True, data=data), TensorType(is_static=True) as type:
            return DenseAttr(type, data)
    return None


@fold
def regroup_of_constant(op: CollapseShape | ExpandShape) -> Attribute | None:
    """A `collapse_shape` or an `expand_shape` of a constant is a constant with the same elements in the same
    order.
    """
    match op.source.constant:
        case DenseAttr() | DenseStringAttr() as elements if op.result.type.is_static:
            return elements.replace(type=op.result.type)
    return None
