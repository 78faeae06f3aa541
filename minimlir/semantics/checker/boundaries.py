"""Boundary values: the numbers at which rounding, in any type that a program mentions, changes its way."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from minimlir.ir import FloatType, Type, bit_width
from minimlir.semantics.interpreter import floats
from minimlir.semantics.interpreter.values import fits


@dataclass(frozen=True)
class Boundaries:
    """What a program mentions."""

    float_types: tuple[FloatType, ...]
    converted_widths: tuple[int, ...]
    constants: tuple[float, ...]

    def values(self, type: Type) -> list[float] | list[int]:
        """In rising order, so that each boundary lies between its two neighbours."""
        return _floats(self, type) if isinstance(type, FloatType) else _integers(self, bit_width(type))


def _of_format(type: FloatType) -> Iterator[float]:
    """Its extremes, and the ties at which a wider number rounds one way or the other."""
    format = type.format
    least, largest = format.decode(format.smallest()), format.decode(format.largest())
    half_ulp, whole = 2.0**-format.precision, 2.0**format.precision
    yield from (least / 2, least, 1.5 * least, 2.0**format.min_exponent, largest)
    yield largest + 2.0 ** (format.max_exponent - format.precision)
    yield from (half_ulp, 1 + half_ulp, 1 + 3 * half_ulp, whole / 2, whole, whole + 1)


def _magnitudes(type: FloatType) -> Iterator[float]:
    """Between the extremes, with all bits in use. Where a square or a cube overflows is among them."""
    top = type.format.max_exponent
    exponents = {
        3,
        7,
        10,
        14,
        19,
        27,
        40,
        top // 3 + 1,
        top // 2,
        top // 2 + 1,
        top * 3 // 4,
        top - 2,
        top - 1,
    }
    for exponent in exponents:
        if exponent <= top:
            yield from (math.ldexp(math.e / 2, exponent), math.ldexp(math.pi / 2, -exponent - 1))


@lru_cache(maxsize=256)
def _floats(mentioned: Boundaries, type: FloatType) -> list[float]:
    format, rounded = type.format, floats.rounding(type)
    edges = [number for each in mentioned.float_types if each.width <= 64 for number in _of_format(each)]
    edges += [
        2.0 ** (width - sign) for width in mentioned.converted_widths if width < 1024 for sign in (0, 1)
    ]
    edges += [0.5, 1.0, 1.5, 2.5, *mentioned.constants]
    found = {rounded(sign * number) for number in (*edges, *_magnitudes(type)) for sign in (1, -1)}
    for bits in [format.encode(number) for number in edges]:
        found.update([format.decode(each) for each in (bits - 1, bits + 1) if 0 <= each <= format.largest()])
    return sorted(filter(math.isfinite, found))


@lru_cache(maxsize=256)
def _integers(mentioned: Boundaries, width: int) -> list[int]:
    """Those that a float just fails to hold, and those beside a tie, which suffer from rounding twice."""
    edges = [0]
    for format in [type.format for type in mentioned.float_types]:
        for top in (format.precision, format.max_exponent, width - 2):
            if format.precision <= top < width:
                edges += [1 << top, *[(1 << top) + (odd << top - format.precision) for odd in (1, 3)]]
    near = {sign * (edge + step) for edge in edges for step in (-1, 0, 1) for sign in (1, -1)}
    return sorted([number for number in near if fits(number, width)])
