"""What a value is at run time.

An integer is an `int`, signed whatever its type says (`true` is -1), and a float is a `float`. A vector
or tensor is a NumPy array of such objects, never changed once it is made. Any element may be `POISON`, so
an op that only moves elements needs no thought for widths or for poison.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Datum = Any
"""A scalar, an `Array`, a `MemRef`, a function or a `Token`."""


class _Poison:
    def __repr__(self) -> str:
        return "poison"


POISON: Final[Any] = _Poison()
"""The result of an op that broke its promise, or an element that was never written."""


@dataclass(frozen=True)
class Token:
    """A value of a type that nothing is known about."""

    number: int

    def __repr__(self) -> str:
        return f"token{self.number}"


def signed(number: int, width: int) -> int:
    half = (1 << width) >> 1
    return ((number + half) & ((1 << width) - 1)) - half


def unsigned(number: int, width: int) -> int:
    return number & ((1 << width) - 1)


def fits(number: int, width: int) -> bool:
    """Whether a signed integer of this width holds the number."""
    return (number if number >= 0 else ~number).bit_length() < width or number == 0


def boxed(element: Datum) -> Array:
    """An array of rank 0, even if the element is an array itself."""
    box = np.empty((), object)
    box[()] = element
    return box


def filled(shape: Sequence[int], element: Datum) -> Array:
    """A splat, which takes no memory."""
    return np.broadcast_to(boxed(element), tuple(shape))


def array_of(elements: Iterable[Datum], shape: Sequence[int]) -> Array:
    return np.fromiter(elements, object).reshape(shape)


def as_array(value: Datum) -> Array:
    return value if isinstance(value, np.ndarray) else boxed(value)
