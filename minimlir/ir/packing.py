"""Many numbers at once: to and from bytes, and through a function. Each gives what a loop would give."""

from __future__ import annotations

import operator
import struct
from collections.abc import Callable, Sequence
from functools import partial
from itertools import repeat
from math import isnan
from typing import Any

from minimlir.ir.floats import FloatFormat

_SIGNED_CODES = {1: "b", 2: "h", 4: "i", 8: "q"}
_FLOAT_CODES = {"f16": "e", "f32": "f", "f64": "d"}
_SAMPLE = 1024


def pack(numbers: Sequence[int], width: int) -> bytes:
    """The lowest `width` bits of each, little-endian, in whole bytes."""
    size, mask = max(1, (width + 7) // 8), (1 << width) - 1
    code = _SIGNED_CODES.get(size)
    if code is None:
        return b"".join([(number & mask).to_bytes(size, "little") for number in numbers])
    for each in (code.upper(), code) if width == 8 * size else ():
        try:
            return struct.Struct(f"<{len(numbers)}{each}").pack(*numbers)
        except struct.error:
            pass
    return struct.Struct(f"<{len(numbers)}{code.upper()}").pack(*[number & mask for number in numbers])


def unpack(data: bytes, size: int, is_signed: bool = False) -> tuple[int, ...]:
    code = _SIGNED_CODES.get(size)
    if code is not None:
        return struct.unpack(f"<{len(data) // size}{code if is_signed else code.upper()}", data)
    starts = range(0, len(data), size)
    return tuple([int.from_bytes(data[at : at + size], "little", signed=is_signed) for at in starts])


def pack_floats(values: Sequence[float], format: FloatFormat) -> bytes | None:
    """Each rounded to nearest. `None` if one overflows, or if C has no such format."""
    if format.name not in _FLOAT_CODES:
        return None
    try:
        return struct.Struct(f"<{len(values)}{_FLOAT_CODES[format.name]}").pack(*values)
    except OverflowError:
        return None


def map_rows(function: Callable[..., int | None], columns: Sequence[Sequence[int]]) -> Sequence[int] | None:
    """The function of one number of each column; a column of one number repeats it. `None` if any is."""
    varying = [column for column in columns if len(column) != 1]
    rows: Sequence[Any] = varying[0] if len(varying) == 1 else list(zip(*varying))
    distinct = set(rows[:_SAMPLE])
    if len(distinct) > _SAMPLE // 2 and (computed := _with_doubles(function, columns)) is not None:
        return computed
    # Quantized weights and masks have few distinct rows.
    keys = list(set(rows))
    spread = iter([keys] if len(varying) == 1 else list(zip(*keys)) or [()] * len(varying))
    results: dict[Any, int] = {}
    numbers = map(function, *[repeat(column[0]) if len(column) == 1 else next(spread) for column in columns])
    for key, number in zip(keys, numbers):
        if number is None:
            return None
        results[key] = number
    return list(map(results.__getitem__, rows))


def _with_doubles(function: object, columns: Sequence[Sequence[int]]) -> Sequence[int] | None:
    """Arithmetic by the processor, unless it meets a NaN, an overflow or a division by zero.

    A double has more than twice the digits of the narrower formats, so rounding twice does no harm.
    """
    from minimlir.ir import float_arithmetic as floats

    operators: dict[object, Callable[[float, float], float]] = {
        floats.add: operator.add,
        floats.subtract: operator.sub,
        floats.multiply: operator.mul,
        floats.divide: operator.truediv,
    }
    if not isinstance(function, partial) or function.func not in operators:
        return None
    format: FloatFormat = function.args[0]
    if format.name not in _FLOAT_CODES:
        return None
    code = _FLOAT_CODES[format.name]
    sides = [struct.unpack(f"<{len(column)}{code}", pack(column, format.width)) for column in columns]
    try:
        values = list(map(operators[function.func], *[repeat(s[0]) if len(s) == 1 else s for s in sides]))
    except ZeroDivisionError:
        return None
    data = None if any(map(isnan, values)) else pack_floats(values, format)
    return None if data is None else unpack(data, format.width // 8)
