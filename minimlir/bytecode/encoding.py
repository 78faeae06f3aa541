"""The numbers that the format assigns, and its variable-width integers."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from enum import IntEnum, auto
from typing import TypeVar

from minimlir.ir.attributes import to_signed
from minimlir.ir.errors import IRError

T = TypeVar("T")

MAGIC = b"ML\xefR"
PADDING = b"\xcb"
ALIGNED = 0x80
"""In the first byte of a section: an alignment and padding follow its length."""

# The version of the format that brought each feature.
DIALECT_VERSIONS = 1
ISOLATED_SECTIONS = 2
USE_LIST_ORDERS = 3
OPTIONAL_ARGUMENT_LOCATIONS = 4
PROPERTIES = 5
NATIVE_SEGMENT_SIZES = 6
VERSION = 6

# The parts that an op has.
HAS_ATTRIBUTES, HAS_RESULTS, HAS_OPERANDS, HAS_SUCCESSORS = 1, 2, 4, 8
HAS_REGIONS, HAS_USE_LIST_ORDERS, HAS_PROPERTIES = 16, 32, 64

FLOAT_NAMES = ("bf16", "f16", "f32", "f64", "f80", "f128")
"""From `TypeCode.BF16` on. The other float types are stored as text."""
SIGNS = ("", "s", "u")


class Section(IntEnum):
    STRING = 0
    DIALECT = auto()
    ATTRIBUTE = auto()
    ATTRIBUTE_OFFSET = auto()
    IR = auto()
    RESOURCE = auto()
    RESOURCE_OFFSET = auto()
    DIALECT_VERSION = auto()
    PROPERTY = auto()

    @property
    def title(self) -> str:
        return f"the {self.name.lower().replace('_', ' ')} section"


class ResourceKind(IntEnum):
    BLOB = 0
    BOOL = auto()
    STRING = auto()


class AttributeCode(IntEnum):
    ARRAY = 0
    DICTIONARY = auto()
    STRING = auto()
    TYPED_STRING = auto()
    FLAT_SYMBOL_REFERENCE = auto()
    SYMBOL_REFERENCE = auto()
    TYPE = auto()
    UNIT = auto()
    INTEGER = auto()
    FLOAT = auto()
    CALL_SITE_LOCATION = auto()
    FILE_LOCATION = auto()
    FUSED_LOCATION = auto()
    FUSED_LOCATION_WITH_METADATA = auto()
    NAMED_LOCATION = auto()
    UNKNOWN_LOCATION = auto()
    DENSE_RESOURCE = auto()
    DENSE_ARRAY = auto()
    DENSE = auto()
    DENSE_STRINGS = auto()
    SPARSE = auto()
    DISTINCT = auto()
    FILE_RANGE = auto()


class TypeCode(IntEnum):
    INTEGER = 0
    INDEX = auto()
    FUNCTION = auto()
    BF16 = auto()
    COMPLEX = 9
    MEMREF = auto()
    MEMREF_WITH_SPACE = auto()
    NONE = auto()
    TENSOR = auto()
    TENSOR_WITH_ENCODING = auto()
    TUPLE = auto()
    UNRANKED_MEMREF = auto()
    UNRANKED_MEMREF_WITH_SPACE = auto()
    UNRANKED_TENSOR = auto()
    VECTOR = auto()
    SCALABLE_VECTOR = auto()


class Cursor:
    """Reads a stretch of a file. Positions count from the start of the file, and nothing is copied."""

    __slots__ = ("at", "data", "end")

    def __init__(self, data: bytes, at: int, end: int) -> None:
        self.data = data
        self.at = at
        self.end = end

    @property
    def remaining(self) -> int:
        return self.end - self.at

    def damage(self, cause: str) -> IRError:
        return IRError(f"the bytecode is damaged or cut short near byte {self.at}: {cause}")

    def copy(self) -> Cursor:
        return Cursor(self.data, self.at, self.end)

    def byte(self) -> int:
        if self.at >= self.end:
            raise self.damage("the data ends too early")
        self.at += 1
        return self.data[self.at - 1]

    def varint(self) -> int:
        """The trailing zeros of the first byte tell how many bytes follow."""
        first = self.byte()
        if first & 1:
            return first >> 1
        extra = (first & -first).bit_length() - 1 if first else 8
        rest = int.from_bytes(self.view(extra), "little")
        return (rest << 8 | first) >> (extra + 1) if first else rest

    def signed(self) -> int:
        number = self.varint()
        return (number >> 1) ^ -(number & 1)

    def flagged(self) -> tuple[int, bool]:
        number = self.varint()
        return number >> 1, bool(number & 1)

    def bounded(self, count: int) -> int:
        """A number of items that follow, each of which takes at least a byte."""
        if count > self.end - self.at:
            raise self.damage(f"a length of {count} exceeds the {self.remaining} bytes that are left")
        return count

    def items(self, read: Callable[[Cursor], T]) -> tuple[T, ...]:
        return tuple([read(self) for _ in range(self.bounded(self.varint()))])

    def entry(self, table: Sequence[T], index: int, noun: str) -> T:
        if index >= len(table):
            raise self.damage(f"there is no {noun} {index}")
        return table[index]

    def part(self, size: int) -> Cursor:
        self.at += self.bounded(size)
        return Cursor(self.data, self.at - size, self.at)

    def view(self, size: int) -> memoryview:
        self.at += self.bounded(size)
        return memoryview(self.data)[self.at - size : self.at]

    def text(self) -> str:
        """Up to the next zero byte."""
        end = self.data.find(0, self.at, self.end)
        if end < 0:
            raise self.damage("a string has no end")
        return decoded(self.view(end + 1 - self.at)[:-1])

    def align(self, alignment: int) -> None:
        if alignment.bit_count() != 1 or alignment >> 32:
            raise self.damage(f"the alignment {alignment} is no power of two below 2^32")
        if bytes(self.view(-self.at % alignment)).strip(PADDING):
            raise self.damage("expected padding")

    def section(self) -> tuple[Section, Cursor]:
        first = self.byte()
        kind, size = self.entry(list(Section), first & ~ALIGNED, "kind of section"), self.varint()
        if first & ALIGNED:
            self.align(self.varint())
        return kind, self.part(size)

    def nested_section(self, expected: Section) -> Cursor:
        kind, content = self.section()
        if kind is not expected:
            raise self.damage(f"expected {expected.title}, found {kind.title}")
        return content

    def finish(self, what: str) -> None:
        if self.at < self.end:
            raise self.damage(f"{self.remaining} bytes are left over after {what}")


class Output(bytearray):
    """The counterpart of `Cursor`."""

    def varint(self, number: int) -> None:
        if number < 0x80:
            self.append(number << 1 | 1)
        elif (size := (number.bit_length() + 6) // 7) <= 8:
            self += ((number << 1 | 1) << (size - 1)).to_bytes(size, "little")
        else:
            self += (number << 8).to_bytes(9, "little")

    def signed(self, number: int) -> None:
        number = to_signed(number, 64)
        self.varint((number << 1) ^ (number >> 63))

    def flagged(self, number: int, flag: bool) -> None:
        self.varint(number << 1 | flag)

    def numbers(self, numbers: Collection[int]) -> None:
        self.varint(len(numbers))
        for number in numbers:
            self.varint(number)

    def blob(self, data: bytes | bytearray) -> None:
        self.varint(len(data))
        self += data

    def section(self, kind: Section, content: Output) -> None:
        self.append(kind)
        self.blob(content)


def decoded(data: memoryview) -> str:
    return str(data, "utf-8", "surrogateescape")


def encoded(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")
