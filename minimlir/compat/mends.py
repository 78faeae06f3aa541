"""Ops that read as today's, but were held to other rules."""

import re
from typing import Any

from minimlir.compat.forms import put_before
from minimlir.compat.kinds import RENUMBERED_KINDS
from minimlir.compat.record import TODAY, Record
from minimlir.dialects import affine, memref, scf, shaped
from minimlir.dialects.memref import inference
from minimlir.dialects.memref.casts import cast_fault
from minimlir.ir import AffineMap, IRError, MemRefType, Operation
from minimlir.ir.typecheck import check_types

_GENERIC_START = re.compile(r'(?:%[^=]*=\s*)?"')


def join_reductions(loop: scf.Parallel, record: Record) -> None:
    """The body had an `scf.reduce` for each result, anywhere in it, and ended with a plain `scf.yield`."""
    last = loop.body.entry.last_op if loop.body.blocks else None
    if not isinstance(last, scf.Yield | scf.Reduce) or last.operands or last.regions:
        return
    parts = [op for op in loop.body.entry.ops[:-1] if isinstance(op, scf.Reduce)]
    if parts or isinstance(last, scf.Yield):
        record.note("scf.yield in scf.parallel", "scf.reduce", 17, last.origin_offset)
        values = [value for part in parts for value in part.values]
        put_before(last, scf.Reduce(values, [region.take() for part in parts for region in part.regions]))
        for op in [*parts, last]:
            op.erase()


def renumber_atomic_kind(op: memref.AtomicRMW, record: Record) -> None:
    (op.kind,) = _renumbered((op.kind,), op, record)


def renumber_reductions(op: affine.Parallel, record: Record) -> None:
    op.reductions = _renumbered(op.reductions, op, record)


def _renumbered(kinds: tuple[str, ...], op: Operation, record: Record) -> tuple[str, ...]:
    """The generic form gives a kind by its number, so only the rest of the file tells which is meant."""
    if record.release == TODAY or not _GENERIC_START.match(record.source.text, op.origin_offset):
        return kinds
    meant = tuple(RENUMBERED_KINDS.get(kind, kind) for kind in kinds)
    if meant != kinds:
        record.note("the numbers of atomic kinds", "today's", TODAY - 1, op.origin_offset)
    return meant


def retype_view(view: Any, record: Record) -> None:
    """The layout of a view was a map, and was inferred in other ways. A cast leads to the type as stated."""
    source, stated = view.source.type, view.result.type
    if not all(isinstance(type, MemRefType) and type.strided is not None for type in (source, stated)):
        return
    has_map = isinstance(source.layout, AffineMap) or isinstance(stated.layout, AffineMap)
    if record.release == TODAY and not (has_map and isinstance(view, shaped.Regroup)):
        return
    if _is_valid(view) or (wanted := _inferred_type(view)) is None or cast_fault(wanted, stated) is not None:
        return
    if wanted.shape != stated.shape or view.next_op is None:
        return
    record.note(
        f"older layout of {view.name}", "strided<...> and a cast", 15 if has_map else 21, view.origin_offset
    )
    uses, view.result.type = view.result.uses, wanted
    cast = put_before(view.next_op, memref.Cast(view.result, to=stated))
    cast.origin, cast.origin_offset = view.origin, view.origin_offset
    for use in uses:
        use.set(cast.result)


def _is_valid(op: Any) -> bool:
    try:
        check_types(op, op.schema())
        op.verify()
    except IRError:
        return False
    return True


def _inferred_type(view: Any) -> MemRefType | None:
    """`None` if more than the layout is wrong."""
    source, shape = view.source.type, view.result.type.shape
    try:
        check_types(view, view.schema())
        if isinstance(view, memref.SubView):
            view.verify_slice()
            return view.part_type_for(view.offsets, view.sizes, view.strides)
        if isinstance(view, memref.Transpose):
            is_order = sorted(view.order) == list(range(source.rank))
            return inference.transposed_type(source, view.order) if is_order else None
        shaped.Regroup.verify(view)
    except IRError:
        return None
    if isinstance(view, memref.ExpandShape):
        return inference.expanded_type(source, view.groups, shape)
    return inference.collapsed_type(source, view.groups)
