"""How a property, which ops hold as a plain Python value, is written as an attribute and in custom syntax."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from minimlir.ir.attributes import (
    UNIT,
    ArrayAttr,
    IntegerAttr,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
    wrap,
)
from minimlir.ir.declared import DialectAttr, join_name, split_name
from minimlir.ir.dialect import declare
from minimlir.ir.elements import DenseArrayAttr
from minimlir.ir.errors import IRError
from minimlir.ir.interned import Attribute, Show, Type
from minimlir.ir.strings import bare_or_quoted
from minimlir.ir.types import I1, I32, I64, INDEX, bit_width

T = TypeVar("T")
AttributeT = TypeVar("AttributeT", bound=Attribute)
TypeT = TypeVar("TypeT", bound=Type)

DYNAMIC = -(1 << 63)
"""What stands in an array of sizes for one that an operand gives."""


class Codec(Generic[T]):
    """By default the custom spelling is that of the attribute."""

    description = "an attribute"
    rule = "attribute"
    """The Lark expansion of the custom spelling; `read` gets what it matched."""

    def encode(self, value: T) -> Attribute | None:
        """`None` leaves the property out."""
        raise NotImplementedError

    def try_decode(self, attribute: Attribute) -> T | None:
        raise NotImplementedError

    def decode(self, attribute: Attribute) -> T:
        value = self.try_decode(attribute)
        if value is None:
            raise IRError(f"expected {self.description}, found {attribute}")
        return value

    def read(self, parts: Sequence[Any]) -> T:
        return self.decode(parts[0])

    def write(self, value: T, show: Show) -> str:
        attribute = self.encode(value)
        return "" if attribute is None else show(attribute)


class AttributeOf(Codec[AttributeT]):
    """The attribute itself. A field annotated with an attribute class gets this codec."""

    def __init__(self, kind: type[AttributeT]) -> None:
        self.kind = kind
        self.description = f"an attribute of kind {getattr(kind, '__name__', kind)}"

    def encode(self, value: AttributeT) -> Attribute:
        return value

    def try_decode(self, attribute: Attribute) -> AttributeT | None:
        return attribute if isinstance(attribute, self.kind) else None


class TypeOf(Codec[TypeT]):
    rule = "type"

    def __init__(self, kind: type[TypeT]) -> None:
        self.kind = kind
        self.description = f"a type of kind {getattr(kind, '__name__', kind)}"

    def encode(self, value: TypeT) -> Attribute:
        return TypeAttr(value)

    def try_decode(self, attribute: Attribute) -> TypeT | None:
        value = attribute.value if isinstance(attribute, TypeAttr) else None
        return value if isinstance(value, self.kind) else None

    def read(self, parts: Sequence[Any]) -> TypeT:
        return self.decode(TypeAttr(parts[0]))


def _fitted(number: int, type: Type) -> int:
    """As in an attribute, a number may be written signed or unsigned."""
    width = bit_width(type)
    if not -(1 << (width - 1)) <= number < 1 << width:
        raise IRError(f"expected an integer of type {type}, found {number}")
    return wrap(number, type)


class Integer(Codec[int]):
    """Spelled as a bare number."""

    rule = "integer"

    def __init__(self, type: Type) -> None:
        self.type = type
        self.description = f"an integer of type {type}"

    def encode(self, value: int) -> Attribute:
        return IntegerAttr(value, self.type)

    def try_decode(self, attribute: Attribute) -> int | None:
        return attribute.value if isinstance(attribute, IntegerAttr) and attribute.type is self.type else None

    def read(self, parts: Sequence[Any]) -> int:
        return _fitted(parts[0], self.type)

    def write(self, value: int, show: Show) -> str:
        return str(value)


class _Bool(Codec[bool]):
    description = "true or false"

    def encode(self, value: bool) -> Attribute:
        return IntegerAttr(value, I1)

    def try_decode(self, attribute: Attribute) -> bool | None:
        return bool(attribute.value) if isinstance(attribute, IntegerAttr) and attribute.type is I1 else None


class Keyword(Codec[bool]):
    """A unit attribute that is there or not; spelled as `word` when it is."""

    description = "a unit attribute"

    def __init__(self, word: str) -> None:
        self.word = word
        self.rule = f'"{word}"'

    def encode(self, value: bool) -> Attribute | None:
        return UNIT if value else None

    def try_decode(self, attribute: Attribute) -> bool | None:
        return attribute is UNIT or None

    def read(self, parts: Sequence[Any]) -> bool:
        return True

    def write(self, value: bool, show: Show) -> str:
        return self.word if value else ""


class _String(Codec[str]):
    description = "a string"
    rule = "string"

    def encode(self, value: str) -> Attribute:
        return StringAttr(value)

    def try_decode(self, attribute: Attribute) -> str | None:
        return attribute.value if isinstance(attribute, StringAttr) else None

    def read(self, parts: Sequence[Any]) -> str:
        return str(parts[0])


class _SymbolName(_String):
    rule = "symbol"

    def write(self, value: str, show: Show) -> str:
        return f"@{bare_or_quoted(value)}"


class _SymbolReference(_SymbolName):
    description = "a flat symbol reference"

    def encode(self, value: str) -> Attribute:
        return SymbolRefAttr(value)

    def try_decode(self, attribute: Attribute) -> str | None:
        return attribute.root if isinstance(attribute, SymbolRefAttr) and not attribute.nested else None


class DenseArray(Codec[tuple[int, ...]]):
    """`array<i64: 1, 2>`, spelled `[1, 2]`."""

    rule = '"[" (integer ("," integer)*)? "]"'

    def __init__(self, element: Type) -> None:
        self.element = element
        self.description = f"an array<{element}>"

    def encode(self, value: tuple[int, ...]) -> Attribute:
        return DenseArrayAttr(self.element, value)

    def try_decode(self, attribute: Attribute) -> tuple[int, ...] | None:
        if isinstance(attribute, DenseArrayAttr) and attribute.element is self.element:
            return attribute.numbers
        return None

    def read(self, parts: Sequence[Any]) -> tuple[int, ...]:
        return tuple([_fitted(number, self.element) for number in parts])

    def write(self, value: tuple[int, ...], show: Show) -> str:
        return f"[{', '.join(map(str, value))}]"


class Converted(Codec[T]):
    """Another codec's values, seen through a pair of functions."""

    def __init__(self, inner: Codec[Any], load: Callable[[Any], T | None], store: Callable[[T], Any]) -> None:
        self.inner, self.load, self.store = inner, load, store
        self.description = inner.description

    def encode(self, value: T) -> Attribute | None:
        return self.inner.encode(self.store(value))

    def try_decode(self, attribute: Attribute) -> T | None:
        value = self.inner.try_decode(attribute)
        return None if value is None else self.load(value)


class ArrayOf(Codec[tuple[T, ...]]):
    """`[a, b]`."""

    def __init__(self, element: Codec[T]) -> None:
        self.element = element
        self.description = f"an array, each element {element.description}"

    def encode(self, value: tuple[T, ...]) -> Attribute:
        encoded = map(self.element.encode, value)
        return ArrayAttr(tuple([element for element in encoded if element is not None]))

    def try_decode(self, attribute: Attribute) -> tuple[T, ...] | None:
        if not isinstance(attribute, ArrayAttr):
            return None
        values = [value for value in map(self.element.try_decode, attribute.elements) if value is not None]
        return tuple(values) if len(values) == len(attribute.elements) else None


class Numbered(Codec[str]):
    """One of some words, stored as its number and spelled bare, like the predicate of a comparison."""

    rule = "word | string"

    def __init__(self, words: Sequence[str] | Mapping[int, str], type: Type = I64) -> None:
        self.words = dict(words if isinstance(words, Mapping) else enumerate(words))
        self.numbers = {word: number for number, word in self.words.items()}
        self.type = type
        self.description = f"one of {', '.join(self.numbers)}"

    def encode(self, value: str) -> Attribute:
        return IntegerAttr(self.numbers[value], self.type)

    def try_decode(self, attribute: Attribute) -> str | None:
        number = attribute.value if isinstance(attribute, IntegerAttr) and attribute.type is self.type else -1
        return self.words.get(number)

    def read(self, parts: Sequence[Any]) -> str:
        if parts[0] not in self.numbers:
            raise IRError(f"expected {self.description}, found '{parts[0]}'")
        return str(parts[0])

    def write(self, value: str, show: Show) -> str:
        return bare_or_quoted(value)


class Enum(Codec[T]):
    """Declares the attribute `#dialect.name<words>`, which custom syntax spells `<words>`.

    With `bare` it is `#dialect<name words>`, and custom syntax has the words alone.
    """

    rule = "BODY | attribute"
    separator = ","

    def __init__(self, name: str, words: Sequence[str], bare: bool = False) -> None:
        self.name, self.words, self.bare = name, tuple(words), bare
        self.description = f"one of {', '.join(words)}" if bare else f"#{name}<{' | '.join(words)}>"
        if bare:
            self.rule = 'word ("|" word)* | string | attribute'
        declare("attribute", name, self)

    def from_words(self, words: list[str]) -> T | None:
        raise NotImplementedError

    def to_words(self, value: T) -> str:
        raise NotImplementedError

    def encode(self, value: T) -> Attribute:
        return DialectAttr(*join_name(self.name, " " * self.bare + self.write(value, str)))

    def try_decode(self, attribute: Attribute) -> T | None:
        if not isinstance(attribute, DialectAttr):
            return None
        name, text = split_name(attribute.name, attribute.body)
        text = " ".join([line.partition("//")[0] for line in text.splitlines()]).strip()
        if name != self.name or self.bare == text.startswith("<"):
            return None
        return self._from_text(text if self.bare else text[1:-1])

    def _from_text(self, text: str) -> T | None:
        return self.from_words(_split_words(text, self.separator))

    def read(self, parts: Sequence[Any]) -> T:
        if not isinstance(parts[0], str):
            return self.decode(parts[0])
        if not self.bare:
            return self.decode(DialectAttr(self.name, parts[0]))
        value = self._from_text("|".join(parts))
        if value is None:
            raise IRError(f"expected {self.description}, found '{parts[0]}'")
        return value

    def write(self, value: T, show: Show) -> str:
        return self.to_words(value) if self.bare else f"<{self.to_words(value)}>"


def _split_words(text: str, separator: str) -> list[str]:
    return [word.strip().strip('"') for word in text.split(separator.strip())]


class Choice(Enum[str]):
    """One word: `#vector.kind<add>`."""

    def from_words(self, words: list[str]) -> str | None:
        return words[0] if len(words) == 1 and words[0] in self.words else None

    def to_words(self, value: str) -> str:
        return bare_or_quoted(value)


class _WordSets:
    """`nothing` is the word for the empty set, and `groups` has words that stand for several others."""

    def __init__(
        self, words: Sequence[str], separator: str, nothing: str, groups: Mapping[str, Sequence[str]]
    ) -> None:
        self.words, self.separator, self.nothing, self.groups = words, separator, nothing, groups

    def read(self, words: list[str]) -> frozenset[str] | None:
        found = {each for word in words if word != self.nothing for each in self.groups.get(word, [word])}
        return frozenset(found) if found.issubset(self.words) else None

    def write(self, value: frozenset[str]) -> str:
        group = next((word for word, members in self.groups.items() if value == set(members)), "")
        return group or self.separator.join([word for word in self.words if word in value]) or self.nothing


class Flags(Enum[frozenset[str]]):
    """A set of words: `#arith.overflow<nsw, nuw>`. `everything` is the word for all of them."""

    def __init__(
        self,
        name: str,
        words: Sequence[str],
        separator: str = ", ",
        everything: str = "",
        *,
        nothing: str = "none",
        groups: Mapping[str, Sequence[str]] | None = None,
        bare: bool = False,
    ) -> None:
        super().__init__(name, words, bare)
        self.separator, self.everything = separator, everything
        groups = {**({everything: words} if everything else {}), **(groups or {})}
        self.sets = _WordSets(words, separator, nothing, groups)

    def from_words(self, words: list[str]) -> frozenset[str] | None:
        return self.sets.read(words)

    def to_words(self, value: frozenset[str]) -> str:
        return self.sets.write(value)


class Bits(Codec[frozenset[str]]):
    """A set of words, stored as the sum of their numbers. It is spelled `a`, `"a|b"` or `keyword<a, b>`."""

    def __init__(
        self,
        numbers: Mapping[str, int],
        type: Type,
        *,
        separator: str = "|",
        nothing: str = "none",
        groups: Mapping[str, Sequence[str]] | None = None,
        keyword: str = "",
    ) -> None:
        self.numbers, self.type, self.keyword = numbers, type, keyword
        self.sets = _WordSets(list(numbers), separator, nothing, groups or {})
        self.rule = f'"{keyword}" BODY' if keyword else "word | string"
        self.description = f"some of {', '.join(numbers)}"

    def encode(self, value: frozenset[str]) -> Attribute:
        return IntegerAttr(sum([self.numbers[word] for word in value]), self.type)

    def try_decode(self, attribute: Attribute) -> frozenset[str] | None:
        if not isinstance(attribute, IntegerAttr) or attribute.type is not self.type:
            return None
        words = frozenset([word for word, number in self.numbers.items() if attribute.unsigned & number])
        return words if self.encode(words) is attribute else None

    def read(self, parts: Sequence[Any]) -> frozenset[str]:
        value = self.sets.read(
            _split_words(parts[0][1:-1] if self.keyword else parts[0], self.sets.separator)
        )
        if value is None:
            raise IRError(f"expected {self.description}, found '{parts[0]}'")
        return value

    def write(self, value: frozenset[str], show: Show) -> str:
        text = self.sets.write(value)
        return f"{self.keyword}<{text}>" if self.keyword else bare_or_quoted(text)


BOOL = _Bool()
STRING = _String()
SYMBOL_NAME = _SymbolName()
SYMBOL_REFERENCE = _SymbolReference()
INT32, INT64, INDEX_INT = Integer(I32), Integer(I64), Integer(INDEX)
INT32_ARRAY, INT64_ARRAY = DenseArray(I32), DenseArray(I64)
SIZES: Codec[tuple[int | None, ...]] = Converted(
    INT64_ARRAY,
    lambda numbers: tuple([None if number == DYNAMIC else number for number in numbers]),
    lambda sizes: tuple([DYNAMIC if size is None else size for size in sizes]),
)
