"""From the ops that were read to those of MLIR 22."""

from collections.abc import Callable
from typing import Any

from minimlir.compat import mends
from minimlir.compat.forms import OlderForm
from minimlir.compat.record import Record
from minimlir.ir import IRError, Operation

_MENDS: dict[str, Callable[[Any, Record], None]] = {
    "affine.parallel": mends.renumber_reductions,
    "memref.atomic_rmw": mends.renumber_atomic_kind,
    "memref.collapse_shape": mends.retype_view,
    "memref.expand_shape": mends.retype_view,
    "memref.subview": mends.retype_view,
    "memref.transpose": mends.retype_view,
    "scf.parallel": mends.join_reductions,
}


def upgrade(module: Operation, record: Record) -> None:
    """Inner ops come first, so that an op finds today's ops in its regions."""
    for op in reversed(module.walk()):
        if isinstance(op, OlderForm):
            if op.may_be_a_slip:
                _require_age(op, record)
            op = op.replace_by_upgrade()
        if op.name in _MENDS:
            _MENDS[op.name](op, record)


def _require_age(op: OlderForm, record: Record) -> None:
    if record.release > op.until:
        raise IRError(f"{op.found} is gone from MLIR 22: write it {op.today}", op.location)
    record.note(op.found, op.today, op.until, op.origin_offset)
