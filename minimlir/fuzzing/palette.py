"""Drawing the numbers and types at which rules tend to go wrong."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import Final, TypeVar

from minimlir.ir import (
    F16,
    F32,
    F64,
    I1,
    I8,
    I16,
    I32,
    I64,
    INDEX,
    Attribute,
    FloatAttr,
    FloatType,
    IntegerAttr,
    IntegerType,
    Type,
    bit_width,
)
from minimlir.ir.attributes import to_signed
from minimlir.ir.types import BF16

T = TypeVar("T")

INTEGER_TYPES: Final = (I1, I1, IntegerType(2), IntegerType(4), I8, I8, I16, I32, I64, I64, IntegerType(128))
FLOAT_TYPES: Final = (F16, F16, BF16, F32, F32, F64, F64, FloatType("f8E4M3FN"), FloatType("f8E5M2"))
_FLOATS: Final = (0.0, -0.0, 0.0, -0.0, 1.0, -1.0, 2.0, 0.5, 3.0, 0.1, -2.5, 2.0**24 + 1, 1e30, 1e-30)
_MAX_SIZE: Final = 16


class Palette:
    def __init__(self, random: Random, numbers: Sequence[int]) -> None:
        self.random = random
        self.numbers = list(dict.fromkeys(numbers)) or [2]
        """Those of the program, whose neighbours are worth a try."""

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def pick(self, options: Sequence[T]) -> T:
        """Raises `IndexError` if there is none."""
        return options[int(self.random.random() * len(options))]

    def integer(self, old: int, width: int = 64, edginess: float = 0.06) -> int:
        """Another number than `old`, in most cases."""
        first, second = self.pick(self.numbers), self.pick(self.numbers)
        if self.chance(edginess):
            power = (
                1
                << self.pick([width - 1, width - 1, width - 2, width // 2, self.random.randrange(width)])
                % width
            )
            options = [
                power,
                power - 1,
                power + 1,
                -power,
                width,
                width - 1,
                width - first,
                width + 1,
                width // 2,
            ]
        elif self.chance(0.55):
            options = [
                0,
                0,
                1,
                1,
                -1,
                -1,
                2,
                3,
                old + 1,
                old + 1,
                old - 1,
                old - 1,
                -old,
                -old,
                2 * old,
                old // 2,
            ]
        else:
            options = [
                first,
                first,
                first + 1,
                first - 1,
                -first,
                first + second,
                first - second,
                first * second,
            ]
            options.append(self.random.randint(-9, 17))
        options = [to_signed(number, width) for number in options]
        return self.pick([number for number in options if number != old] or options)

    def size(self, old: int | None) -> int:
        near = [number for number in self.numbers if 1 < number <= _MAX_SIZE] or [5]
        options = [1, 1, 1, 1, 2, 2, 3, 4, 0, self.pick(near), self.pick(near), self.pick(near)]
        if old is not None and old <= _MAX_SIZE:
            options += [old + 1, max(old - 1, 1), 2 * old, (old + 1) // 2]
        return self.pick([size for size in options if size != old])

    def element(self, old: Type) -> Type:
        if isinstance(old, FloatType) != self.chance(0.12):
            options: list[Type] = list(FLOAT_TYPES)
        else:
            options = [*INTEGER_TYPES, INDEX, INDEX]
        return self.pick([type for type in options if type is not old])

    def scalar(self, type: Type, old: Attribute | None = None) -> Attribute:
        if isinstance(type, FloatType):
            return self._float(type, old if isinstance(old, FloatAttr) else FloatAttr.of(1.0, type))
        number = old.value if isinstance(old, IntegerAttr) else self.random.randint(-2, 5)
        return IntegerAttr(self.integer(number, bit_width(type) or 1, 0.08 if type is INDEX else 0.3), type)

    def _float(self, type: FloatType, old: FloatAttr) -> FloatAttr:
        format, is_negative = type.format, self.chance(0.4)
        if self.chance(0.6):
            return FloatAttr.of(self.pick([*_FLOATS, -old.value, -old.value, 2 * old.value]), type)
        edges = [format.infinity, format.infinity, format.nan, format.nan, format.largest, format.smallest]
        if self.chance(0.8):
            return FloatAttr(self.pick(edges)(is_negative), type)
        return FloatAttr((old.bits + self.pick([1, -1])) % (1 << type.width), type)

    def reordered(self, items: Sequence[T]) -> list[T]:
        changed = list(items)
        if self.chance(0.3):
            self.random.shuffle(changed)
        elif len(changed) > 1:
            first, second = self.random.sample(range(len(changed)), 2)
            changed[first], changed[second] = changed[second], changed[first]
        return changed
