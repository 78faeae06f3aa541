"""Decoding the attributes and types of a file, each when it is first asked for."""

from __future__ import annotations

from math import prod
from typing import Any, TypeVar

from minimlir.bytecode.encoding import FLOAT_NAMES, SIGNS, AttributeCode, Cursor, TypeCode
from minimlir.bytecode.sections import Entry, Sections
from minimlir.ir import attributes, elements, locations, types
from minimlir.ir.affine import AffineMap
from minimlir.ir.attributes import to_unsigned, wrap
from minimlir.ir.codecs import DYNAMIC
from minimlir.ir.errors import IRError
from minimlir.ir.interned import Attribute, Type
from minimlir.ir.layouts import StridedLayout
from minimlir.ir.limits import MAX_ALIAS_PARTS, MAX_NESTING
from minimlir.ir.locations import Location
from minimlir.syntax import builtin_rules, literals
from minimlir.syntax.definitions import new_distinct
from minimlir.syntax.statements import read_alone

T = TypeVar("T")

_WORD = 64
_GROWTH = 16
"""Beyond a fixed allowance, an attribute may stand for this many times the size of its file."""


class AttributeReader:
    """Entries refer to one another, so a few bytes can stand for a cycle or for an enormous text."""

    def __init__(self, sections: Sections) -> None:
        self.sections = sections
        # Each decoded entry, with its depth and the bytes that it would take if nothing were shared.
        self.known: dict[tuple[bool, int], tuple[Any, int, int]] = {}
        # The same two measures so far, for each entry that is being decoded.
        self.open: list[list[int]] = [[0, 0]]
        self.largest = MAX_ALIAS_PARTS + _GROWTH * len(sections.data)

    def attribute(self, cursor: Cursor) -> Attribute:
        return self.attribute_at(cursor.varint(), cursor)

    def attribute_at(self, index: int, cursor: Cursor) -> Attribute:
        found: Attribute = self._resolve(False, index, cursor)
        return found

    def type(self, cursor: Cursor) -> Type:
        return self.type_at(cursor.varint(), cursor)

    def type_at(self, index: int, cursor: Cursor) -> Type:
        found: Type = self._resolve(True, index, cursor)
        return found

    def location(self, cursor: Cursor) -> Location:
        return expect(self.attribute(cursor), Location, cursor)

    def _resolve(self, is_type: bool, index: int, cursor: Cursor) -> Any:
        known = self.known.get((is_type, index))
        if known is None:
            table, noun = (
                (self.sections.types, "type") if is_type else (self.sections.attributes, "attribute")
            )
            known = self.known[is_type, index] = self._measured(cursor.entry(table, index, noun), noun)
        value, depth, size = known
        outer = self.open[-1]
        outer[0], outer[1] = max(outer[0], depth), outer[1] + size
        return value

    def _measured(self, entry: Entry, noun: str) -> tuple[Any, int, int]:
        cursor = Cursor(self.sections.data, entry.start, entry.end)
        too_deep = f"this {noun} contains itself, or nests more than {MAX_NESTING} levels deep"
        if len(self.open) > MAX_NESTING:
            raise cursor.damage(too_deep)
        self.open.append([0, cursor.remaining])
        try:
            value = self._decode(entry, noun, cursor)
        finally:
            depth, size = self.open.pop()
        if depth >= MAX_NESTING:
            raise cursor.damage(too_deep)
        if size > self.largest:
            raise IRError(
                f"the {noun} at byte {entry.start} is too large: spelled out, it has {size:,} bytes"
            )
        return value, depth + 1, size

    def _decode(self, entry: Entry, noun: str, cursor: Cursor) -> Any:
        if entry.is_text:
            value = _parsed(cursor.text(), noun)
        elif entry.dialect != "builtin":
            raise IRError(
                f"the {noun} at byte {entry.start} is in the own encoding of the dialect '{entry.dialect}',"
                " which only that dialect can decode; have the tool that wrote the file print it as text"
            )
        else:
            value = (self._type if noun == "type" else self._attribute)(cursor.varint(), cursor)
        cursor.finish(f"this {noun}")
        return value

    def _type(self, code: int, cursor: Cursor) -> Type:
        match code:
            case TypeCode.INTEGER:
                width, sign = divmod(cursor.varint(), 4)
                return types.IntegerType(width, cursor.entry(SIGNS, sign, "signedness"))
            case TypeCode.INDEX:
                return types.INDEX
            case TypeCode.FUNCTION:
                return types.FunctionType(cursor.items(self.type), cursor.items(self.type))
            case _ if TypeCode.BF16 <= code < TypeCode.COMPLEX:
                return types.FloatType(FLOAT_NAMES[code - TypeCode.BF16])
            case TypeCode.COMPLEX:
                return types.ComplexType(self.type(cursor))
            case TypeCode.MEMREF | TypeCode.MEMREF_WITH_SPACE:
                space = self._memory_space(cursor) if code == TypeCode.MEMREF_WITH_SPACE else None
                shape, element, layout = _shape(cursor), self.type(cursor), self.attribute(cursor)
                if not isinstance(layout, StridedLayout | AffineMap):
                    raise IRError(f"a memref needs strides or an affine map as its layout, found {layout}")
                return types.MemRefType(shape, element, layout, space)
            case TypeCode.NONE:
                return types.NoneType()
            case TypeCode.TENSOR | TypeCode.TENSOR_WITH_ENCODING:
                encoding = self.attribute(cursor) if code == TypeCode.TENSOR_WITH_ENCODING else None
                return types.TensorType(_shape(cursor), self.type(cursor), encoding)
            case TypeCode.TUPLE:
                return types.TupleType(cursor.items(self.type))
            case TypeCode.UNRANKED_MEMREF | TypeCode.UNRANKED_MEMREF_WITH_SPACE:
                space = self._memory_space(cursor) if code == TypeCode.UNRANKED_MEMREF_WITH_SPACE else None
                return types.UnrankedMemRefType(self.type(cursor), space)
            case TypeCode.UNRANKED_TENSOR:
                return types.UnrankedTensorType(self.type(cursor))
            case TypeCode.VECTOR | TypeCode.SCALABLE_VECTOR:
                flags = cursor.items(Cursor.byte) if code == TypeCode.SCALABLE_VECTOR else ()
                sizes = cursor.items(Cursor.signed)
                if len(flags) not in (0, len(sizes)):
                    raise cursor.damage("a scalable vector needs one flag for each axis")
                return types.VectorType(sizes, self.type(cursor), tuple(map(bool, flags)))
        raise cursor.damage(f"there is no kind of builtin type {code}")

    def _memory_space(self, cursor: Cursor) -> Attribute:
        return builtin_rules.memory_space(self.attribute(cursor))

    def _attribute(self, code: int, cursor: Cursor) -> Attribute:
        match code:
            case AttributeCode.ARRAY:
                return attributes.ArrayAttr(cursor.items(self.attribute))
            case AttributeCode.DICTIONARY:
                return builtin_rules.dictionary(*cursor.items(self._named))
            case AttributeCode.STRING:
                return attributes.StringAttr(self._string(cursor))
            case AttributeCode.TYPED_STRING:
                text, type = self._string(cursor), self.type(cursor)
                return attributes.StringAttr(text, None if type is types.NoneType() else type)
            case AttributeCode.FLAT_SYMBOL_REFERENCE:
                return attributes.SymbolRefAttr(self._name(cursor))
            case AttributeCode.SYMBOL_REFERENCE:
                return attributes.SymbolRefAttr(self._name(cursor), cursor.items(self._symbol))
            case AttributeCode.TYPE:
                return attributes.TypeAttr(self.type(cursor))
            case AttributeCode.UNIT:
                return attributes.UNIT
            case AttributeCode.INTEGER:
                type = self.type(cursor)
                width = (type if type is types.INDEX else expect(type, types.IntegerType, cursor)).width
                return attributes.IntegerAttr(self._bits(width, cursor), type)
            case AttributeCode.FLOAT:
                float_type = expect(self.type(cursor), types.FloatType, cursor)
                return attributes.FloatAttr(self._bits(float_type.width, cursor), float_type)
            case AttributeCode.DISTINCT:
                return new_distinct(self.attribute(cursor))
            case AttributeCode.DENSE_ARRAY:
                return _dense_array(self.type(cursor), cursor.varint(), cursor)
            case _ if AttributeCode.DENSE_RESOURCE <= code <= AttributeCode.SPARSE:
                return self._elements(code, cursor)
        return self._location(code, cursor)

    def _elements(self, code: int, cursor: Cursor) -> Attribute:
        type = self.type(cursor)
        if code == AttributeCode.DENSE_RESOURCE:
            key = cursor.entry(self.sections.resource_keys, cursor.varint(), "resource")
            self.open[-1][1] += len(key)
            return builtin_rules.dense_resource(key, type)
        type = literals.static_type(type)
        if code == AttributeCode.SPARSE:
            indices, values = (
                expect(self.attribute(cursor), elements.DenseAttr, cursor),
                self.attribute(cursor),
            )
            if not isinstance(values, elements.DenseStringAttr):
                values = expect(values, elements.DenseAttr, cursor)
            self.open[-1][1] += prod(indices.type.static_shape[:1]) * (
                1 + type.rank
            )  # A splat is spelled out.
            return literals.sparse_of(type, indices, values)
        if literals.holds_numbers(type) != (code == AttributeCode.DENSE):
            raise cursor.damage(f"these are no elements of '{type}'")
        if code == AttributeCode.DENSE:
            return self._dense(bytes(cursor.view(cursor.varint())), type)
        count = 1 if cursor.varint() else cursor.bounded(type.element_count)
        return elements.DenseStringAttr(type, tuple([self._string(cursor) for _ in range(count)]))

    def _dense(self, data: bytes, type: types.ShapedType) -> Attribute:
        """Other releases than 22 give some elements more room."""
        if types.bit_width(type) == 1 and len(data) == type.element_count > 1:
            return elements.DenseAttr.of(type, data)
        if type.element is types.FloatType("tf32") and len(data) in (4, 4 * type.element_count):
            numbers = [int.from_bytes(data[at : at + 4], "little") for at in range(0, len(data), 4)]
            return elements.DenseAttr.of(type, numbers)
        return literals.dense_from_bytes(data, type)

    def _location(self, code: int, cursor: Cursor) -> Location:
        match code:
            case AttributeCode.CALL_SITE_LOCATION:
                return locations.CallSiteLocation(self.location(cursor), self.location(cursor))
            case AttributeCode.FILE_LOCATION:
                return locations.FileLocation(self._name(cursor), _position(cursor), _position(cursor))
            case AttributeCode.FILE_RANGE:
                return _file_range(self._name(cursor), cursor.items(_position), cursor)
            case AttributeCode.FUSED_LOCATION:
                return locations.fuse(cursor.items(self.location))
            case AttributeCode.FUSED_LOCATION_WITH_METADATA:
                return locations.fuse(cursor.items(self.location), self.attribute(cursor))
            case AttributeCode.NAMED_LOCATION:
                return locations.NamedLocation(self._name(cursor), self.location(cursor))
            case AttributeCode.UNKNOWN_LOCATION:
                return locations.UNKNOWN_LOCATION
        raise cursor.damage(f"there is no kind of builtin attribute {code}")

    def _string(self, cursor: Cursor) -> str:
        text = self.sections.string(cursor)
        self.open[-1][1] += len(text)
        return text

    def _name(self, cursor: Cursor) -> str:
        return expect(self.attribute(cursor), attributes.StringAttr, cursor).value

    def _named(self, cursor: Cursor) -> tuple[str, Attribute]:
        return self._name(cursor), self.attribute(cursor)

    def _symbol(self, cursor: Cursor) -> str:
        return expect(self.attribute(cursor), attributes.SymbolRefAttr, cursor).root

    def _bits(self, width: int, cursor: Cursor) -> int:
        if width <= _WORD:
            return to_unsigned(cursor.byte() if width <= 8 else cursor.signed(), width)
        words = [word.to_bytes(_WORD // 8, "little", signed=True) for word in cursor.items(Cursor.signed)]
        return to_unsigned(int.from_bytes(b"".join(words), "little"), width)


def expect(value: object, kind: type[T], cursor: Cursor) -> T:
    if not isinstance(value, kind):
        raise cursor.damage(f"expected a {kind.__name__}, found a {type(value).__name__}")
    return value


def _parsed(text: str, start: str) -> Any:
    """Dialects without an encoding of their own store their text, and so do affine maps."""
    try:
        return read_alone(start, text)
    except IRError as error:
        raise IRError(f"cannot read the stored {start} {text[:80]!r}: {error.message}") from None


def _shape(cursor: Cursor) -> types.Shape:
    return tuple([None if size == DYNAMIC else size for size in cursor.items(Cursor.signed)])


def _position(cursor: Cursor) -> int:
    return to_unsigned(cursor.varint(), 32)


def _file_range(file: str, numbers: tuple[int, ...], cursor: Cursor) -> Location:
    if len(numbers) > 4:
        raise cursor.damage("a range in a file has at most four numbers")
    line, column = (*numbers, 0, 0)[:2]
    end = (line, numbers[2]) if len(numbers) == 3 else (numbers[2], numbers[3]) if numbers[2:] else None
    return locations.FileLocation(file, line, column, end)


def _dense_array(element: Type, count: int, cursor: Cursor) -> Attribute:
    literals.dense_array(element)
    size, data = (types.bit_width(element) + 7) // 8, cursor.view(cursor.varint())
    if len(data) != size * count or count > len(data):
        raise cursor.damage(f"the data is not the size of {count} numbers of type '{element}'")
    numbers = [int.from_bytes(data[at * size : (at + 1) * size], "little") for at in range(count)]
    is_float = isinstance(element, types.FloatType)
    return elements.DenseArrayAttr(
        element, tuple(numbers if is_float else [wrap(n, element) for n in numbers])
    )
