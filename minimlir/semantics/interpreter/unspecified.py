"""Computing with values that the program leaves open, and comparing them.

Such a value stands for a set. An op is tried on samples of the set, so `andi %unspecified, 0` is 0, and an op
that is poison or undefined for one sample is poison or undefined.
"""

import math
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache, reduce
from itertools import product
from operator import and_, or_
from typing import Any, Final, TypeVar

from minimlir.ir import FloatType, IndexType, IntegerType, Type
from minimlir.semantics.interpreter import floats
from minimlir.semantics.interpreter.faults import Undefined, Unsupported
from minimlir.semantics.interpreter.values import OPAQUE, POISON, UNSPECIFIED, Datum, Unspecified, signed

T = TypeVar("T")

EITHER_ZERO: Final = Unspecified((0.0, -0.0), is_complete=True)

_MAX_SAMPLES: Final = 80
_MAX_DEPTH: Final = 6
"""After this many ops a set is no longer followed, so that a long sum does not pay for each sample."""
_NOISE: Final = 0x9E3779B97F4A7C15F39CC0605CEDC835


@cache
def samples_of(type: Type) -> tuple[int | float, ...]:
    """What stands in for all the values of a type."""
    if isinstance(type, FloatType):
        format, rounded = type.format, floats.rounding(type)
        edges = [format.decode(bits) for bits in (format.largest(), format.smallest(), format.infinity())]
        sizes = [0.0, 1.0, 0.3, 2.5, 77.0, 1000.7, *edges]
        return _distinct([*[rounded(sign * size) for size in sizes for sign in (1, -1)], rounded(math.nan)])
    if not isinstance(type, IntegerType | IndexType):
        raise Unsupported(f"an unspecified value of type '{type}' is computed with")
    width, half = type.width, 1 << type.width >> 1
    if width <= 4:
        return tuple([signed(number, width) for number in range(1 << width)])
    noise = [pow(_NOISE, 2 * seed + 1, 1 << 2 * width) >> width for seed in range(1, 11)]
    numbers = [*range(-2, 6), half, half - 1, half >> 1, ~(half >> 1), *noise, *[~each for each in noise]]
    return _distinct([signed(number, width) for number in numbers])


def named(element: Datum, type: Type, place: Hashable) -> Datum:
    """An unspecified integer that is read twice from one place is the same integer."""
    if element is not UNSPECIFIED or not isinstance(type, IntegerType | IndexType):
        return element
    return Unspecified(samples_of(type), is_any=True, choice=place)


def either(first: Datum, second: Datum) -> Datum:
    """The value that may be one or the other."""
    if first is POISON or second is POISON:
        return POISON
    if not all(isinstance(each, int | float | Unspecified) for each in (first, second)):
        raise Unsupported("the choice between two objects depends on an unspecified value")
    sets = [
        each if isinstance(each, Unspecified) else Unspecified((each,), is_complete=True)
        for each in (first, second)
    ]
    if any(each.is_any for each in sets):
        return UNSPECIFIED
    samples = _distinct([sample for each in sets for sample in each.samples])
    if OPAQUE in sets or len(samples) > _MAX_SAMPLES:
        return OPAQUE
    is_complete, depth = all(each.is_complete for each in sets), max(each.depth for each in sets)
    first = samples[0]
    return first if len(samples) == 1 else Unspecified(samples, False, is_complete, object(), depth)


def _key(number: object) -> Hashable:
    return floats.double_bits(number) if type(number) is float else number


def _distinct(numbers: Iterable[T]) -> tuple[T, ...]:
    return tuple({_key(number): number for number in numbers}.values())


def apply(
    kernel: Callable[..., Any], operands: Sequence[Datum], inputs: Sequence[Type], outputs: Sequence[Type]
) -> Any:
    """The kernel's result, or the tuple of its results, where some operands are unspecified."""
    sets = [each for each in operands if isinstance(each, Unspecified)]
    is_opaque = any(each is OPAQUE for each in sets)
    if is_opaque and all(isinstance(type, FloatType) for type in outputs):
        return OPAQUE if len(outputs) == 1 else (OPAQUE,) * len(outputs)
    # Operands that follow from one choice vary together.
    choices = [
        (at if each.choice is None else each.choice) if isinstance(each, Unspecified) else None
        for at, each in enumerate(operands)
    ]
    columns = [
        (each.samples or samples_of(type)) if isinstance(each, Unspecified) else (each,)
        for each, type in zip(operands, inputs)
    ]
    counts = {choice: len(column) for choice, column in zip(choices, columns) if choice is not None}
    picks, is_exhaustive = _picks(list(counts.values()))
    slots = [None if choice is None else list(counts).index(choice) for choice in choices]
    rows = [[column[0 if at is None else pick[at]] for column, at in zip(columns, slots)] for pick in picks]
    try:
        found = [kernel(*row) for row in rows]
        if len(counts) == len(sets) and len(set(map(repr, found))) == 1:
            found += [kernel(*row) for row in _near_the_others(operands, inputs, rows[0])]
    except Undefined:
        if is_opaque:
            raise Unsupported("whether the op is defined depends on unspecified contents") from None
        raise
    depth = 1 + max(each.depth for each in sets)
    is_complete = is_exhaustive and all(each.is_complete for each in sets)
    choice = sets[0].choice if len(counts) == 1 and len(found) == len(rows) else None

    def summary(numbers: Sequence[Datum], type: Type) -> Datum:
        if any(each is POISON for each in numbers):
            return OPAQUE if is_opaque else POISON
        is_nested = any(isinstance(each, Unspecified) for each in numbers)
        if is_nested:
            numbers = [
                n for each in numbers for n in (each.samples if isinstance(each, Unspecified) else [each])
            ]
        distinct = _distinct(numbers)
        if len(distinct) == 1:
            return distinct[0]
        if is_opaque:
            return OPAQUE
        is_any = any(each.is_any for each in sets) and _looks_like_any(distinct, type)
        is_whole = is_complete or (not is_any and 4 * len(distinct) <= len(rows))
        if choice is not None and depth <= _MAX_DEPTH and not is_nested:
            return Unspecified(tuple(numbers), is_any, is_whole, choice, depth)
        if is_any:
            return UNSPECIFIED
        if len(distinct) > _MAX_SAMPLES or (depth > _MAX_DEPTH and not (is_whole and len(distinct) <= 4)):
            return OPAQUE
        return Unspecified(distinct, False, is_whole, object(), depth)

    if len(outputs) == 1:
        return summary(found, outputs[0])
    return tuple(map(summary, zip(*found), outputs))


def _picks(counts: list[int]) -> tuple[list[tuple[int, ...]], bool]:
    """Which sample of each choice to take in each try, and whether those are all the combinations."""
    if math.prod(counts) <= _MAX_SAMPLES:
        return list(product(*map(range, counts))), True
    turns = [(start, shift) for shift in (0, 1, -1) for start in range(max(counts))]
    return [tuple([(start + shift * at) % n for at, n in enumerate(counts)]) for start, shift in turns], False


def _near_the_others(
    operands: Sequence[Datum], inputs: Sequence[Type], row: list[Datum]
) -> list[list[Datum]]:
    """No fixed sample shows that `%unspecified == 12345` may hold."""
    return [
        [*row[:at], other, *row[at + 1 :]]
        for at, each in enumerate(operands)
        if isinstance(each, Unspecified) and (each.is_any or each is OPAQUE)
        for other, type in zip(operands, inputs)
        if type is inputs[at] and isinstance(other, int | float)
    ]


def _looks_like_any(numbers: Sequence[Any], type: Type) -> bool:
    """Whether the samples are spread over the whole type."""
    if 2 * len(numbers) <= len(samples_of(type)):
        return False
    if isinstance(type, FloatType):
        extremes = {_key(each) for each in samples_of(type) if not math.isfinite(each)}
        return extremes <= set(map(_key, numbers))
    assert isinstance(type, IntegerType | IndexType)
    if type.width <= 4:
        return len(numbers) == 1 << type.width
    quarters = {number >> type.width - 2 for number in numbers}
    return len(quarters) == 4 and reduce(and_, numbers) == 0 and reduce(or_, numbers) == -1


def refines(old: Datum, new: Datum, same: Callable[[Any, Any], bool]) -> bool:
    """Whether each value that `new` may be is one that `old` may be. `same` compares two plain numbers."""
    if old is POISON or new is POISON:
        return old is POISON
    if old is new or (isinstance(old, Unspecified) and old.is_any):
        return True
    if old is OPAQUE or (new is OPAQUE and isinstance(old, Unspecified)):
        raise _undecided()
    if isinstance(new, Unspecified) and (new.is_any or new is OPAQUE):
        return False
    allowed: Sequence[Any] = old.samples if isinstance(old, Unspecified) else [old]
    given: Sequence[Any] = new.samples if isinstance(new, Unspecified) else [new]
    known = set(map(_key, allowed))
    strays = [each for each in given if _key(each) not in known and not any(same(a, each) for a in allowed)]
    if not strays or not isinstance(old, Unspecified) or old.is_complete:
        return not strays
    if type(allowed[0]) is int:
        ones, may_be_one = reduce(and_, allowed), reduce(or_, allowed)
        if any(each & ones != ones or each & ~may_be_one for each in strays):
            return False
    raise _undecided()


def _undecided() -> Unsupported:
    return Unsupported("a result depends on unspecified contents in a way that cannot be compared")
