"""An op that is being read."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Final

from minimlir.ir.attributes import DictionaryAttr
from minimlir.ir.errors import IRError
from minimlir.ir.graph import Value
from minimlir.ir.interned import Attribute, Show, Type
from minimlir.ir.schema import Schema


class _Unresolved(Type):
    def spell(self, show: Show) -> str:
        return "<<unknown type>>"


UNRESOLVED: Final = _Unresolved()
"""The type of a value whose type has not been read yet."""

SEGMENT_KEYS: Final = ("operandSegmentSizes", "operand_segment_sizes")


class Draft:
    """Readers fill in the fields as the constructor takes them; for a result, its type or types.

    The values, blocks and regions are stand-ins, as one reading serves all ops that differ only in
    their names: a reader may set a value's `type`, and must compare values with `same`.
    """

    def __init__(self, schema: Schema, names: list[str]) -> None:
        self.schema = schema
        self.fields: dict[str, Any] = {}
        self.attributes: dict[str, Attribute] = {}
        # Operand types that were read ahead of their operands.
        self.early_types: dict[str, list[Type]] = {}
        # Those of all operands, if the syntax has them in one list.
        self.operand_types: list[Type] | None = None
        self.comparisons: list[tuple[int, int, bool]] = []
        self._names = names

    def __setitem__(self, field: str, value: Any) -> None:
        self.fields[field] = value

    def __getitem__(self, field: str) -> Any:
        return self.fields[field]

    def __contains__(self, field: str) -> bool:
        return field in self.fields

    def get(self, field: str, default: Any = None) -> Any:
        return self.fields.get(field, default)

    def same(self, first: Value, second: Value) -> bool:
        """Whether the two have one name."""
        equal = self._names[first.index] == self._names[second.index]
        self.comparisons.append((first.index, second.index, equal))
        return equal

    def add_attributes(self, dictionary: DictionaryAttr | None) -> None:
        """Entries that name a property set that field; the rest become the op's attributes."""
        for key, attribute in dictionary.entries if dictionary else ():
            field = self.schema.property_by_key.get(key)
            if field is not None:
                try:
                    self.fields.setdefault(field.name, field.codec.decode(attribute))
                except IRError as error:
                    raise IRError(f"has a bad '{key}': {error.message}") from None
            elif not (self.schema.has_segment_sizes and key in SEGMENT_KEYS):
                self.attributes[key] = attribute


def set_types(values: Sequence[Value], types: Sequence[Type]) -> None:
    if len(values) != len(types):
        raise IRError(f"lists {len(types)} types for {len(values)} values")
    for value, type in zip(values, types):
        value.type = type
