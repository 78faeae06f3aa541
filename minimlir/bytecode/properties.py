"""How the properties of a known op are stored: without names, so its declaration has to supply them.

The attributes come first, in the order of their keys. Then come the few properties that MLIR holds as
plain C++ values, and last the sizes of the groups of operands and results.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import NamedTuple

from minimlir.bytecode.attribute_reader import AttributeReader
from minimlir.bytecode.attribute_writer import AttributeWriter
from minimlir.bytecode.encoding import NATIVE_SEGMENT_SIZES, Cursor, Output
from minimlir.ir.attributes import TRUE, UNIT, IntegerAttr, to_signed
from minimlir.ir.elements import DenseArrayAttr
from minimlir.ir.fields import REQUIRED
from minimlir.ir.interned import Attribute
from minimlir.ir.schema import Schema
from minimlir.ir.types import I32
from minimlir.syntax.draft import SEGMENT_KEYS

_OPERAND_SEGMENTS, _RESULT_SEGMENTS = SEGMENT_KEYS[0], "resultSegmentSizes"

_NATIVE_FLAGS = {"affine.linearize_index": "disjoint"}
_NATIVE_NUMBERS = {
    **dict.fromkeys(["llvm.add", "llvm.mul", "llvm.shl", "llvm.sub", "llvm.trunc"], "overflowFlags"),
    "llvm.getelementptr": "noWrapFlags",
}
NATIVE_KEYS = _NATIVE_FLAGS | _NATIVE_NUMBERS
"""By op, the property that is no attribute in MLIR. A declaration does not tell."""

_MOST_ABSENT = 3
"""How many of an op's optional properties the release that wrote a file may not have had."""


class Slot(NamedTuple):
    key: str
    is_optional: bool


def declared_slots(schema: Schema) -> list[Slot]:
    apart = (NATIVE_KEYS.get(schema.name), _RESULT_SEGMENTS)
    return sorted(Slot(p.key, p.default is not REQUIRED) for p in schema.properties if p.key not in apart)


def shortened(slots: list[Slot]) -> Iterator[list[list[Slot]]]:
    """The slots as they are, and then each way to leave out one optional property, two, and so on."""
    optional = [slot for slot in slots if slot.is_optional]
    for count in range(min(len(optional), _MOST_ABSENT) + 1):
        yield [[slot for slot in slots if slot not in absent] for absent in combinations(optional, count)]


def read_properties(
    schema: Schema, slots: list[Slot], cursor: Cursor, attributes: AttributeReader
) -> dict[str, Attribute]:
    segments = {_OPERAND_SEGMENTS: len(schema.operands)} if schema.has_segment_sizes else {}
    if _RESULT_SEGMENTS in schema.property_by_key:
        segments[_RESULT_SEGMENTS] = len(schema.results)
    if attributes.sections.version < NATIVE_SEGMENT_SIZES:
        slots, segments = sorted([*slots, *[Slot(key, False) for key in segments]]), {}
    found: dict[str, Attribute] = {}
    for key, is_optional in slots:
        index, is_present = cursor.flagged() if is_optional else (cursor.varint(), True)
        if is_present:
            found[key] = attributes.attribute_at(index, cursor)
        elif index:
            raise cursor.damage(f"expected the attribute '{key}', or none")
    if schema.name in _NATIVE_FLAGS and cursor.byte():
        found[_NATIVE_FLAGS[schema.name]] = UNIT
    if schema.name in _NATIVE_NUMBERS and (number := cursor.varint()):
        found[_NATIVE_NUMBERS[schema.name]] = IntegerAttr(number, I32)
    for key, count in segments.items():
        found[key] = DenseArrayAttr(I32, _read_sizes(cursor, count))
    cursor.finish("the properties")
    return found


def _read_sizes(cursor: Cursor, groups: int) -> tuple[int, ...]:
    """Either all of them, or those that are not zero, each with its position in its lowest bits."""
    sizes = [0] * groups
    count, is_sparse = cursor.flagged()
    bits = cursor.varint() if is_sparse and count else 0
    if count > groups or bits > 8:
        raise cursor.damage(f"expected the sizes of {groups} groups")
    for position in range(count):
        size, at = divmod(cursor.varint(), 1 << bits) if is_sparse else (cursor.varint(), position)
        cursor.entry(sizes, at, "group")
        sizes[at] = to_signed(size, 32)
    return tuple(sizes)


def write_properties(name: str, given: Mapping[str, Attribute], attributes: AttributeWriter) -> Output:
    """For the ops of `NATIVE_KEYS`, whose other properties are all required."""
    out, rest = Output(), dict(given)
    native, segments = rest.pop(NATIVE_KEYS[name], None), rest.pop(_OPERAND_SEGMENTS, None)
    for key in sorted(rest):
        out.varint(attributes.number(rest[key]))
    if name in _NATIVE_FLAGS:
        out.append(native in (UNIT, TRUE))
    else:
        out.varint(native.unsigned if isinstance(native, IntegerAttr) else 0)
    if isinstance(segments, DenseArrayAttr):
        out.flagged(len(segments.numbers), False)
        for size in segments.numbers:
            out.varint(size)
    return out
