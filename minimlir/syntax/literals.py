"""Numbers, strings and lists of elements, which mean something only with their type."""

from __future__ import annotations

import re
from math import prod
from typing import Any

from minimlir.ir.attributes import FloatAttr, IntegerAttr, wrap
from minimlir.ir.elements import (
    DenseArrayAttr,
    DenseAttr,
    DenseStringAttr,
    SparseAttr,
    element_byte_size,
    scalar_attribute,
)
from minimlir.ir.errors import IRError
from minimlir.ir.interned import Type
from minimlir.ir.packing import pack_floats
from minimlir.ir.types import (
    F64,
    I1,
    I64,
    ComplexType,
    FloatType,
    IndexType,
    IntegerType,
    ShapedType,
    TensorType,
    bit_width,
)
from minimlir.syntax.number_lists import NumberList

Literal = Any
"""The text of a number, a boolean or a string; a pair for a complex number; a list; or a `NumberList`."""

_ESCAPED = {b"n": b"\n", b"t": b"\t", b'"': b'"', b"\\": b"\\"}


def read_string(token: str) -> str:
    text = token[1:-1]
    if "\\" not in text:
        return text
    raw = re.sub(rb"\\([0-9a-fA-F]{2}|.)", _unescape, text.encode("utf-8", "surrogateescape"))
    return raw.decode("utf-8", "surrogateescape")


def _unescape(match: re.Match[bytes]) -> bytes:
    escape = match[1]
    if len(escape) == 2:
        return bytes([int(escape, 16)])
    if escape not in _ESCAPED:
        raise IRError(f"unknown escape '\\{escape.decode('latin-1')}' in a string")
    return _ESCAPED[escape]


def read_integer(text: str) -> int:
    if "x" in text:
        return int(text, 16)
    if len(text) < 4000:
        return int(text)
    from decimal import Decimal  # `int` refuses more than 4,300 digits.

    return int(Decimal(text))


def read_int64(text: str) -> int:
    number = read_integer(text)
    if not -(1 << 63) <= number < 1 << 63:
        raise IRError("this integer does not fit in 64 bits")
    return number


def number_attribute(text: str, type: Type | None) -> IntegerAttr | FloatAttr:
    if isinstance(type, (IntegerType, IndexType)) and len(text) < 19 and text.isdecimal():
        number = int(text)
        if number.bit_length() < type.width:
            return IntegerAttr(number, type)
    type = type or (F64 if "." in text else I64)
    return scalar_attribute(read_number(text, type), type)


def read_number(text: Literal, type: Type) -> int:
    """An integer's value or a float's bits."""
    if not isinstance(text, str) or text[0] == '"':
        raise IRError(f"expected a number of type '{type}'")
    if isinstance(type, FloatType):
        return _float_bits(text, type)
    if not isinstance(type, (IntegerType, IndexType)):
        raise IRError(f"a number cannot have the type '{type}'")
    if text[0] in "tf":
        if type.width != 1:
            raise IRError(f"expected a number of type '{type}', found {text}")
        return wrap(text == "true", type)
    if "." in text:
        raise IRError(f"expected an integer of type '{type}', found {text}")
    number, width = read_integer(text), type.width
    sign = type.sign if isinstance(type, IntegerType) else "s"
    lowest = 0 if sign == "u" else -((1 << width) >> 1)
    if not lowest <= number < max(1, (1 << width) >> (sign == "s")) or (number == 0 and text[0] == "-"):
        raise IRError(f"this integer is out of range for '{type}'")
    return wrap(number, type)


def _float_bits(text: str, type: FloatType) -> int:
    if "." in text:
        if not type.format.sign_bit and float(text) < 0:
            raise IRError(f"the type '{type}' has no sign, so it cannot hold {text}")
        return type.format.read(text)
    if not text.startswith("0x"):
        raise IRError(f"expected a float with a decimal point, or its bits in hexadecimal, found {text}")
    bits = int(text, 16)
    if bits >> type.width:
        raise IRError(f"these bits do not fit the type '{type}'")
    return bits


def dense_array(type: Type, *numbers: str) -> DenseArrayAttr:
    if not isinstance(type, (IntegerType, FloatType)) or (type.width % 8 and type is not I1):
        raise IRError(f"a dense array holds i1 or numbers of whole bytes, not '{type}'")
    return DenseArrayAttr(type, tuple([read_number(number, type) for number in numbers]))


def static_type(type: Type) -> ShapedType:
    if not isinstance(type, ShapedType) or not type.is_static:
        raise IRError(f"elements need a type with a static shape, found '{type}'")
    return type


def holds_numbers(type: ShapedType) -> bool:
    """The elements of any other type are strings."""
    return isinstance(type.element, (IntegerType, IndexType, FloatType, ComplexType))


def dense(literal: Literal, type: ShapedType) -> DenseAttr | DenseStringAttr:
    if isinstance(literal, NumberList) and (found := _from_number_list(literal, type)) is not None:
        return found
    shape, leaves = _flatten(literal)
    if shape is not None and shape != type.shape:
        raise IRError(f"the elements have the shape {list(shape)}, but their type is '{type}'")
    if literal is None and type.element_count:
        raise IRError(f"there are no elements, but their type is '{type}'")
    element = type.element
    number_type = element.element if isinstance(element, ComplexType) else element
    if not holds_numbers(type):
        if not all(isinstance(leaf, str) and leaf[0] == '"' for leaf in leaves):
            raise IRError(f"elements of type '{element}' must be strings")
        return DenseStringAttr(type, tuple(map(read_string, leaves)))
    if isinstance(literal, str) and literal[0] == '"':
        return _from_hex(literal, type)
    if number_type is not element:
        if not all(isinstance(leaf, tuple) for leaf in leaves):
            raise IRError("expected complex elements, such as (1, 2)")
        leaves = [part for leaf in leaves for part in leaf]
    numbers = {leaf: read_number(leaf, number_type) for leaf in dict.fromkeys(leaves)}
    return DenseAttr.of(type, [numbers[leaf] for leaf in leaves])


def _from_number_list(literal: NumberList, type: ShapedType) -> DenseAttr | None:
    numbers, element = literal.numbers, type.element
    if literal.shape != type.shape:
        return None
    if isinstance(numbers[0], float):
        data = pack_floats(numbers, element.format) if isinstance(element, FloatType) else None
        return None if data is None else DenseAttr(type, data)
    if not isinstance(element, (IntegerType, IndexType)):
        return None
    for extreme in min(numbers), max(numbers):
        read_number(str(extreme), element)
    return DenseAttr.of(type, numbers)


def _flatten(literal: Literal) -> tuple[tuple[int, ...] | None, list[Literal]]:
    """The shape of nested lists, if these are any, and their leaves."""
    if isinstance(literal, NumberList):
        return literal.shape, literal.leaves()
    if not isinstance(literal, list):
        return None, [] if literal is None else [literal]
    shape: list[int] = []
    level = [literal]
    while any(isinstance(item, list) for item in level):
        if not all(isinstance(item, list) and len(item) == len(level[0]) for item in level):
            raise IRError("the lists of elements differ in shape")
        shape.append(len(level[0]))
        level = [item for items in level for item in items]
    return tuple(shape), level


def _from_hex(token: str, type: ShapedType) -> DenseAttr:
    try:
        data = bytes.fromhex(token[3:-1] if token.startswith('"0x') else token)
    except ValueError:
        raise IRError("expected a string of pairs of hexadecimal digits after `0x`") from None
    return dense_from_bytes(data, type)


def dense_from_bytes(data: bytes, type: ShapedType) -> DenseAttr:
    """From the data as MLIR holds it, where an element of one bit takes one bit."""
    count = type.element_count
    if bit_width(type) == 1:
        if data in (b"\0", b"\xff"):
            return DenseAttr.of(type, [data[0]])
        if len(data) != (count + 7) // 8:
            raise IRError(f"the data is not the size of the elements of '{type}'")
        digits = f"{int.from_bytes(data, 'little'):0{count}b}"[::-1][:count]
        return DenseAttr(type, digits.encode().translate(bytes.maketrans(b"01", b"\0\1")))
    found = DenseAttr(type, data)
    # Bits above the width of a number must not tell equal constants apart.
    has_spare_bits = bit_width(type) not in (0, 8 * element_byte_size(type))
    return DenseAttr.of(type, found.stored) if has_spare_bits else found


def sparse(indices: Literal, values: Literal, type: ShapedType) -> SparseAttr:
    index_shape = (0, type.rank) if indices is None else _flatten(indices)[0] or (1, type.rank)
    positions = dense(indices, TensorType(index_shape, I64))
    assert isinstance(positions, DenseAttr)
    stored = dense(values, TensorType(_flatten(values)[0] or index_shape[:1], type.element))
    return sparse_of(type, positions, stored)


def sparse_of(type: ShapedType, indices: DenseAttr, values: DenseAttr | DenseStringAttr) -> SparseAttr:
    shape = indices.type.static_shape
    fits = values.type.shape == shape[:1] and prod(shape[1:]) == type.rank and len(shape) in (1, 2)
    if not fits or indices.type.element is not I64 or values.type.element is not type.element:
        raise IRError(f"expected one value and one index of {type.rank} numbers for each sparse element")
    numbers = indices.stored * min(shape[0], 1) * type.rank if indices.is_splat else indices.stored
    for at, number in enumerate(numbers):
        if not 0 <= number < type.static_shape[at % type.rank]:
            raise IRError(f"the sparse index {number} lies outside '{type}'")
    return SparseAttr(type, indices, values)
