"""The builtin attributes, but for arrays of numbers (`elements`), affine maps and locations."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from minimlir.ir.caching import cached_property
from minimlir.ir.declared import DialectAttr as DialectAttr
from minimlir.ir.declared import type_suffix
from minimlir.ir.interned import Attribute, Show, Type
from minimlir.ir.strings import bare_or_quoted, quoted
from minimlir.ir.types import F64, I1, I64, FloatType, IndexType, IntegerType


def to_signed(value: int, width: int) -> int:
    """`value` wrapped into the range of a signed integer of this width."""
    half = (1 << width) >> 1
    return ((value + half) & ((1 << width) - 1)) - half


def to_unsigned(value: int, width: int) -> int:
    return value & ((1 << width) - 1)


def wrap(value: int, type: Type) -> int:
    """The number that stands for `value` in an integer or index type: signed, but for `ui` types."""
    assert isinstance(type, (IntegerType, IndexType)), f"{type} is no integer type"
    unsigned = isinstance(type, IntegerType) and type.sign == "u"
    return to_unsigned(value, type.width) if unsigned else to_signed(value, type.width)


def integer_text(value: int, type: Type) -> str:
    if type is I1:
        return "true" if value else "false"
    if value.bit_length() < 10_000:
        return str(value)
    if value.bit_length() > 100_000:  # Decimal digits take quadratic time.
        return hex(value)
    from decimal import Decimal  # `str` refuses integers of more than 4,300 digits.

    return str(Decimal(value))


class UnitAttr(Attribute):
    def spell(self, show: Show) -> str:
        return "unit"


class IntegerAttr(Attribute):
    value: int
    """Wrapped to the type's width, and signed unless the type is unsigned: `true` is -1."""
    type: Type = I64

    @classmethod
    def normalize(cls, *fields: Any) -> tuple[Any, ...]:
        return wrap(*fields), fields[1]

    @property
    def unsigned(self) -> int:
        assert isinstance(self.type, (IntegerType, IndexType))
        return to_unsigned(self.value, self.type.width)

    def spell(self, show: Show) -> str:
        number = integer_text(self.value, self.type)
        return number if self.type is I1 else f"{number} : {show(self.type)}"


class FloatAttr(Attribute):
    """`FloatAttr(1.5, F32)` is that number, rounded. An `int` gives the bits: write `bits=` to say so."""

    bits: int
    type: FloatType

    if TYPE_CHECKING:

        def __init__(self, bits: int | float, type: FloatType) -> None: ...

    else:

        def __new__(cls, *fields, **named):
            if not fields:
                return super().__new__(cls, **named)
            number, type = fields if len(fields) == 2 else cls._in_order(fields, named)
            if number.__class__ is not int and not hasattr(number, "__index__"):
                number = type.format.encode(float(number))
            elif number and number < 1 << type.format.precision >> 1:
                _warn_of_bits(number, type)
            return super().__new__(cls, int(number), type)

    @staticmethod
    def of(value: float, type: FloatType) -> FloatAttr:
        return FloatAttr(type.format.encode(value), type)

    @property
    def value(self) -> float:
        return self.type.format.decode(self.bits)

    def spell(self, show: Show) -> str:
        return f"{self.type.format.spell(self.bits)} : {show(self.type)}"


def _warn_of_bits(bits: int, type: FloatType) -> None:
    """Those of a denormal number, or negative ones, were most likely meant as a value."""
    caller = sys._getframe(2)
    is_ours = caller.f_globals.get("__name__", "").startswith("minimlir.")
    # A pickle is loaded without naming the class.
    if not is_ours and "FloatAttr" in caller.f_code.co_names:
        import warnings

        advice = f"write {bits}.0 for the number, or bits={bits}"
        warnings.warn(
            f"FloatAttr({bits}, ...) gives the bits of an {type}, not its value: {advice}", stacklevel=3
        )


class StringAttr(Attribute):
    value: str
    type: Type | None = None

    def spell(self, show: Show) -> str:
        return quoted(self.value) + type_suffix(self.type, show)


class TypeAttr(Attribute):
    value: Type

    def spell(self, show: Show) -> str:
        return show(self.value)


class SymbolRefAttr(Attribute):
    root: str
    nested: tuple[str, ...] = ()

    def spell(self, show: Show) -> str:
        return "::".join([f"@{bare_or_quoted(name)}" for name in (self.root, *self.nested)])


class ArrayAttr(Attribute):
    elements: tuple[Attribute, ...]

    def spell(self, show: Show) -> str:
        return f"[{', '.join([without_default_type(element, show) for element in self.elements])}]"


class DictionaryAttr(Attribute):
    entries: tuple[tuple[str, Attribute], ...] = ()
    """Sorted by name."""

    @staticmethod
    def of(entries: Mapping[str, Attribute]) -> DictionaryAttr:
        return DictionaryAttr(tuple(entries.items()))

    @classmethod
    def normalize(cls, *fields: Any) -> tuple[Any, ...]:
        return (tuple(sorted(fields[0], key=lambda entry: entry[0])),)

    @cached_property
    def mapping(self) -> Mapping[str, Attribute]:
        return dict(self.entries)

    def get(self, name: str) -> Attribute | None:
        return self.mapping.get(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self.mapping)

    def __len__(self) -> int:
        return len(self.entries)

    def spell(self, show: Show) -> str:
        return entries_text(self.entries, show)


class DistinctAttr(Attribute):
    """Equal only to itself, whatever it wraps. The printer numbers these anew."""

    alias: ClassVar[str] = "distinct"

    identity: int
    value: Attribute

    def spell(self, show: Show) -> str:
        return self.spell_as(self.identity, show)

    def spell_as(self, number: int, show: Show) -> str:
        return f"distinct[{number}]<{'' if self.value is UNIT else show(self.value)}>"


class PoisonAttr(Attribute, name="ub.poison"):
    """The constant that a `ub.poison` op stands for."""


UNIT = UnitAttr()
TRUE, FALSE = IntegerAttr(1, I1), IntegerAttr(0, I1)
NO_ATTRIBUTES = DictionaryAttr()
POISON = PoisonAttr()


def entries_text(entries: Iterable[tuple[str, Attribute]], show: Show) -> str:
    texts = [bare_or_quoted(name) + ("" if value is UNIT else f" = {show(value)}") for name, value in entries]
    return f"{{{', '.join(texts)}}}"


def without_default_type(attribute: Attribute, show: Show) -> str:
    """The text of an attribute, less the `i64` or `f64` that a reader would assume."""
    text = show(attribute)
    if isinstance(attribute, IntegerAttr) and attribute.type is I64:
        return text.removesuffix(" : i64")
    if isinstance(attribute, FloatAttr) and attribute.type is F64 and not text.startswith("0x"):
        return text.removesuffix(" : f64")
    return text
