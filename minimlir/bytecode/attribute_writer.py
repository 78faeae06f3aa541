"""Numbering and encoding the strings, attributes and types that a file uses."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeVar

from minimlir.bytecode.encoding import FLOAT_NAMES, SIGNS, AttributeCode, Output, TypeCode, encoded
from minimlir.ir import attributes, elements, locations, types
from minimlir.ir.affine import AffineMap
from minimlir.ir.attributes import StringAttr, SymbolRefAttr, to_unsigned
from minimlir.ir.codecs import DYNAMIC
from minimlir.ir.interned import Attribute, Spelled, Type
from minimlir.syntax.aliases import Speller
from minimlir.syntax.printing_flags import PrintingFlags

T = TypeVar("T")

_WORD = 64


class Table(dict[T, int]):
    """Numbers its keys in the order in which they are first looked up."""

    def __missing__(self, key: T) -> int:
        number = self[key] = len(self)
        return number


class AttributeWriter:
    def __init__(self) -> None:
        self.strings: Table[str] = Table()
        self.resource_keys: Table[str] = Table()
        self.numbers: dict[Spelled, int] = {}
        # The bytes of each, and whether they are in the builtin encoding rather than text.
        self.attributes: list[tuple[Output, bool]] = []
        self.types: list[tuple[Output, bool]] = []

    def number(self, item: Spelled) -> int:
        """Its place among the attributes, or among the types."""
        number = self.numbers.get(item)
        if number is None:
            out = Output()
            if isinstance(item, Type):
                self._type(item, out)
            elif isinstance(item, locations.Location):
                self._location(item, out)
            elif isinstance(item, Attribute):
                self._attribute(item, out)
            entries = self.types if isinstance(item, Type) else self.attributes
            entries.append((out, True) if out else (self._text(item), False))
            number = self.numbers[item] = len(entries) - 1
        return number

    def numbers_of(self, items: Iterable[Spelled]) -> list[int]:
        return [self.number(item) for item in items]

    def _text(self, item: Spelled) -> Output:
        speller = Speller(False, PrintingFlags())
        text = speller.show(item)
        for key in speller.used_resources:
            self.resource_keys.setdefault(key, len(self.resource_keys))
        return Output(encoded(text) + b"\0")

    def _start(self, out: Output, code: int, *parts: Spelled | None) -> None:
        out.varint(code)
        for part in parts:
            if part is not None:
                out.varint(self.number(part))

    def _type(self, type: Type, out: Output) -> None:
        """Like the methods for attributes, it writes nothing for what has no builtin encoding."""
        match type:
            case types.IntegerType():
                out.varint(TypeCode.INTEGER)
                out.varint(type.width * 4 + SIGNS.index(type.sign))
            case types.IndexType():
                out.varint(TypeCode.INDEX)
            case types.FloatType() if type.name in FLOAT_NAMES:
                out.varint(TypeCode.BF16 + FLOAT_NAMES.index(type.name))
            case types.NoneType():
                out.varint(TypeCode.NONE)
            case types.FunctionType():
                out.varint(TypeCode.FUNCTION)
                out.numbers(self.numbers_of(type.inputs))
                out.numbers(self.numbers_of(type.results))
            case types.ComplexType():
                self._start(out, TypeCode.COMPLEX, type.element)
            case types.TupleType():
                out.varint(TypeCode.TUPLE)
                out.numbers(self.numbers_of(type.elements))
            case types.MemRefType(memory_space=space):
                self._start(out, TypeCode.MEMREF if space is None else TypeCode.MEMREF_WITH_SPACE, space)
                self._shape(type, out)
                out.varint(self.number(AffineMap.identity(type.rank) if type.layout is None else type.layout))
            case types.TensorType(encoding=encoding):
                code = TypeCode.TENSOR if encoding is None else TypeCode.TENSOR_WITH_ENCODING
                self._start(out, code, encoding)
                self._shape(type, out)
            case types.VectorType():
                out.varint(TypeCode.SCALABLE_VECTOR if type.is_scalable else TypeCode.VECTOR)
                if type.is_scalable:
                    out.blob(bytes(type.scalable))
                self._shape(type, out)
            case types.UnrankedMemRefType(memory_space=space):
                code = TypeCode.UNRANKED_MEMREF if space is None else TypeCode.UNRANKED_MEMREF_WITH_SPACE
                self._start(out, code, space, type.element)
            case types.UnrankedTensorType():
                self._start(out, TypeCode.UNRANKED_TENSOR, type.element)

    def _shape(self, type: types.ShapedType, out: Output) -> None:
        out.varint(type.rank)
        for size in type.shape:
            out.signed(DYNAMIC if size is None else size)
        out.varint(self.number(type.element))

    def _attribute(self, attribute: Attribute, out: Output) -> None:
        match attribute:
            case attributes.ArrayAttr():
                out.varint(AttributeCode.ARRAY)
                out.numbers(self.numbers_of(attribute.elements))
            case attributes.DictionaryAttr():
                out.varint(AttributeCode.DICTIONARY)
                out.varint(len(attribute))
                for name, value in attribute.entries:
                    out.varint(self.number(StringAttr(name)))
                    out.varint(self.number(value))
            case StringAttr(value=text, type=type):
                out.varint(AttributeCode.STRING if type is None else AttributeCode.TYPED_STRING)
                out.varint(self.strings[text])
                if type is not None:
                    out.varint(self.number(type))
            case SymbolRefAttr(nested=()):
                self._start(out, AttributeCode.FLAT_SYMBOL_REFERENCE, StringAttr(attribute.root))
            case SymbolRefAttr():
                self._start(out, AttributeCode.SYMBOL_REFERENCE, StringAttr(attribute.root))
                out.numbers(self.numbers_of(map(SymbolRefAttr, attribute.nested)))
            case attributes.TypeAttr():
                self._start(out, AttributeCode.TYPE, attribute.value)
            case attributes.UnitAttr():
                out.varint(AttributeCode.UNIT)
            case attributes.IntegerAttr():
                self._start(out, AttributeCode.INTEGER, attribute.type)
                _write_bits(attribute.unsigned, types.bit_width(attribute.type), out)
            case attributes.FloatAttr():
                self._start(out, AttributeCode.FLOAT, attribute.type)
                _write_bits(attribute.bits, attribute.type.width, out)
            case attributes.DistinctAttr():
                self._start(out, AttributeCode.DISTINCT, attribute.value)
            case elements.DenseArrayAttr(element=element, numbers=numbers):
                self._start(out, AttributeCode.DENSE_ARRAY, element)
                out.varint(len(numbers))
                width = types.bit_width(element)
                out.blob(
                    b"".join([to_unsigned(n, width).to_bytes((width + 7) // 8, "little") for n in numbers])
                )
            case elements.DenseAttr():
                self._start(out, AttributeCode.DENSE, attribute.type)
                out.blob(attribute.packed())
            case elements.DenseStringAttr():
                self._start(out, AttributeCode.DENSE_STRINGS, attribute.type)
                out.varint(len(attribute.strings) == 1)
                for text in attribute.strings:
                    out.varint(self.strings[text])
            case elements.SparseAttr():
                self._start(out, AttributeCode.SPARSE, attribute.type, attribute.indices, attribute.values)
            case elements.ResourceAttr():
                self._start(out, AttributeCode.DENSE_RESOURCE, attribute.type)
                out.varint(self.resource_keys[attribute.key])

    def _location(self, location: locations.Location, out: Output) -> None:
        match location:
            case locations.FileLocation(file=file, line=line, column=column, end=end):
                is_range = end not in (None, (line, column))
                code = AttributeCode.FILE_RANGE if is_range else AttributeCode.FILE_LOCATION
                self._start(out, code, StringAttr(file))
                if end is not None and is_range:
                    out.numbers((line, column, *end))
                else:
                    out.varint(line)
                    out.varint(column)
            case locations.UnknownLocation():
                out.varint(AttributeCode.UNKNOWN_LOCATION)
            case locations.NamedLocation():
                self._start(out, AttributeCode.NAMED_LOCATION, StringAttr(location.name), location.child)
            case locations.CallSiteLocation():
                self._start(out, AttributeCode.CALL_SITE_LOCATION, location.callee, location.caller)
            case locations.FusedLocation(metadata=None):
                out.varint(AttributeCode.FUSED_LOCATION)
                out.numbers(self.numbers_of(location.parts))
            case locations.FusedLocation(metadata=Attribute() as metadata):
                out.varint(AttributeCode.FUSED_LOCATION_WITH_METADATA)
                out.numbers(self.numbers_of(location.parts))
                out.varint(self.number(metadata))


def _write_bits(bits: int, width: int, out: Output) -> None:
    if width <= 8:
        out.append(bits)
    elif width <= _WORD:
        out.signed(bits)
    else:
        count, size = max(1, -(-bits.bit_length() // _WORD)), _WORD // 8
        data = bits.to_bytes(count * size, "little")
        out.varint(count)
        for at in range(0, len(data), size):
            out.signed(int.from_bytes(data[at : at + size], "little"))
