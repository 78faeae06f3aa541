"""What a new op takes over from the op that it replaces, so that no rule has to think of it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from minimlir.ir.graph import Operation, Value
from minimlir.ir.types import MemRefType


def pass_on_attributes(old: Operation, created: Sequence[Operation]) -> None:
    """If one of the new ops is of the same kind as `old`, it is the same op rebuilt."""
    heirs = [op for op in created if op.info is old.info and op.parent_block is not None]
    if len(heirs) == 1 and not heirs[0].attributes.entries:
        heirs[0].attributes = old.attributes


def pass_on_alignment(old: Any, created: Sequence[Any]) -> None:
    """A new op that accesses the same address as `old` can make the same promise about it."""
    address = _address(old)
    for op in created:
        if getattr(op, "alignment", 0) is None and address and _address(op) == address:
            op.alignment = old.alignment


def absorbed_producer(old: Operation, new: Operation) -> Operation | None:
    """The op that fed only `old`, if `new` is of its kind and now does the work of both."""
    for value in old.operands:
        producer = value.producer
        if producer is not None and producer.info is new.info and value.has_one_use:
            return producer
    return None


def _address(op: Any) -> list[Value]:
    """The memref that an op accesses, and its indices."""
    buffers = [value for value in op.operands if isinstance(value.type, MemRefType)]
    return [*buffers, *op.indices] if buffers and hasattr(op, "indices") else []
