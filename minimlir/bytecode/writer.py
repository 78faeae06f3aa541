"""From IR to bytecode.

The properties of an op are stored among its attributes wherever MLIR accepts that. They then keep their
names, so a tool reads them whichever release of the dialect it has, or if it has none.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from minimlir.bytecode import encoding
from minimlir.bytecode.attribute_writer import AttributeWriter, Table
from minimlir.bytecode.encoding import Output, ResourceKind, Section, encoded
from minimlir.bytecode.properties import NATIVE_KEYS, write_properties
from minimlir.bytecode.use_lists import encoded_orders
from minimlir.ir.attributes import DictionaryAttr
from minimlir.ir.errors import IRError
from minimlir.ir.graph import Block, Operation, Region, Value
from minimlir.ir.limits import deep_recursion
from minimlir.ir.locations import UNKNOWN_LOCATION
from minimlir.ir.schema import Schema
from minimlir.syntax.literals import read_string
from minimlir.syntax.printer import inherent_attributes
from minimlir.syntax.resources import DIALECT_RESOURCES, EXTERNAL_RESOURCES, Blob

Piece = bytes | bytearray | memoryview

PRODUCER = "MLIR22.1.0 (minimlir)"
"""Readers tell from its start which release's ops the file has."""

_MAX_ALIGNMENT = 1 << 21
_UPSTREAM_DIALECTS = """acc amdgpu amx arm_neon arm_sme arm_sve async complex dlti emitc gpu irdl llvm
ml_program mpi nvgpu nvvm omp pdl pdl_interp ptr quant rocdl shape shard smt sparse_tensor spirv tosa
transform wasmssa x86vector xegpu xevm"""
"""mlir-opt knows these even where minimlir does not, and would misread their properties as a dictionary."""


class _Writer:
    def __init__(self, root: Operation) -> None:
        self.root = root
        self.attributes = AttributeWriter()
        self.dialects: Table[str] = Table()
        # Each name, and whether its properties are in the op's own encoding.
        self.op_names: Table[tuple[str, bool]] = Table()
        self.properties: Table[bytes] = Table()
        self.headers: dict[tuple[object, ...], tuple[int, int, Output]] = {}
        self.positions = {op: position for position, op in enumerate(root.walk())}
        self.values: dict[Value, int] = {}
        self.blocks: dict[Block, int] = {}
        self.builtin = self.dialects["builtin"]

    def pieces(self) -> list[Piece]:
        ir = Output()
        ir.flagged(1, False)
        self._write_op(self.root, ir, 0)
        resources = _Resources(self.attributes, self.dialects, getattr(self.root, "resources", {}))
        out = Output(encoding.MAGIC)
        out.varint(encoding.VERSION)
        out += encoded(PRODUCER) + b"\0"
        out.section(Section.DIALECT, self._dialect_section())
        offsets, entries = self._attribute_sections()
        out.section(Section.ATTRIBUTE_OFFSET, offsets)
        out.section(Section.IR, ir)
        out.section(Section.PROPERTY, self._property_section())
        out.section(Section.STRING, self._string_section())
        out.section(Section.RESOURCE_OFFSET, resources.offsets)
        out.append(Section.ATTRIBUTE)
        out.varint(sum(map(len, entries)))
        before: list[Piece] = [out, *entries]
        return before + resources.section(sum(map(len, before)))

    def _write_op(self, op: Operation, out: Output, next_value: int) -> None:
        key = op.info, op.properties, op.segments, op.attributes
        name, parts, header = self.headers.get(key) or self.headers.setdefault(key, self._header(op))
        orders = encoded_orders(op.results, self.positions)
        out.varint(name)
        out.append(
            parts
            | (encoding.HAS_RESULTS if op.results else 0)
            | (encoding.HAS_OPERANDS if op.operands else 0)
            | (encoding.HAS_SUCCESSORS if op.successors else 0)
            | (encoding.HAS_USE_LIST_ORDERS if orders else 0)
            | (encoding.HAS_REGIONS if op.regions else 0)
        )
        out.varint(self.attributes.number(op.location))
        out += header
        if op.results:
            out.numbers(self.attributes.numbers_of(op.result_types))
        try:
            if op.operands:
                out.numbers([self.values[value] for value in op.operands])
            if op.successors:
                out.numbers([self.blocks[block] for block in op.successors])
        except KeyError:
            raise IRError(f"'{op.name}' op uses a value or a block that it cannot see", op.location) from None
        out += orders
        if op.regions:
            self._write_regions(op, out, next_value)

    def _header(self, op: Operation) -> tuple[int, int, Output]:
        """The number of the op's name, which of its attributes and properties follow, and their numbers."""
        info, attributes, parts, out = op.info, op.attributes, 0, Output()
        if info.is_opaque:
            raise IRError(
                f"'{op.name}' was kept as text, which bytecode cannot hold"
                "; give it in the generic form, or load a plug-in for its dialect",
                op.location,
            )
        given, properties = None, Output()
        if isinstance(info, Schema):
            given = dict(inherent_attributes(op, info))
        elif op.properties:
            if isinstance(op.properties[0], DictionaryAttr) and info.dialect in _UPSTREAM_DIALECTS.split():
                given = dict(op.properties[0].entries)
            else:
                properties.varint(self.attributes.number(op.properties[0]))
        is_native = given is not None and info.name in NATIVE_KEYS
        if given is not None and is_native:
            properties = write_properties(info.name, given, self.attributes)
        elif given:
            attributes = DictionaryAttr.of(dict(attributes.entries) | given)
        if attributes.entries:
            parts |= encoding.HAS_ATTRIBUTES
            out.varint(self.attributes.number(attributes))
        if properties:
            parts |= encoding.HAS_PROPERTIES
            out.varint(self.properties[bytes(properties)])
        return self.op_names[info.name, is_native or info.is_registered], parts, out

    def _write_regions(self, op: Operation, out: Output, next_value: int) -> None:
        out.flagged(len(op.regions), op.info.is_isolated)
        if op.info.is_isolated:
            content, outside, self.values = Output(), self.values, {}
            for region in op.regions:
                self._write_region(region, content, 0)
            self.values = outside
            out.section(Section.IR, content)
        else:
            for region in op.regions:
                self._write_region(region, out, next_value)

    def _write_region(self, region: Region, out: Output, first: int) -> None:
        """All values of a region are numbered before those of the regions inside it."""
        out.varint(len(region.blocks))
        if not region.blocks:
            return
        defined: list[Value] = []
        for number, block in enumerate(region.blocks):
            self.blocks[block] = number
            defined += block.arguments + [result for op in block.ops for result in op.results]
        self.values.update(zip(defined, range(first, first + len(defined))))
        out.varint(len(defined))
        for block in region.blocks:
            ops = block.ops
            out.flagged(len(ops), bool(block.arguments))
            if block.arguments:
                self._write_arguments(block.arguments, out)
            for op in ops:
                self._write_op(op, out, first + len(defined))
        for value in defined:
            del self.values[value]

    def _write_arguments(self, arguments: list[Value], out: Output) -> None:
        out.varint(len(arguments))
        for argument in arguments:
            location = argument.location
            out.flagged(self.attributes.number(argument.type), location is not UNKNOWN_LOCATION)
            if location is not UNKNOWN_LOCATION:
                out.varint(self.attributes.number(location))
        orders = encoded_orders(arguments, self.positions)
        out.append(encoding.HAS_USE_LIST_ORDERS if orders else 0)
        out += orders

    def _dialect_section(self) -> Output:
        strings, names, out = self.attributes.strings, Output(), Output()
        for name, is_registered in self.op_names:
            dialect, _, rest = name.partition(".")
            names.varint(self.dialects[dialect])
            names.varint(1)
            names.flagged(strings[rest], is_registered)
        out.varint(len(self.dialects))
        for dialect in self.dialects:
            out.flagged(strings[dialect], False)
        out.varint(len(self.op_names))
        out += names
        return out

    def _attribute_sections(self) -> tuple[Output, list[Output]]:
        """What is stored as text names its own dialect, so all can be filed under `builtin`."""
        out, tables = Output(), (self.attributes.attributes, self.attributes.types)
        for table in tables:
            out.varint(len(table))
        for table in filter(None, tables):
            out.varint(self.builtin)
            out.varint(len(table))
            for content, is_encoded in table:
                out.flagged(len(content), is_encoded)
        return out, [content for table in tables for content, _ in table]

    def _property_section(self) -> Output:
        out = Output()
        out.varint(len(self.properties))
        for content in self.properties:
            out.blob(content)
        return out

    def _string_section(self) -> Output:
        out, strings = Output(), [encoded(text) + b"\0" for text in self.attributes.strings]
        out.numbers([len(data) for data in reversed(strings)])
        out += b"".join(strings)
        return out


class _Resources:
    """The two sections for resources. The bytes of a blob are passed on as they are, without a copy."""

    def __init__(self, attributes: AttributeWriter, dialects: Table[str], given: Mapping[str, Any]) -> None:
        self.strings = attributes.strings
        self.offsets = Output()
        self.pieces: list[Piece] = []
        self.size, self.alignment = 0, 1
        external, by_dialect = given.get(EXTERNAL_RESOURCES, {}), dict(given.get(DIALECT_RESOURCES, {}))
        self.offsets.varint(len(external))
        for owner, entries in external.items():
            self._add_group(self.strings[owner], entries)
        # Attributes refer to a blob by its place among all dialects' resources, so these come first.
        blobs = by_dialect.pop("builtin", {})
        used = {key: blobs.get(key) for key in attributes.resource_keys}
        for owner, entries in ({"builtin": used} | by_dialect).items():
            if entries:
                self._add_group(dialects[owner], entries)

    def _add_group(self, owner: int, entries: Mapping[str, Blob | str | None]) -> None:
        self.offsets.varint(owner)
        self.offsets.varint(len(entries))
        for key, value in entries.items():
            start = self.size
            kind = self._add(key, (Blob.parse(value) or value) if isinstance(value, str) else value)
            self.offsets.varint(self.strings[key])
            self.offsets.varint(self.size - start)
            self.offsets.append(kind)

    def _add(self, key: str, value: Blob | str | None) -> ResourceKind:
        out, kind, data = Output(), ResourceKind.BLOB, memoryview(b"")
        if isinstance(value, Blob):
            alignment, data = value.alignment or 1, value.data
            if alignment.bit_count() != 1 or alignment > _MAX_ALIGNMENT:
                raise IRError(
                    f"the alignment of the resource '{key}' must be a power of two up to {_MAX_ALIGNMENT}"
                )
            out.varint(alignment)
            out.varint(len(data))
            out += encoding.PADDING * (-(self.size + len(out)) % alignment)
            self.alignment = max(self.alignment, alignment)
        elif value in ("true", "false"):
            kind = ResourceKind.BOOL
            out.append(value == "true")
        elif value is not None:
            kind = ResourceKind.STRING
            out.varint(self.strings[read_string(value)])
        self.pieces += [out, data]
        self.size += len(out) + len(data)
        return kind

    def section(self, position: int) -> list[Piece]:
        """The section with the data, for a start at this position in the file."""
        out = Output([Section.RESOURCE])
        out.varint(self.size)
        if (position + len(out)) % self.alignment:
            out[0] |= encoding.ALIGNED
            out.varint(self.alignment)
            out += encoding.PADDING * (-(position + len(out)) % self.alignment)
        return [out, *self.pieces]


def bytecode_pieces(op: Operation) -> list[Piece]:
    """The parts of the file for an op, to be written one after the other."""
    if op.results or op.operands:
        raise IRError(
            f"bytecode needs a top-level op without operands or results, not '{op.name}'", op.location
        )
    with deep_recursion:
        return _Writer(op).pieces()


def to_bytecode(op: Operation) -> bytes:
    """A module as MLIR's bytecode, with its locations, resources and use-list orders."""
    return b"".join(bytecode_pieces(op))
