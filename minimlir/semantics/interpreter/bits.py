"""Constants and bit patterns as run-time values."""

from collections.abc import Sequence

import numpy as np

from minimlir.ir import (
    Attribute,
    ComplexType,
    DenseAttr,
    FloatAttr,
    FloatType,
    IndexType,
    IntegerAttr,
    IntegerType,
    Type,
)
from minimlir.ir.elements import SparseAttr
from minimlir.semantics.interpreter import floats
from minimlir.semantics.interpreter.faults import Unsupported
from minimlir.semantics.interpreter.values import (
    OPAQUE,
    POISON,
    UNSPECIFIED,
    Array,
    Datum,
    Indefinite,
    array_of,
    filled,
    signed,
    unsigned,
)

MAX_WIDTH = 4096


def width_of(type: Type) -> int:
    if not isinstance(type, IntegerType | IndexType | FloatType):
        raise Unsupported(f"the bits of type '{type}' are not known")
    if type.width > MAX_WIDTH:
        raise Unsupported(f"integers of more than {MAX_WIDTH} bits are not supported")
    return type.width


def from_bits(bits: int, type: Type) -> int | float:
    return floats.from_bits(bits, type) if isinstance(type, FloatType) else signed(bits, width_of(type))


def to_bits(number: Datum, type: Type) -> int:
    if isinstance(number, float) and isinstance(type, FloatType):
        return floats.to_bits(number, type)
    if isinstance(number, int) and not isinstance(type, FloatType):
        return unsigned(number, width_of(type))
    raise Unsupported(f"the bits of a '{type}' are not known")


def regroup(elements: Sequence[Datum], source: Type, target: Type) -> list[Datum]:
    """The same bits, little-endian, cut into elements of another type. Poison spoils all that it overlaps."""
    old, new = width_of(source), width_of(target)
    bits = 0
    for element in reversed(elements):
        bits = bits << old | (0 if isinstance(element, Indefinite) else to_bits(element, source))

    def piece(start: int) -> Datum:
        parts = elements[start // old : (start + new - 1) // old + 1]
        if not any(isinstance(part, Indefinite) for part in parts):
            return from_bits(unsigned(bits >> start, new), target)
        if any(part is POISON for part in parts):
            return POISON
        return UNSPECIFIED if all(part is UNSPECIFIED for part in parts) else OPAQUE

    return [piece(start) for start in range(0, old * len(elements), new)]


def stored_elements(attribute: DenseAttr) -> list[Datum]:
    """All the elements, or one for a splat."""
    element = attribute.type.element
    if isinstance(element, ComplexType):
        parts = [from_bits(number, element.element) for number in attribute.stored]
        if any(isinstance(part, int) and abs(part) > 1 << 53 for part in parts):
            raise Unsupported("a complex integer with a part beyond 2^53 is not supported")
        return list(map(complex, parts[::2], parts[1::2]))
    return [from_bits(number, element) for number in attribute.stored]


def constant_value(attribute: Attribute) -> Datum:
    match attribute:
        case IntegerAttr(value, type):
            return from_bits(value, type)
        case FloatAttr(bits, type):
            return from_bits(bits, type)
        case DenseAttr():
            elements, shape = stored_elements(attribute), attribute.type.static_shape
            return filled(shape, elements[0]) if attribute.is_splat else array_of(elements, shape)
        case SparseAttr(values=DenseAttr() as values) if attribute.type.rank:
            return _scattered(attribute, values)
    raise Unsupported(f"the value of {str(attribute)[:40]} is not known")


def _scattered(attribute: SparseAttr, values: DenseAttr) -> Array:
    type = attribute.type
    array = filled(type.static_shape, from_bits(0, type.element)).copy()
    places = np.array(attribute.indices.numbers, int).reshape(-1, type.rank)
    array[tuple(places.T)] = constant_value(values)
    return array
