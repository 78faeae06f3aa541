"""Reading a type or an attribute that stands alone."""

from __future__ import annotations

from typing import Any

from minimlir.ir.interned import Attribute, Type
from minimlir.ir.limits import deep_recursion
from minimlir.syntax.statements import read_alone


def parse_type(text: str) -> Type:
    """The type that `text` spells, such as `memref<4x?xf32>`."""
    found: Type = _parse(text, "type")
    return found


def parse_attribute(text: str) -> Attribute:
    """The attribute that `text` spells, such as `affine_map<(i) -> (i + 1)>`."""
    found: Attribute = _parse(text, "attribute")
    return found


def _parse(text: str, start: str) -> Any:
    with deep_recursion:
        return read_alone(start, text)
