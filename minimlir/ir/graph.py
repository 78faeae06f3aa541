"""The SSA graph: operations in blocks in regions, and the values that link them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, Final, Generic, TypeVar

from minimlir.ir.attributes import NO_ATTRIBUTES, DictionaryAttr
from minimlir.ir.compiling import TypeT_co, mypyc_attr
from minimlir.ir.interned import Attribute, Type
from minimlir.ir.limits import deep_recursion
from minimlir.ir.locations import UNKNOWN_LOCATION, Location, Source
from minimlir.ir.traits import OpInfo

OperationT = TypeVar("OperationT", bound="Operation")

_ORDER_GAP: Final = 1 << 16
_NO_ATTRIBUTES: Final = NO_ATTRIBUTES


class _ContextReads:
    def __init__(self) -> None:
        self.count = 0


context_reads: Final = _ContextReads()
"""Counts each look at the uses of a value, at the ops of a block, or at the branches into one.

Without such a look, all that can be learnt from an op is about itself, the ops around it, and the producers
of their operands, and theirs. That tells the driver which failed matches it need not repeat.
"""


class Value(Generic[TypeT_co]):
    """The result of an op, or the argument of a block."""

    __slots__ = ("_first_use", "index", "origin", "owner", "producer", "type")

    def __init__(self, type: TypeT_co, producer: Operation | None = None, index: int = 0) -> None:
        self.type = type
        self.producer = producer
        self.index = index
        self._first_use: Use | None = None
        # These two are set for block arguments only.
        self.owner: Block | None = None
        # A location, or the text that it was read from, the start of the statement and its name.
        self.origin: Any = None

    @property
    def location(self) -> Location:
        if isinstance(self.origin, tuple):
            source, offset, name = self.origin
            found: Location = source.value_location(offset, name)
            return found
        if self.origin is not None:
            given: Location = self.origin
            return given
        op = self.producer if self.owner is None else self.owner.parent_op
        return UNKNOWN_LOCATION if op is None else op.location

    @property
    def parent_block(self) -> Block | None:
        return self.owner if self.producer is None else self.producer.parent_block

    @property
    def constant(self) -> Attribute | None:
        """What this value is, if a constant op produces it."""
        producer = self.producer
        if producer is None or not producer.info.is_constant:
            return None
        value: Attribute = producer.properties[0]
        return value

    @property
    def first_use(self) -> Use | None:
        context_reads.count += 1
        return self._first_use

    @property
    def is_used(self) -> bool:
        context_reads.count += 1
        return self._first_use is not None

    @property
    def has_one_use(self) -> bool:
        context_reads.count += 1
        return self._first_use is not None and self._first_use.next is None

    @property
    def uses(self) -> list[Use]:
        """Newest first."""
        found = []
        use = self.first_use
        while use is not None:
            found.append(use)
            use = use.next
        return found

    @property
    def users(self) -> list[Operation]:
        """The op of each use, so an op may be there twice."""
        return [use.op for use in self.uses]

    def replace_uses(self, other: Value) -> None:
        """Inside a rewrite, use the rewriter's method, which tells the driver."""
        for use in self.uses:
            use.set(other)

    def __repr__(self) -> str:
        origin = "block argument" if self.producer is None else f"{self.producer.name} result"
        return f"<{origin} {self.index}: {self.type}>"


class Use:
    """One operand of one op, linked into the list of its value's uses."""

    __slots__ = ("index", "next", "op", "previous", "value")

    def __init__(self, op: Operation, index: int, value: Value) -> None:
        self.op = op
        self.index = index
        self.value = value
        self.previous: Use | None = None
        self.next: Use | None = value._first_use
        if self.next is not None:
            self.next.previous = self
        value._first_use = self

    def set(self, value: Value) -> None:
        self.op.set_operand(self.index, value)

    def unlink(self) -> None:
        previous, following = self.previous, self.next
        if previous is None:
            self.value._first_use = following
        else:
            previous.next = following
        if following is not None:
            following.previous = previous
        self.previous = self.next = None


@mypyc_attr(allow_interpreted_subclasses=True)
class Operation:
    """Any op. The classes in `minimlir.dialects` add named fields on top of these lists.

    The lists are for reading: change them through the methods here or by assigning to a field.
    """

    info: OpInfo
    operands: list[Value]
    operand_uses: list[Use]
    results: tuple[Value, ...]
    regions: tuple[Region, ...]
    successors: tuple[Block, ...]
    segments: tuple[int, ...]
    properties: tuple[Any, ...]
    attributes: DictionaryAttr
    parent_block: Block | None
    _previous_op: Operation | None
    _next_op: Operation | None
    # A location, or the text that this op was read from and its place there.
    origin: object
    origin_offset: int
    # Scratch space of `is_before` and of the driver's worklist.
    block_order: int
    queue_slot: int
    changed_at: int
    tried_at: int
    open_rules: int

    @property
    def name(self) -> str:
        return self.info.name

    @property
    def location(self) -> Location:
        origin = self.origin
        if isinstance(origin, Source):
            return origin.op_location(self.origin_offset)
        return origin if isinstance(origin, Location) else UNKNOWN_LOCATION

    @location.setter
    def location(self, location: Location) -> None:
        self.origin = location

    @property
    def previous_op(self) -> Operation | None:
        context_reads.count += 1
        return self._previous_op

    @property
    def next_op(self) -> Operation | None:
        context_reads.count += 1
        return self._next_op

    @property
    def parent_region(self) -> Region | None:
        return None if self.parent_block is None else self.parent_block.parent_region

    @property
    def parent_op(self) -> Operation | None:
        return parent_of(self)

    @property
    def result_types(self) -> list[Type]:
        return [result.type for result in self.results]

    @property
    def is_used(self) -> bool:
        context_reads.count += 1
        return has_uses(self)

    def contains(self, other: Operation | None) -> bool:
        """Whether `other` is this op or lies inside it."""
        while other is not None and other is not self:
            other = parent_of(other)
        return other is not None

    def defines(self, value: Value) -> bool:
        """Whether `value` comes from inside this op's regions."""
        block = value.parent_block
        return block is not None and self.contains(block.parent_op)

    def is_before(self, other: Operation) -> bool:
        """The order of two ops of one block."""
        block = self.parent_block
        assert block is not None and block is other.parent_block
        context_reads.count += 1
        if not block.is_numbered:
            block.number_ops()
        return self.block_order < other.block_order

    def walk(self) -> list[Operation]:
        """This op and all inside it, each before its contents."""
        found = [self]
        for region in self.regions:
            region.collect(found)
        return found

    def find(self, kind: type[OperationT]) -> list[OperationT]:
        """The ops of `walk` that are of this class or family."""
        return [op for op in self.walk() if isinstance(op, kind)]

    def set_operand(self, index: int, value: Value) -> None:
        self.operand_uses[index].unlink()
        self.operand_uses[index] = Use(self, index, value)
        self.operands[index] = value

    def splice_operands(self, start: int, count: int, values: Sequence[Value]) -> None:
        """Puts `values` in the place of `count` operands. The caller sees to `segments`."""
        uses = self.operand_uses
        for use in uses[start : start + count]:
            use.unlink()
        uses = uses[:start] + [Use(self, 0, value) for value in values] + uses[start + count :]
        for index, use in enumerate(uses):
            use.index = index
        self.operand_uses = uses
        self.operands = [use.value for use in uses]

    def set_successors(self, blocks: Sequence[Block]) -> None:
        for block in self.successors:
            block._branches.pop(self, None)
        self.successors = tuple(blocks)
        for block in self.successors:
            block._branches[self] = block._branches.get(self, 0) + 1

    def detach(self) -> None:
        """Takes the op out of its block, and leaves it whole."""
        block, previous, following = self.parent_block, self._previous_op, self._next_op
        if block is None:
            return
        if previous is None:
            block._first_op = following
        else:
            previous._next_op = following
        if following is None:
            block._last_op = previous
        else:
            following._previous_op = previous
        self.parent_block = self._previous_op = self._next_op = None

    def erase(self) -> None:
        """Detaches the op and ends all uses inside it. Inside a rewrite, use the rewriter's method."""
        self.detach()
        for op in self.walk() if self.regions else [self]:
            for use in op.operand_uses:
                use.unlink()
            op.operand_uses = []
            if op.successors:
                op.set_successors(())

    def clone(self, mapping: dict[Any, Any] | None = None) -> Any:
        """A deep copy. `mapping` gives substitutes for values and blocks, and learns the new ones."""
        known: dict[Any, Any] = {} if mapping is None else mapping
        pairs: list[tuple[Operation, Operation]] = []
        with deep_recursion:
            twin = _copy_definitions(self, known, pairs)
        _copy_uses(pairs, known)
        return twin

    def __str__(self) -> str:
        from minimlir.syntax.printer import to_text  # Showing an op goes against the order of the layers.

        return to_text(self)

    def _repr_html_(self) -> str:
        from minimlir.syntax.highlighting import to_html

        return to_html(str(self))

    def __repr__(self) -> str:
        return f"<{self.name}>"


# Compiled code calls a function directly, but reaches a property of an op by its name.
def parent_of(op: Operation) -> Operation | None:
    block = op.parent_block
    if block is None:
        return None
    region = block.parent_region
    return None if region is None else region.parent_op


def has_uses(op: Operation) -> bool:
    for result in op.results:  # noqa: SIM110 (hot)
        if result._first_use is not None:
            return True
    return False


def initialize(
    op: Operation,
    info: OpInfo,
    operands: list[Value],
    segments: tuple[int, ...],
    properties: tuple[Any, ...],
    result_types: list[Any],
    regions: tuple[Region, ...],
) -> None:
    op.info = info
    op.operands = operands
    uses: list[Use] = []
    for value in operands:
        uses.append(Use(op, len(uses), value))
    op.operand_uses = uses
    op.segments = segments
    op.properties = properties
    op.attributes = _NO_ATTRIBUTES
    if len(result_types) == 1:
        op.results = (Value(result_types[0], op, 0),)
    elif result_types:
        op.results = tuple([Value(type, op, index) for index, type in enumerate(result_types)])
    else:
        op.results = ()
    op.regions = regions
    for region in regions:
        region.parent_op = op
    op.successors = ()
    op.parent_block = op._previous_op = op._next_op = None
    op.origin = None
    op.origin_offset = op.block_order = op.changed_at = op.open_rules = 0
    op.queue_slot = op.tried_at = -1


def allocate(info: OpInfo) -> Operation:
    """An op of this kind that still needs `initialize`."""
    op: Operation = info.allocate(info.op_class)
    return op


def _copy_definitions(
    op: Operation, mapping: dict[Any, Any], pairs: list[tuple[Operation, Operation]]
) -> Operation:
    """Operands follow in a second step, as a use may come before its definition."""
    regions = tuple([_copy_region(region, mapping, pairs) for region in op.regions])
    twin = allocate(op.info)
    initialize(twin, op.info, [], op.segments, op.properties, op.result_types, regions)
    twin.attributes, twin.origin, twin.origin_offset = op.attributes, op.origin, op.origin_offset
    mapping.update(zip(op.results, twin.results))
    pairs.append((op, twin))
    return twin


def _copy_region(region: Region, mapping: dict[Any, Any], pairs: list[tuple[Operation, Operation]]) -> Region:
    twin = Region()
    for block in region.blocks:
        copy = mapping[block] = twin.append(Block())
        for argument in block.arguments:
            if argument not in mapping:
                added = mapping[argument] = copy.add_argument(argument.type)
                added.origin = argument.origin
        for op in block.ops:
            copy.insert(_copy_definitions(op, mapping, pairs), None)
    return twin


def _copy_uses(pairs: list[tuple[Operation, Operation]], mapping: dict[Any, Any]) -> None:
    for op, twin in pairs:
        twin.splice_operands(0, 0, [mapping.get(value, value) for value in op.operands])
        if op.successors:
            twin.set_successors([mapping.get(block, block) for block in op.successors])


class Block:
    """Arguments, and a linked list of ops."""

    def __init__(self, argument_types: Iterable[Type] = ()) -> None:
        self.arguments: list[Value] = []
        self._first_op: Operation | None = None
        self._last_op: Operation | None = None
        self.parent_region: Region | None = None
        self._branches: dict[Operation, int] = {}
        self.is_numbered = False
        for type in argument_types:
            self.add_argument(type)

    @property
    def parent_op(self) -> Operation | None:
        region = self.parent_region
        return None if region is None else region.parent_op

    @property
    def first_op(self) -> Operation | None:
        context_reads.count += 1
        return self._first_op

    @property
    def last_op(self) -> Operation | None:
        context_reads.count += 1
        return self._last_op

    @property
    def branches(self) -> dict[Operation, int]:
        """Each op that jumps here, with its number of edges."""
        context_reads.count += 1
        return self._branches

    @property
    def ops(self) -> list[Operation]:
        """A snapshot, so the block may change while it is iterated."""
        context_reads.count += 1
        found = []
        op = self._first_op
        while op is not None:
            found.append(op)
            op = op._next_op
        return found

    @property
    def terminator(self) -> Operation:
        context_reads.count += 1
        assert self._last_op is not None, "the block is empty"
        return self._last_op

    @property
    def argument_types(self) -> list[Type]:
        return [argument.type for argument in self.arguments]

    @property
    def successors(self) -> tuple[Block, ...]:
        context_reads.count += 1
        return () if self._last_op is None else self._last_op.successors

    @property
    def predecessors(self) -> list[Block]:
        """The source of each edge into this block."""
        found: list[Block] = []
        for op, edges in self.branches.items():
            if op.parent_block is not None:
                found += [op.parent_block] * edges
        return found

    def add_argument(self, type: Type) -> Value:
        argument: Value = Value(type)
        self.adopt_argument(argument)
        return argument

    def adopt_argument(self, argument: Value) -> None:
        argument.owner, argument.index = self, len(self.arguments)
        self.arguments.append(argument)

    def erase_arguments(self, positions: Iterable[int]) -> None:
        gone = set(positions)
        self.arguments = [argument for argument in self.arguments if argument.index not in gone]
        for index, argument in enumerate(self.arguments):
            argument.index = index

    def append(self, *ops: Operation) -> None:
        for op in ops:
            self.insert(op, None)

    def insert(self, op: Operation, before: Operation | None) -> None:
        """Moves `op` in front of `before`, or to the end."""
        if op is before:
            return
        if op.parent_block is not None:
            op.detach()
        previous = self._last_op if before is None else before._previous_op
        op.parent_block, op._previous_op, op._next_op = self, previous, before
        if previous is None:
            self._first_op = op
        else:
            previous._next_op = op
        if before is None:
            self._last_op = op
        else:
            before._previous_op = op
        if self.is_numbered:
            self._number_between(op, previous, before)

    def _number_between(self, op: Operation, previous: Operation | None, following: Operation | None) -> None:
        if previous is None:
            op.block_order = 0 if following is None else following.block_order - _ORDER_GAP
        elif following is None:
            op.block_order = previous.block_order + _ORDER_GAP
        else:
            op.block_order = (previous.block_order + following.block_order) >> 1
            self.is_numbered = op.block_order != previous.block_order

    def number_ops(self) -> None:
        op, order = self._first_op, 0
        while op is not None:
            op.block_order = order
            op, order = op._next_op, order + _ORDER_GAP
        self.is_numbered = True


class Region:
    """The blocks of an op; the first is entered."""

    def __init__(self, blocks: Iterable[Block] = ()) -> None:
        self.blocks: list[Block] = []
        self.parent_op: Operation | None = None
        for block in blocks:
            self.append(block)

    @property
    def entry(self) -> Block:
        return self.blocks[0]

    @property
    def arguments(self) -> list[Value]:
        return self.blocks[0].arguments if self.blocks else []

    def append(self, block: Block) -> Block:
        block.parent_region = self
        self.blocks.append(block)
        return block

    def take(self) -> Region:
        """A new region with all the blocks of this one, which is left empty."""
        blocks, self.blocks = self.blocks, []
        return Region(blocks)

    def clone(self, mapping: dict[Any, Any] | None = None) -> Region:
        """A deep copy, without the block arguments that `mapping` has substitutes for."""
        known: dict[Any, Any] = {} if mapping is None else mapping
        pairs: list[tuple[Operation, Operation]] = []
        twin = _copy_region(self, known, pairs)
        _copy_uses(pairs, known)
        return twin

    def walk(self) -> list[Operation]:
        found: list[Operation] = []
        self.collect(found)
        return found

    def collect(self, found: list[Operation]) -> None:
        context_reads.count += 1
        for block in self.blocks:
            op = block._first_op
            while op is not None:
                found.append(op)
                for region in op.regions:
                    region.collect(found)
                op = op._next_op
