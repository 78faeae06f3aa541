"""Long lists of decimal numbers, read as a whole. Whatever is unusual in one is left to the tables."""

from __future__ import annotations

import re
from itertools import chain
from typing import Any

_MAX_RANK = 32


class NumberList:
    """The literal of a `dense<[...]>`, whose numbers are all integers or all floats."""

    def __init__(self, text: str, shape: tuple[int, ...], numbers: list[Any]) -> None:
        self.text = text
        self.shape = shape
        self.numbers = numbers

    def leaves(self) -> list[str]:
        return re.findall(r"[^][,\s]+", self.text)


def read_number_list(text: str) -> NumberList | None:
    """`text` has only digits, brackets, spaces and `+-.,eE`. JSON then takes a subset of what MLIR does.

    The exceptions are `1e5`, which MLIR refuses, and `-0`, which it tells from `0`.
    """
    import json

    try:
        numbers = json.loads(text)
        shape, lists = [len(numbers)], 1
        while isinstance(numbers[0], list) and len(shape) <= _MAX_RANK:
            (size,) = set(map(len, numbers))
            shape.append(size)
            lists += len(numbers)
            numbers = list(chain.from_iterable(numbers))
    except (ValueError, TypeError, IndexError, RecursionError):
        return None
    points = text.count(".")
    is_uniform = points == len(numbers) if points else not ("e" in text or "E" in text or "-0" in text)
    return NumberList(text, tuple(shape), numbers) if is_uniform and text.count("[") == lists else None
