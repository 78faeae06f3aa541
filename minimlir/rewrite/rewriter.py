"""The changes that a pattern can make, each of which tells the driver what to look at again."""

from __future__ import annotations

import gc
from collections.abc import Callable, Sequence
from typing import Any, Final

from minimlir.ir.attributes import IntegerAttr
from minimlir.ir.elements import DenseAttr, filled_attribute
from minimlir.ir.graph import Block, Operation, OperationT, Region, Use, Value
from minimlir.ir.interned import Attribute, Type
from minimlir.ir.layouts import Size
from minimlir.ir.types import INDEX, TensorType
from minimlir.rewrite.constants import ConstantPool, constant_op
from minimlir.rewrite.inheritance import absorbed_producer, pass_on_alignment, pass_on_attributes
from minimlir.rewrite.rule import EXTRAS, Fact, Folded
from minimlir.rewrite.ruleset import RuleSet
from minimlir.rewrite.worklist import Worklist

_MAX_ERASED_BYTES: Final = 1 << 25


class Rewriter:
    """New ops go in front of the op that the pattern was called on, and take its location.

    They also keep what the user wrote on the op that they replace: see `keeps_metadata`.
    """

    def __init__(self, rules: RuleSet, worklist: Worklist) -> None:
        self.rules = rules
        self.worklist = worklist
        self.root: Operation | None = None
        self.block: Block | None = None
        self.before: Operation | None = None
        self.constants = ConstantPool()
        self.facts: Callable[[], Sequence[Fact]] | None = None
        # Whether a rebuilt op keeps its discardable attributes, alignment and tensor encodings.
        # mlir-opt 22 often drops them, so this counts as an extra.
        self.keeps_metadata = EXTRAS not in rules.disabled
        # The ops that the current rule has inserted.
        self.created: list[Operation] = []
        self.erased_bytes = 0
        # Where the last erased block stood in its region.
        self.last_erased = 0
        # Whether any of this has changed since `start_at`.
        self.is_touched = False

    def start_at(self, op: Operation) -> None:
        self.root = self.before = op
        self.block = op.parent_block
        self.facts, self.is_touched = None, False
        if self.created:
            self.created = []

    def because(self, facts: Callable[[], Sequence[Fact]]) -> None:
        """Gives the facts that this rewrite rests on. They are asked for only to explain the run."""
        self.facts, self.is_touched = facts, True

    # Where new ops go.

    def insert_before(self, op: Operation) -> None:
        self._insert_at(op.parent_block, op)

    def insert_after(self, op: Operation) -> None:
        self._insert_at(op.parent_block, op.next_op)

    def insert_at_start(self, block: Block) -> None:
        self._insert_at(block, block.first_op)

    def insert_at_end(self, block: Block) -> None:
        self._insert_at(block, None)

    def _insert_at(self, block: Block | None, before: Operation | None) -> None:
        self.block, self.before, self.is_touched = block, before, True

    # Building.

    def insert(self, op: OperationT) -> OperationT:
        """Puts a new op, with all that it holds, at the insertion point."""
        self._place(op)
        return op

    def _place(self, op: Operation) -> None:
        assert self.block is not None
        self.block.insert(op, self.before)
        self.created.append(op)
        self.is_touched = True
        root = self.root
        for new in op.walk():
            if new.origin is None and root is not None:
                new.origin, new.origin_offset = root.origin, root.origin_offset
            self.worklist.add(new)

    def constant(self, attribute: Attribute, type: Type | None = None) -> Value:
        """A new constant op. Only poison needs its `type` given."""
        op = constant_op(attribute, type, "")
        assert op is not None, f"no op stands for the constant {attribute}"
        self._place(op)
        return op.results[0]

    def value(self, item: Folded, type: Type = INDEX) -> Value:
        """`item` as a value: an `int` or an attribute becomes a new constant of this type."""
        if isinstance(item, Value):
            return item
        if isinstance(item, int):
            return self.constant(filled_attribute(item, type))
        return self.constant(item, getattr(item, "type", None) or type)

    def try_fold(self, op: Operation) -> list[Value | Attribute] | None:
        """What the folds make of the results of an op that is in a block. It may change the op in place."""
        changed = True
        while changed:
            changed = False
            for rule in self.rules.of(op.info).folds:
                outcome = rule.function(op)
                if outcome is op:
                    changed = True
                    break
                if outcome is not None:
                    return folded_results(op, outcome)
        return None

    def fold_or_insert(self, op: Operation) -> list[Value | Attribute]:
        """What a new op folds to; if it does not fold, it is inserted and these are its results."""
        assert self.block is not None
        self.block.insert(op, self.before)
        folded = self.try_fold(op)
        if folded is None:
            self._place(op)
            return list(op.results)
        op.erase()
        return folded

    def folded(self, op: Operation) -> Value:
        """The one result of a new op, which is inserted only if it does not fold."""
        return self.value(self.fold_or_insert(op)[0], op.results[0].type)

    def folded_index(self, op: Operation) -> int | Value:
        """Like `folded`, but a constant stays an `int`, and no op is made for it."""
        found = self.fold_or_insert(op)[0]
        return found.value if isinstance(found, IntegerAttr) else self.value(found, op.results[0].type)

    def with_shape(self, type: TensorType, shape: Sequence[Size]) -> TensorType:
        """`type` with other sizes, for a rule in whose place mlir-opt 22 drops the encoding."""
        return type.with_shape(shape) if self.keeps_metadata else TensorType(tuple(shape), type.element)

    # Changing.

    def changed(self, op: Operation) -> None:
        """Reports that fields of an op other than the pattern's own were assigned."""
        self.worklist.add(op)

    def postpone(self, op: Operation) -> None:
        """Leaves an op, and all that it holds, for the driver's next iteration."""
        for inner in reversed(op.walk()):
            self.worklist.forget(inner)

    def replace_uses(self, old: Value, new: Value, where: Callable[[Use], bool] | None = None) -> None:
        for use in old.uses:
            if where is None or where(use):
                use.set(new)
                self.worklist.add(use.op)

    def replace(self, op: Operation, values: Sequence[Value]) -> None:
        if len(values) != len(op.results):
            raise ValueError(f"{op.name} has {len(op.results)} results, but got {len(values)} replacements")
        for index, result in enumerate(op.results):
            self.replace_uses(result, values[index])
        if op is self.root and self.keeps_metadata and self.created and values:
            self._inherit_from_producer(op, values[0].producer)
        self.erase(op)

    def _inherit_from_producer(self, op: Operation, new: Operation | None) -> None:
        if new is not None and new.info is not op.info and new in self.created:
            producer = absorbed_producer(op, new)
            if producer is not None and producer.attributes.entries:
                pass_on_attributes(producer, [new])

    def erase(self, op: Operation) -> None:
        """Erases an op whose results are not used, with all that it holds."""
        if op is self.root and self.keeps_metadata and self.created:
            if op.attributes.entries:
                pass_on_attributes(op, self.created)
            if getattr(op, "alignment", None) is not None:
                pass_on_alignment(op, self.created)
        for region in op.regions[::-1]:
            for block in region.blocks[::-1]:
                self.clear(block)
        if op is self.before:
            self.before = op.next_op
        self.worklist.forget(op)
        op.erase()
        if op.info.is_constant:
            self._release(op.properties[0])

    def _release(self, constant: object) -> None:
        """An erased op and its result hold each other, and the cycle collector is paused."""
        if isinstance(constant, DenseAttr):
            self.erased_bytes += len(constant.data)
            if self.erased_bytes > _MAX_ERASED_BYTES:
                self.erased_bytes = 0
                gc.collect()

    def clear(self, block: Block) -> None:
        """Erases all ops of a block."""
        while block.last_op is not None:
            self.erase(block.last_op)

    def move(self, op: Operation, before: Operation) -> None:
        assert before.parent_block is not None
        if op is self.before:
            self.before = op.next_op
        before.parent_block.insert(op, before)
        self.worklist.add(op)

    def inline(self, source: Block, arguments: Sequence[Value] = (), into: Block | None = None) -> None:
        """Moves all ops of a block, its terminator too, to the insertion point or the end of `into`.

        `arguments` stand for its arguments. The emptied block leaves its region.
        """
        for argument, value in zip(source.arguments, arguments, strict=True):
            self.replace_uses(argument, value)
        block, before = (self.block, self.before) if into is None else (into, None)
        assert block is not None
        for op in source.ops:
            block.insert(op, before)
            self.worklist.add(op)
        self.erase_block(source)

    def inline_region(self, region: Region, arguments: Sequence[Value] = ()) -> list[Value]:
        """Moves the ops of a one-block region to the insertion point, and returns what it yielded."""
        terminator = region.entry.terminator
        self.inline(region.entry, arguments)
        yielded = list(terminator.operands)
        self.erase(terminator)
        return yielded

    def erase_block(self, block: Block) -> None:
        self.clear(block)
        region = block.parent_region
        if region is not None:
            self.last_erased = _position(block, region.blocks, self.last_erased)
            region.blocks.pop(self.last_erased)
            block.parent_region = None
            if region.parent_op is not None:
                region.parent_op.tried_at = -1


def _position(block: Block, blocks: list[Block], guess: int) -> int:
    """Searches outwards from a guess, as the blocks of a long row are erased in their order."""
    for distance in range(len(blocks)):
        for position in (guess + distance) % len(blocks), (guess - distance) % len(blocks):
            if blocks[position] is block:
                return position
    raise ValueError("the block is not in its region")


def folded_results(op: Operation, outcome: Any) -> list[Value | Attribute]:
    """What a rule returned, as a value or an attribute for each result."""
    items = list(outcome) if isinstance(outcome, (list, tuple)) else [outcome]
    if len(items) != len(op.results):
        raise ValueError(f"{op.name} has {len(op.results)} results, but got {len(items)} replacements")
    return [
        filled_attribute(item, op.results[index].type) if isinstance(item, int) else item
        for index, item in enumerate(items)
    ]
