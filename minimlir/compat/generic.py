"""The attributes of older generic forms, as the properties that they have become."""

from collections.abc import Callable
from typing import Any

from minimlir.ir import (
    I32,
    I64,
    AffineMap,
    ArrayAttr,
    Attribute,
    DenseArrayAttr,
    DenseAttr,
    DialectAttr,
    DictionaryAttr,
)
from minimlir.ir.codecs import BOOL, DYNAMIC, INT32_ARRAY, INT64, INT64_ARRAY, STRING, ArrayOf
from minimlir.ir.schema import Schema
from minimlir.syntax.draft import SEGMENT_KEYS

Note = Callable[[str, str, int], None]
"""Takes what was found, what it became, and the last release that wrote it."""

_SEGMENTS, _OLDER_SEGMENTS = SEGMENT_KEYS
RENAMED_KEYS = {
    "affine.for": [("lower_bound", "lowerBoundMap", 17), ("upper_bound", "upperBoundMap", 17)],
    "func.func": [("type", "function_type", 14)],
    "vector.extract": [("position", "static_position", 17)],
    "vector.insert": [("position", "static_position", 17)],
    "vector.transpose": [("transp", "permutation", 17)],
}
# The properties that were arrays of attributes, and until when.
_NUMBER_LISTS = {
    **dict.fromkeys(["static_offsets", "static_sizes", "static_strides", "static_low", "static_high"], 15),
    **dict.fromkeys(["static_position", "permutation"], 17),
    **dict.fromkeys(["mask", "mask_dim_sizes", "reduction_dims"], 19),
}
# In these a dynamic entry was -1.
_SIZE_LISTS = ("static_sizes", "static_low", "static_high")


class GenericAttributes:
    """The properties and attributes of one op. Each step changes only what MLIR 22 would refuse or ignore."""

    def __init__(self, schema: Schema, given: dict[str, Attribute], operands: int, note: Note) -> None:
        self.schema = schema
        self.given = given
        self.operands = operands
        self.note = note

    def upgrade(self) -> None:
        self._rename_keys()
        self._convert_number_lists()
        self._convert_segments()
        self._convert_iterators()
        complete = _COMPLETIONS.get(self.schema.name)
        if complete is not None:
            complete(self)

    def _rename_keys(self) -> None:
        for old, new, until in RENAMED_KEYS.get(self.schema.name, ()):
            if old in self.given and new not in self.given:
                self.given[new] = self.given.pop(old)
                self.note(f"{old} of {self.schema.name}", new, until)

    def _convert_number_lists(self) -> None:
        for key in self.schema.property_by_key.keys() & self.given.keys() & _NUMBER_LISTS.keys():
            numbers = ArrayOf(INT64).try_decode(self.given[key])
            if numbers is not None:
                marked = [DYNAMIC if number == -1 and key in _SIZE_LISTS else number for number in numbers]
                self.given[key] = DenseArrayAttr(I64, tuple(marked))
                self.note("properties as [...]", "array<i64: ...>", _NUMBER_LISTS[key])

    def _convert_segments(self) -> None:
        for key in _OLDER_SEGMENTS, "case_operand_segments":
            sizes = _numbers(self.given.get(key))
            if sizes is not None and self.schema.has_segment_sizes:
                self.given[key] = DenseArrayAttr(I32, sizes)
                self.note(f"{key} = dense<...>", "array<i32: ...>", 15)

    def _convert_iterators(self) -> None:
        key = "iterator_types"
        words = ArrayOf(STRING).try_decode(self.given[key]) if key in self.given else None
        if words and key in self.schema.property_by_key:
            name = f"{self.schema.dialect}.iterator_type"
            self.given[key] = ArrayAttr(tuple(DialectAttr(name, f"<{word}>") for word in words))
            self.note("iterator_types as strings", f"#{name}<...>", 15)

    def segments(self) -> tuple[int, ...] | None:
        stated = self.given.get(_SEGMENTS) or self.given.get(_OLDER_SEGMENTS)
        return None if stated is None else INT32_ARRAY.try_decode(stated)

    def add(self, key: str, value: Attribute, until: int) -> None:
        self.given[key] = value
        self.note(f"{self.schema.name} without {key}", "", until)


def without_windows(parts: Any, note: Note) -> Any:
    """The parts of a `linalg.generic`. A `window` loop was a reduction that slid over its input."""
    if isinstance(parts, list):
        return [without_windows(part, note) for part in parts]
    stated = parts.get("iterator_types") if isinstance(parts, DictionaryAttr) else None
    words = None if stated is None else ArrayOf(STRING).try_decode(stated)
    if words is None or "window" not in words:
        return parts
    note("the iterator type window", "reduction", 15)
    today = ArrayOf(STRING).encode(tuple("reduction" if word == "window" else word for word in words))
    return DictionaryAttr.of(dict(parts.entries) | {"iterator_types": today})


def _numbers(attribute: Attribute | None) -> tuple[int, ...] | None:
    """A vector of counts, which is never as long as the limit here."""
    if isinstance(attribute, DenseAttr) and attribute.type.element is I32:
        return attribute.numbers if attribute.type.element_count < 1 << 20 else None
    return None


def _loop_segments(op: GenericAttributes) -> None:
    lower, upper = op.given.get("lowerBoundMap"), op.given.get("upperBoundMap")
    if (
        op.segments() is None
        and isinstance(lower, AffineMap)
        and isinstance(upper, AffineMap)
        and op.operands
    ):
        sizes = [bound.num_dims + bound.num_symbols for bound in (lower, upper)]
        op.add(_SEGMENTS, DenseArrayAttr(I32, (*sizes, op.operands - sum(sizes))), 17)


def _dynamic_basis(op: GenericAttributes) -> None:
    if "static_basis" not in op.given:
        op.add("static_basis", INT64_ARRAY.encode((DYNAMIC,) * (op.operands - 1)), 19)


def _unknown_bounds(op: GenericAttributes) -> None:
    indexing = op.given.get("permutation_map")
    if "in_bounds" not in op.given and isinstance(indexing, AffineMap):
        op.add("in_bounds", ArrayOf(BOOL).encode((False,) * len(indexing.results)), 18)


def _case_segments(op: GenericAttributes) -> None:
    """Each case stated where its operands start, or nothing if there was no case."""
    segments = op.segments()
    if "case_operand_segments" not in op.given and segments:
        starts = _numbers(op.given.pop("case_operand_offsets", None)) or ()
        sizes = [end - start for start, end in zip(starts, [*starts[1:], segments[-1]])]
        op.add("case_operand_segments", DenseArrayAttr(I32, tuple(sizes)), 13)


def _size_hint_segment(op: GenericAttributes) -> None:
    segments = op.segments()
    if segments is not None and len(segments) == 2:
        op.add(_SEGMENTS, DenseArrayAttr(I32, (*segments, 0)), 15)


def _thread_segments(op: GenericAttributes) -> None:
    if op.segments() is None:
        op.add(_SEGMENTS, DenseArrayAttr(I32, (op.operands, 0)), 15)


_COMPLETIONS: dict[str, Callable[[GenericAttributes], None]] = {
    "affine.delinearize_index": _dynamic_basis,
    "affine.for": _loop_segments,
    "bufferization.alloc_tensor": _size_hint_segment,
    "cf.switch": _case_segments,
    "scf.foreach_thread": _thread_segments,
    "vector.transfer_read": _unknown_bounds,
    "vector.transfer_write": _unknown_bounds,
}
