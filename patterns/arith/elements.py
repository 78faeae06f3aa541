"""Computing on constants element by element. A number is an integer's signed value or a float's bits."""

from collections.abc import Callable, Sequence

from minimlir.ir import (
    I1,
    MAX_FOLDED_ELEMENTS,
    POISON,
    Attribute,
    DenseAttr,
    FloatAttr,
    FloatType,
    IntegerAttr,
    ShapedType,
    SparseAttr,
    Type,
    UnrankedTensorType,
    Value,
    element_type,
    filled_attribute,
    map_rows,
    splat_int,
)
from minimlir.ir.floats import FloatFormat

Function = Callable[..., int | None]
"""From one number of each operand to a number of the result, or to `None` if there is none."""


def format_of(value: Value) -> FloatFormat:
    element = element_type(value.type)
    assert isinstance(element, FloatType)
    return element.format


def is_one(value: Value) -> bool:
    """Whether only the lowest bit of each element is set. In `i1` that is the signed value -1."""
    number = splat_int(value)
    return number == 1 or (number == -1 and element_type(value.type) is I1)


def can_be_constant(type: Type) -> bool:
    """A constant tensor has a static shape."""
    return type.is_static if isinstance(type, ShapedType) else not isinstance(type, UnrankedTensorType)


def filled(number: int, type: Type) -> Attribute | None:
    return filled_attribute(number, type) if can_be_constant(type) else None


def map_constants(function: Function, operands: Sequence[Value], type: Type) -> Attribute | None:
    """The constant of this type that `function` makes of the operands, if they are all constants."""
    columns: list[Sequence[int]] = []
    for operand in operands:
        numbers = _numbers_of(operand.constant)
        if numbers is None:
            return None
        columns.append(numbers)
    if all(len(column) == 1 for column in columns):
        number = function(*[column[0] for column in columns])
        return None if number is None else filled(number, type)
    if not isinstance(type, ShapedType) or not type.is_static or type.element_count > MAX_FOLDED_ELEMENTS:
        return None
    results = map_rows(function, columns)
    return None if results is None else DenseAttr.of(type, results)


def map_or_poison(function: Function, operands: Sequence[Value], type: Type) -> Attribute | None:
    """Like `map_constants`, but one poison operand makes the result poison."""
    for operand in operands:
        if operand.constant is POISON:
            return POISON
    return map_constants(function, operands, type)


def may_fold(lhs: Value, rhs: Value) -> bool:
    """A quick test for `map_or_poison`, which most ops fail."""
    left, right = lhs.constant, rhs.constant
    return (left is not None and right is not None) or left is POISON or right is POISON


def _numbers_of(constant: Attribute | None) -> Sequence[int] | None:
    """One number for a scalar or a splat, else one for each element."""
    if isinstance(constant, IntegerAttr):
        return (constant.value,)
    if isinstance(constant, FloatAttr):
        return (constant.bits,)
    if isinstance(constant, DenseAttr):
        fits = constant.is_splat or constant.type.element_count <= MAX_FOLDED_ELEMENTS
        return constant.stored if fits else None
    return _spelled_out(constant) if isinstance(constant, SparseAttr) else None


def _spelled_out(sparse: SparseAttr) -> list[int] | None:
    type, values = sparse.type, sparse.values
    if not isinstance(values, DenseAttr) or type.element_count > MAX_FOLDED_ELEMENTS:
        return None
    numbers = [0] * type.element_count
    indices = sparse.indices.numbers
    # Backwards, as the first entry for a position counts.
    for entry, number in reversed(list(enumerate(values.numbers))):
        position = 0
        for axis, size in enumerate(type.static_shape):
            position = position * size + indices[entry * type.rank + axis]
        numbers[position] = number
    return numbers
