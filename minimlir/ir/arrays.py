"""Constants from Python's numbers and NumPy's arrays, and back."""

from __future__ import annotations

import operator
from typing import TYPE_CHECKING, Any

from minimlir.ir.attributes import FloatAttr, IntegerAttr
from minimlir.ir.elements import DenseAttr
from minimlir.ir.floats import FORMATS
from minimlir.ir.interned import Attribute, Type
from minimlir.ir.types import I1, ComplexType, FloatType, IndexType, IntegerType, ShapedType, TensorType

if TYPE_CHECKING:
    from numpy import dtype
    from numpy.typing import ArrayLike, NDArray


def attribute_of(value: Any, type: Type | None) -> Attribute:
    """The constant of this type for a number, a nested list or an array. An array brings its own type."""
    if isinstance(value, bool) and type is None:
        type = I1
    if type is None and not hasattr(value, "dtype"):
        raise TypeError(f"a constant needs an attribute, an array or a type, as in Constant({value!r}, I32)")
    if type is None and not hasattr(value, "__len__"):
        type = element_type_of(value.dtype)
    return from_numpy(value, type) if type is None or isinstance(type, ShapedType) else _scalar(value, type)


def from_numpy(values: ArrayLike, type: ShapedType | None) -> DenseAttr:
    import numpy as np

    array = np.asarray(values) if type is None or hasattr(values, "dtype") else np.asarray(values, object)
    type = type or TensorType(array.shape, element_type_of(array.dtype))
    if array.ndim and array.shape != type.shape:
        raise ValueError(f"an array of shape {array.shape} is no constant of type '{type}'")
    if array.dtype != object and element_type_of(array.dtype) is type.element:
        return DenseAttr(type, array.astype(array.dtype.newbyteorder("<"), copy=False).tobytes())
    numbers, element = array.ravel().tolist(), type.element
    if isinstance(element, ComplexType):
        numbers, element = [part for each in numbers for part in (each.real, each.imag)], element.element
    return DenseAttr.of_attributes(type, [_scalar(number, element) for number in numbers])


def to_numpy(constant: DenseAttr) -> NDArray[Any]:
    import numpy as np

    element, shape = constant.type.element, constant.type.static_shape
    kind = dtype_of(element)
    if element_type_of(kind) is element:
        flat = np.frombuffer(constant.data, kind.newbyteorder("<"))
    elif isinstance(element, FloatType):
        flat = np.array([element.format.decode(bits) for bits in constant.stored], kind)
    else:
        flat = np.array(constant.stored, kind)
    return np.broadcast_to(flat[0] if constant.is_splat else flat.reshape(shape), shape)


def element_type_of(kind: dtype[Any]) -> Type:
    """Integers become signless. The floats of the package ml_dtypes have MLIR's names."""
    name = kind.name.replace("float", "f").replace("_", "")
    for format in FORMATS:
        if format.lower() == name and kind.itemsize <= 8:
            return FloatType(format)
    if kind.kind == "c" and kind.itemsize <= 16:
        return ComplexType(FloatType(f"f{kind.itemsize * 4}"))
    if kind.kind not in "biu":
        raise TypeError(f"MLIR has no type for elements of NumPy's {kind}")
    return I1 if kind.kind == "b" else IntegerType(kind.itemsize * 8)


def dtype_of(element: Type) -> dtype[Any]:
    """The narrowest of NumPy's types that holds each value exactly."""
    import numpy as np

    match element:
        case IntegerType() if element is I1:
            return np.dtype(bool)
        case IntegerType() | IndexType() if element.width <= 64:
            size = next(size for size in (1, 2, 4, 8) if element.width <= 8 * size)
            return np.dtype(f"{'u' if getattr(element, 'sign', '') == 'u' else 'i'}{size}")
        case FloatType() if element.width <= 64:
            return np.dtype({"f16": "float16", "f64": "float64"}.get(element.name, "float32"))
        case ComplexType(FloatType("f32" | "f64") as part):
            return np.dtype(f"complex{2 * part.width}")
    raise TypeError(f"NumPy has no type for elements of '{element}'")


def _scalar(number: Any, type: Type) -> Attribute:
    if isinstance(type, FloatType):
        return FloatAttr.of(float(number), type)
    if not isinstance(type, (IntegerType, IndexType)):
        raise TypeError(f"a constant of type '{type}' cannot be made from {number!r}")
    integer = operator.index(number.item() if hasattr(number, "item") else number)
    if not -(1 << type.width >> 1) <= integer < 1 << type.width:
        raise ValueError(f"{integer} does not fit the type '{type}'")
    return IntegerAttr(integer, type)
