"""From the ops that were read to those of MLIR 22."""

from collections.abc import Callable
from typing import Any

from minimlir.compat.forms import OlderForm
from minimlir.compat.record import TODAY, Record
from minimlir.compat.repairs import atomics, bodies, masks, views
from minimlir.ir import IRError, Operation

_REPAIRS: dict[str, Callable[[Any, Record], None]] = {
    "linalg.fill": bodies.convert_filling,
    "linalg.map": bodies.add_init_argument,
    "memref.collapse_shape": views.retype_view,
    "memref.expand_shape": views.retype_view,
    "memref.reinterpret_cast": views.retype_view,
    "memref.subview": views.retype_view,
    "memref.transpose": views.retype_view,
    "scf.parallel": bodies.join_reductions,
    "vector.transfer_read": masks.reorder_mask,
    "vector.transfer_write": masks.reorder_mask,
}


def upgrade(module: Operation, record: Record) -> None:
    """Inner ops come first, so that an op finds today's ops in its regions."""
    ops = [_replaced(op, record) if isinstance(op, OlderForm) else op for op in reversed(module.walk())]
    for op in ops:
        if op.name in _REPAIRS:
            _REPAIRS[op.name](op, record)
    atomics.renumber_kinds(ops, record)


def _replaced(op: OlderForm, record: Record) -> Operation:
    if op.may_be_a_slip:
        if record.release > op.until:
            raise IRError(f"MLIR {TODAY} has no {op.found}", op.location)
        record.note(op.found, op.today, op.until, op.origin_offset)
    return op.replace_by_upgrade()
