"""What a value is at run time.

An integer is an `int`, signed whatever its type says (`true` is -1), and a float is a `float`. A vector
or tensor is a NumPy array of such objects, never changed once it is made. Any element may be `POISON` or
`Unspecified`, so an op that only moves elements needs no thought for widths or for either of those.
"""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Final, NoReturn

import numpy as np
from numpy.typing import NDArray

from minimlir.ir import Operation
from minimlir.semantics.interpreter.faults import TooLarge, Unsupported

Array = NDArray[Any]


class Indefinite:
    """An element that is no one number: poison, an unspecified value, or a term of the solver."""


class _Poison(Indefinite):
    def __repr__(self) -> str:
        return "poison"


POISON: Final = _Poison()
"""The result of an op that broke its promise."""


@dataclass(frozen=True, eq=False, repr=False)
class Unspecified(Indefinite):
    """Some value out of a set, but not poison. `unspecified.py` computes with it."""

    samples: tuple[Any, ...] = ()
    is_any: bool = False
    """Whether the set is all of the type."""
    is_complete: bool = False
    """Whether the samples are all of the set."""
    choice: Hashable = None
    """Two values with one choice vary together, sample by sample."""
    depth: int = 0
    """How many ops lie between it and the unspecified contents."""

    def __repr__(self) -> str:
        return "unspecified"

    def _refuse(self, *others: object) -> NoReturn:
        raise Unsupported("an unspecified value is used where a number is needed")

    # For the meanings of plug-ins, which may expect only numbers and poison.
    __bool__ = __index__ = __float__ = __neg__ = __abs__ = __lt__ = __le__ = __gt__ = __ge__ = _refuse
    __add__ = __sub__ = __mul__ = __truediv__ = __floordiv__ = __mod__ = __pow__ = __and__ = __or__ = _refuse
    __radd__ = __rsub__ = __rmul__ = __rtruediv__ = __rfloordiv__ = __rmod__ = __rand__ = __ror__ = _refuse
    __xor__ = __rxor__ = __lshift__ = __rshift__ = __rlshift__ = __rrshift__ = __invert__ = _refuse


UNSPECIFIED: Final = Unspecified(is_any=True)
"""Any value of its type, as in an element that was never written."""
OPAQUE: Final = Unspecified()
"""Computed from unspecified values, by so many ops that its set is not known."""


@dataclass(frozen=True)
class Token:
    """A value of a type that nothing is known about."""

    number: int

    def __repr__(self) -> str:
        return f"token{self.number}"


class Reference:
    """A value that refers to memory. `memory.MemRef` is the one kind of it."""


Element = int | float | complex | Indefinite | Token
Datum = Element | Array | Reference | Operation
"""What an SSA value holds. An `Operation` is a function."""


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
    try:
        return np.broadcast_to(boxed(element), tuple(shape))
    except ValueError:
        raise TooLarge(f"an array of shape {list(shape)} is too large") from None


def array_of(elements: Iterable[Datum], shape: Sequence[int]) -> Array:
    return np.fromiter(elements, object).reshape(shape)


def as_array(value: Datum) -> Array:
    return value if isinstance(value, np.ndarray) else boxed(value)
