"""From bytecode to IR.

The first step decodes the blocks and values, and notes the ops. The second builds the ops in the order of
the file: by then the type of each operand is known, and the uses fall into their default order.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from minimlir.bytecode import encoding
from minimlir.bytecode.attribute_reader import AttributeReader, expect
from minimlir.bytecode.encoding import Cursor, Section
from minimlir.bytecode.properties import Slot, declared_slots, read_properties, shortened
from minimlir.bytecode.sections import Sections
from minimlir.bytecode.use_lists import StoredOrder, read_orders
from minimlir.ir.attributes import NO_ATTRIBUTES, DictionaryAttr
from minimlir.ir.errors import IRError
from minimlir.ir.graph import Block, Operation, Region, Value, allocate, initialize
from minimlir.ir.interned import Attribute, Type
from minimlir.ir.limits import MAX_NESTING, deep_recursion
from minimlir.ir.locations import UNKNOWN_LOCATION, Location
from minimlir.ir.schema import Schema
from minimlir.ir.traits import OpInfo
from minimlir.ir.types import FunctionType
from minimlir.syntax.assembly import generic_op
from minimlir.syntax.draft import UNRESOLVED
from minimlir.syntax.op_names import generic_op_info
from minimlir.syntax.parser import top_level_op


class _NotedOp:
    __slots__ = (
        *("attributes", "block", "location", "name", "operands"),
        *("properties", "regions", "results", "successors"),
    )

    def __init__(self, name: int, location: Location, block: Block) -> None:
        self.name = name
        self.location = location
        self.block = block
        self.attributes = NO_ATTRIBUTES
        self.properties: Cursor | None = None
        self.results: tuple[Value, ...] = ()
        self.operands: tuple[Value, ...] = ()
        self.successors: tuple[Block, ...] = ()
        self.regions: tuple[Region, ...] = ()


class _Model(NamedTuple):
    """What all ops with the same name, attributes and types share."""

    info: OpInfo
    segments: tuple[int, ...]
    properties: tuple[Any, ...]
    attributes: DictionaryAttr


class _Scope:
    """What the ops of a region refer to by number. The counts come from the file, so nothing is reserved."""

    def __init__(self, values: dict[int, Value], first: int, value_count: int, block_count: int) -> None:
        # Shared with the regions around, up to an isolated op. The region's own lie from `first` to `end`.
        self.values = values
        self.next_value = first
        self.end = first + value_count
        self.blocks: dict[int, Block] = {}
        self.block_count = block_count

    def use(self, cursor: Cursor) -> Value:
        return self._value(cursor.varint(), cursor)

    def define(self, type: Type, cursor: Cursor) -> Value:
        value = self._value(self.next_value, cursor)
        value.type = type
        self.next_value += 1
        return value

    def _value(self, number: int, cursor: Cursor) -> Value:
        if number >= self.end:
            raise cursor.damage(f"there is no value {number}")
        value = self.values.get(number)
        if value is None:
            value = self.values[number] = Value(UNRESOLVED)
        return value

    def successor(self, cursor: Cursor) -> Block:
        number = cursor.varint()
        if number >= self.block_count:
            raise cursor.damage(f"there is no block {number}")
        return self.block(number)

    def block(self, number: int) -> Block:
        return self.blocks.setdefault(number, Block())


class Reader:
    """Reads the ops of MLIR 22. `minimlir.compat` overrides the methods that say what an op is."""

    def __init__(self, data: bytes, file: str, allow_unregistered: bool) -> None:
        self.sections = Sections(data)
        self.attributes = AttributeReader(self.sections)
        self.file = file
        self.allow_unregistered = allow_unregistered
        self.noted: list[_NotedOp] = []
        self.orders: list[StoredOrder] = []
        self.depth = 0

    def read(self, implicit_module: bool) -> Operation:
        """The module, not yet verified."""
        with deep_recursion:
            top = self._read_top()
            self._build_ops()
            for order in self.orders:
                order.apply()
            return top_level_op(top, self.file, self.sections.resources, implicit_module)

    def candidates(self, name: str) -> Sequence[OpInfo]:
        """The kinds of op that a name may stand for, the likeliest first."""
        return [generic_op_info(name, self.allow_unregistered)]

    def layouts(self, schema: Schema) -> Iterator[list[list[Slot]]]:
        """The ways in which an op's properties may be stored, in groups that are equally likely."""
        return shortened(declared_slots(schema))

    def upgraded(self, schema: Schema, given: dict[str, Attribute], operands: int) -> dict[str, Attribute]:
        """The properties and attributes of an op, as MLIR 22 has them."""
        return given

    def _read_top(self) -> Region:
        cursor = self.sections.ir
        region = Region([Block()])
        self._read_block(cursor, _Scope({}, 0, 0, 0), region.entry)
        cursor.finish("the last op")
        return region

    def _read_region(self, cursor: Cursor, values: dict[int, Value], first: int) -> Region:
        region, block_count = Region(), cursor.bounded(cursor.varint())
        if not block_count:
            return region
        scope = _Scope(values, first, cursor.bounded(cursor.varint()), block_count)
        for number in range(block_count):
            self._read_block(cursor, scope, region.append(scope.block(number)))
        if scope.next_value != scope.end:
            raise cursor.damage("a region defines fewer values than it announces")
        for number in range(first, scope.end):
            del values[number]
        return region

    def _read_block(self, cursor: Cursor, scope: _Scope, block: Block) -> None:
        op_count, has_arguments = cursor.flagged()
        if has_arguments:
            for _ in range(cursor.bounded(cursor.varint())):
                block.adopt_argument(self._read_argument(cursor, scope))
            if self.sections.version >= encoding.USE_LIST_ORDERS and cursor.byte():
                self.orders += read_orders(cursor, block.arguments)
        for _ in range(cursor.bounded(op_count)):
            self._read_op(cursor, scope, block)

    def _read_argument(self, cursor: Cursor, scope: _Scope) -> Value:
        is_flagged = self.sections.version >= encoding.OPTIONAL_ARGUMENT_LOCATIONS
        type, has_location = cursor.flagged() if is_flagged else (cursor.varint(), True)
        argument = scope.define(self.attributes.type_at(type, cursor), cursor)
        argument.origin = self.attributes.location(cursor) if has_location else UNKNOWN_LOCATION
        return argument

    def _read_op(self, cursor: Cursor, scope: _Scope, block: Block) -> None:
        attributes, name, parts = self.attributes, cursor.varint(), cursor.byte()
        cursor.entry(self.sections.op_names, name, "op name")
        op = _NotedOp(name, attributes.location(cursor), block)
        self.noted.append(op)
        if parts & encoding.HAS_ATTRIBUTES:
            op.attributes = expect(attributes.attribute(cursor), DictionaryAttr, cursor)
        if parts & encoding.HAS_PROPERTIES:
            op.properties = cursor.entry(self.sections.properties, cursor.varint(), "set of properties")
        if parts & encoding.HAS_RESULTS:
            op.results = tuple([scope.define(type, cursor) for type in cursor.items(attributes.type)])
        if parts & encoding.HAS_OPERANDS:
            op.operands = cursor.items(scope.use)
        if parts & encoding.HAS_SUCCESSORS:
            op.successors = cursor.items(scope.successor)
        if parts & encoding.HAS_USE_LIST_ORDERS and self.sections.version >= encoding.USE_LIST_ORDERS:
            self.orders += read_orders(cursor, op.results)
        if parts & encoding.HAS_REGIONS:
            op.regions = self._read_regions(cursor, scope)

    def _read_regions(self, cursor: Cursor, scope: _Scope) -> tuple[Region, ...]:
        count, is_isolated = cursor.flagged()
        if self.depth > MAX_NESTING:  # The outermost module does not count.
            raise IRError(f"regions nest more than {MAX_NESTING} levels deep")
        if count and is_isolated and self.sections.version >= encoding.ISOLATED_SECTIONS:
            cursor = cursor.nested_section(Section.IR)
        values, first = ({}, 0) if is_isolated else (scope.values, scope.end)
        self.depth += 1
        regions = [self._read_region(cursor, values, first) for _ in range(cursor.bounded(count))]
        self.depth -= 1
        return tuple(regions)

    def _build_ops(self) -> None:
        models: dict[tuple[object, ...], _Model] = {}
        for noted in self.noted:
            counts = len(noted.operands), len(noted.successors), len(noted.regions)
            types = [value.type for value in noted.operands + noted.results]
            key = (noted.name, noted.properties, noted.attributes, counts, *types)
            model = models.get(key)
            if model is None:
                model = models[key] = self._model(noted)
            op = allocate(model.info)
            initialize(
                op, model.info, list(noted.operands), model.segments, model.properties, [], noted.regions
            )
            op.results, op.attributes, op.origin = noted.results, model.attributes, noted.location
            for index, result in enumerate(noted.results):
                result.producer, result.index = op, index
            if noted.successors:
                op.set_successors(noted.successors)
            noted.block.insert(op, None)

    def _model(self, op: _NotedOp) -> _Model:
        dialect, rest, was_registered = self.sections.op_names[op.name]
        name = f"{dialect}.{rest}" if rest else dialect
        errors = []
        for info in self.candidates(name):
            try:
                if op.properties is None:
                    return self._assemble(info, op, None)
                if not was_registered:
                    return self._assemble(info, op, self.attributes.attribute(op.properties.copy()))
                return self._with_encoded_properties(info, op, op.properties)
            except IRError as error:
                notes = [(op.location, "the op was made here")] if op.location.position else []
                errors.append(IRError(f"'{name}' op {error.message}", None, notes))
        raise errors[0]

    def _with_encoded_properties(self, info: OpInfo, op: _NotedOp, stored: Cursor) -> _Model:
        """Another release may have had fewer properties. They are left out if only one reading fits."""
        if not isinstance(info, Schema):
            raise IRError(
                f"has properties in the own encoding of the dialect '{info.dialect}', which is not loaded"
                "; load a plug-in for it, or write the file as text or with --emit-bytecode-version=4"
            )
        errors = []
        for layouts in self.layouts(info):
            fitting = set()
            for slots in layouts:
                try:
                    properties = read_properties(info, slots, stored.copy(), self.attributes)
                    fitting.add(self._assemble(info, op, DictionaryAttr.of(properties)))
                except IRError as error:
                    errors.append(error)
            if len(fitting) > 1:
                raise IRError("has fewer properties than its declaration, and nothing tells which they are")
            if fitting:
                return fitting.pop()
        raise IRError(f"has properties that cannot be read: {errors[0].message}")

    def _assemble(self, info: OpInfo, op: _NotedOp, properties: Attribute | None) -> _Model:
        attributes = op.attributes
        if isinstance(info, Schema) and isinstance(properties, DictionaryAttr | None):
            given = dict(attributes.entries) | dict((properties or NO_ATTRIBUTES).entries)
            properties, attributes = None, DictionaryAttr.of(self.upgraded(info, given, len(op.operands)))
        type = FunctionType(*[tuple([value.type for value in each]) for each in (op.operands, op.results)])
        operands, regions = [Value(each) for each in type.inputs], [Region() for _ in op.regions]
        model = generic_op(info, [operands, list(op.successors), properties, regions, attributes, type])
        return _Model(info, model.segments, model.properties, model.attributes)
