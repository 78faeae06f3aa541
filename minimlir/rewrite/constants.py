"""The ops that stand for constants, and keeping one of each."""

from __future__ import annotations

from typing import Any

from minimlir.ir import registry
from minimlir.ir.attributes import POISON, ArrayAttr, FloatAttr, IntegerAttr, SymbolRefAttr
from minimlir.ir.elements import ElementsAttr
from minimlir.ir.graph import Block, Operation
from minimlir.ir.interned import Attribute, Type
from minimlir.ir.traits import KeepsConstants
from minimlir.ir.types import ComplexType, IntegerType


def constant_op(attribute: Attribute, type: Type | None, dialect: str) -> Operation | None:
    """The op for a constant that a fold of `dialect` gave. It may pick one in `materialize_constant`."""
    owner = registry.find_dialect(dialect)
    choose = None if owner is None else owner.materialize_constant
    op: Operation | None = None
    if choose is not None:
        op = choose(attribute, type)
    elif attribute is POISON or isinstance(attribute, SymbolRefAttr):
        op = _op_class("ub.poison" if attribute is POISON else "func.constant")(attribute, to=type)
    elif isinstance(attribute, (IntegerAttr, FloatAttr, ElementsAttr)) and type in (None, attribute.type):
        is_signed = isinstance(attribute.type, IntegerType) and attribute.type.sign != ""
        op = None if is_signed else _op_class("arith.constant")(attribute, to=attribute.type)
    elif isinstance(attribute, ArrayAttr) and isinstance(type, ComplexType):
        op = _op_class("complex.constant")(attribute, to=type)
    return op


def _op_class(name: str) -> Any:
    return registry.find_op(name)


class ConstantPool:
    """The constants at the start of each isolated region, in one walk over the IR."""

    def __init__(self) -> None:
        self.kept: dict[tuple[object, ...], Operation] = {}
        self.members: set[Operation] = set()
        self.homes: dict[Block, Block] = {}

    def adopt(self, op: Operation) -> Operation:
        """The op that is kept for this constant: an earlier one, or this one."""
        key = (self.home(op), op.info.dialect, op.properties[0], op.results[0].type)
        kept = self.kept.setdefault(key, op)
        self.members.add(kept)
        return kept

    def is_in_place(self, op: Operation) -> bool:
        return op.parent_block is self.home(op) and (op.previous_op is None or op.previous_op in self.members)

    def home(self, op: Operation) -> Block:
        block = op.parent_block
        assert block is not None and block.parent_region is not None
        home = self.homes.get(block)
        if home is None:
            owner = block.parent_op
            assert owner is not None
            # An op that is not declared may be isolated.
            stops = owner.info.is_isolated or not owner.info.is_registered or owner.info.has(KeepsConstants)
            home = block.parent_region.entry if stops or owner.parent_block is None else self.home(owner)
            self.homes[block] = home
        return home
