"""The layout of a view was a map, and was inferred in other ways."""

from typing import Any

from minimlir.compat.forms import put_before
from minimlir.compat.record import TODAY, Record
from minimlir.compat.repairs import is_valid
from minimlir.dialects import memref, shaped
from minimlir.dialects.memref import inference
from minimlir.dialects.memref.casts import cast_fault
from minimlir.ir import AffineMap, IRError, MemRefType, static_parts
from minimlir.ir.typecheck import check_types


def retype_view(view: Any, record: Record) -> None:
    """The view gets today's type, and a cast leads from that to the type as it was stated."""
    source, stated = view.source.type, view.result.type
    if not all(isinstance(type, MemRefType) and type.strided is not None for type in (source, stated)):
        return
    # Without a map, a wrong layout is a slip unless the file has other signs of its age.
    if record.release == TODAY and not any(isinstance(type.layout, AffineMap) for type in (source, stated)):
        return
    wanted = None if is_valid(view) or view.next_op is None else _inferred_type(view)
    if wanted is None or cast_fault(wanted, stated) is not None:
        return
    if wanted.shape != stated.shape and not isinstance(view, memref.ReinterpretCast):
        return
    record.note(f"older layout of {view.name}", "strided<...> and a cast", TODAY - 1, view.origin_offset)
    uses, view.result.type = view.result.uses, wanted
    cast = put_before(view.next_op, memref.Cast(view.result, to=stated))
    cast.location = view.location
    for use in uses:
        use.set(cast.result)


def _inferred_type(view: Any) -> MemRefType | None:
    """`None` if more than the layout is wrong."""
    source, shape = view.source.type, view.result.type.shape
    try:
        check_types(view, view.schema())
        if isinstance(view, memref.SubView):
            view.verify_slice()
            return view.part_type_for(view.offsets, view.sizes, view.strides)
        if isinstance(view, memref.ReinterpretCast):  # Its type could be static where its lists were not.
            view.verify_window(1, len(shape))
            sizes, strides, offsets = map(static_parts, (view.sizes, view.strides, view.offsets))
            return inference.strided_type(source, sizes, strides, offsets[0])
        if isinstance(view, memref.Transpose):
            is_order = sorted(view.order) == list(range(source.rank))
            return inference.transposed_type(source, view.order) if is_order else None
        shaped.Regroup.verify(view)
    except IRError:
        return None
    if isinstance(view, memref.ExpandShape):
        return inference.expanded_type(source, view.groups, shape)
    return inference.collapsed_type(source, view.groups)
