"""Seeded elements, chosen to bring faults out."""

import itertools
import math
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, Final

import numpy as np

from minimlir.ir import AnyMemRefType, ComplexType, FloatType, IndexType, IntegerType, Type, bit_width
from minimlir.ir.ownership import on_change
from minimlir.semantics.checker.boundaries import Boundaries
from minimlir.semantics.interpreter import floats
from minimlir.semantics.interpreter.bits import from_bits
from minimlir.semantics.interpreter.faults import Unsupported
from minimlir.semantics.interpreter.meanings import SAMPLERS
from minimlir.semantics.interpreter.memory import Contents, cell_type, lanes_of
from minimlir.semantics.interpreter.values import POISON, Array, Datum, Token, array_of, filled, signed

COUNTING: Final = "counting"
"""A different number at each position, as far as the type allows."""
MIXED: Final = "mixed"
SMALL: Final = "small"
"""Numbers that may serve as indices."""
BELOW_ZERO: Final = "below zero"
"""Small negative numbers."""
EDGES: Final = "edges"
SPECIAL: Final = "special"
"""The few edges at which most identities fail, in turn."""
BOUNDARY: Final = "boundary"
"""The boundary values of a program, in turn."""
MODERATE: Final = "moderate"
"""Floats between -1 and 1, on which a sum in any order is about the same."""
ONE_SIGN: Final = "one sign"
"""Floats up to 10 that cannot cancel."""
POISONED: Final = "poisoned"
ZEROS: Final = "zeros"
ONES: Final = "ones"
BITS: Final = "bits"
"""One number throughout, whose bits are the seed."""

SPECIALS: Final = 5
_PARTS: Final = 61  # How far apart the parts of neighbouring values of a declared type are drawn.
PERIOD: Final = 4093  # A prime, so that the rows of a large array still differ.


def scramble(*numbers: int) -> int:
    """64 bits that depend on all of these, and are the same on every platform."""
    state = 0
    for number in numbers:
        state = (state + number + 1) * 0x9E3779B97F4A7C15 % (1 << 64)
        state = (state ^ state >> 29) * 0xBF58476D1CE4E5B9 % (1 << 64)
        state ^= state >> 32
    return state


def is_number(type: Type) -> bool:
    return isinstance(type, IntegerType | IndexType | FloatType)


@cache
def edges_of(type: Type) -> list[Datum]:
    if isinstance(type, FloatType):
        format, rounded = type.format, floats.rounding(type)
        extremes = [format.largest(), format.smallest(), format.one() + 1, format.infinity()]
        numbers = [0.0, 1.0, 0.5, 2.5, 0.1, 3.0, *[floats.from_bits(bits, type) for bits in extremes]]
        found = [rounded(sign * number) for number in numbers for sign in (1, -1)]
        nan = floats.from_bits(format.nan(), type)
        return [number if number == number else nan for number in [*found, math.nan, math.nan]]
    assert isinstance(type, IntegerType | IndexType)
    powers = [1 << bits for bits in (7, 8, 15, 16, 31, 32) if bits < type.width - 1]
    half = 1 << type.width >> 1
    integers = [0, 1, -1, 2, -2, type.width - 1, type.width, half, half - 1, half + 1, half >> 1]
    return [signed(number, type.width) for number in [*integers * 2, *powers, *[each - 1 for each in powers]]]


def _specials(type: Type) -> list[Datum]:
    if isinstance(type, FloatType):
        format = type.format
        patterns = [format.nan(), format.infinity(), format.infinity(True)]
        return [
            *map(floats.rounding(type), (-0.0, 0.0)),
            *[floats.from_bits(bits, type) for bits in patterns],
        ]
    half = 1 << bit_width(type) >> 1
    return [number_of(number, type) for number in (half, -1, 0, 1, half - 1)]


@dataclass(frozen=True)
class Fill:
    """A rule that gives the element at each position."""

    style: str = COUNTING
    seed: int = 0
    boundaries: Boundaries | None = None

    def element(self, type: Type, position: int) -> Datum:
        if lanes := lanes_of(type):
            count = math.prod(lanes)
            return array_of(
                (self.element(cell_type(type), position * count + n) for n in range(count)), lanes
            )
        return _element(self, type, position % PERIOD)

    def contents(self, cell: Type) -> Contents:
        return _Contents(self, cell)

    def array(self, type: Type, shape: tuple[int, ...]) -> Array:
        if self.style in (ZEROS, ONES, BITS, POISONED):
            return filled(shape, self.element(type, 0))
        count = min(math.prod(shape), PERIOD)
        return np.resize(array_of((self.element(type, n) for n in range(count)), [count]), shape)


PLAIN: Final = Fill()


@dataclass(frozen=True)
class _Contents:
    """Unlike a closure, it is equal to its like, so that two buffers need not be read to be compared."""

    fill: Fill
    cell: Type
    period = PERIOD

    def __call__(self, address: int) -> Datum:
        return _element(self.fill, self.cell, address % PERIOD)


@lru_cache(maxsize=1 << 16)
def _element(fill: Fill, type: Type, position: int) -> Datum:
    style, seed = fill.style, fill.seed
    if style == POISONED:
        return POISON
    if isinstance(type, ComplexType):
        parts: list[Any] = [_element(fill, type.element, 2 * position + part) for part in (0, 1)]
        return complex(*parts)
    if isinstance(type, AnyMemRefType):
        raise Unsupported("memory that holds memrefs from outside is not supported")
    if sample := SAMPLERS.get(type.__class__):
        positions = itertools.count(position * _PARTS)
        drawn: Datum = sample(type, lambda part: fill.element(part, next(positions)))
        return drawn
    if not is_number(type):
        return Token(seed + position)
    if style in (COUNTING, ZEROS, ONES) and not (style == COUNTING and bit_width(type) == 1):
        return number_of(seed + position + 1 if style == COUNTING else int(style == ONES), type)
    if style == BITS:
        return from_bits(seed, type)
    if style == SPECIAL:
        return _specials(type)[(seed + position) % SPECIALS]
    if fill.boundaries is not None and (values := fill.boundaries.values(type)):
        return values[(seed + position) % len(values)]
    noise = scramble(seed, position)
    if style == EDGES:
        return edges_of(type)[noise % len(edges_of(type))]
    if style in (SMALL, BELOW_ZERO):
        return number_of(noise % 4 - 4 * (style == BELOW_ZERO), type)
    if isinstance(type, FloatType):
        number = (noise % 2001 - 1000) / 96
        if style == ONE_SIGN:
            number = abs(number) * (-1) ** seed
        return floats.rounding(type)(number / 10.5 if style == MODERATE else number)
    return number_of(noise if noise >> 63 else noise % 401 - 200, type)


on_change(_element.cache_clear)


def number_of(number: int, type: Type) -> Datum:
    """An integer, wrapped into the range where this type holds each one exactly."""
    if isinstance(type, FloatType):
        limit = 1 << min(type.format.precision, type.format.max_exponent + 1)
        return floats.rounding(type)(float(math.fmod(number, limit)))
    return signed(number, bit_width(type))
