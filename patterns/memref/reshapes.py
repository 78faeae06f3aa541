"""Moving a cast from the source of a collapse or an expansion to its result."""

from minimlir.dialects import memref
from minimlir.dialects.shaped import collapsed_shape
from minimlir.ir import Operation, static_parts
from minimlir.rewrite import Rewriter, pattern

from ..shaped.slices import with_constants
from .casts import sharper_source


@pattern(benefit=0)
def memref_collapse_of_cast(op: memref.CollapseShape, rw: Rewriter) -> Operation | None:
    """A `memref.cast` that only makes static information dynamic moves from the source of a `collapse_shape`
    to its result.
    """
    source = sharper_source(op.source)
    sharper = None if source is None else memref.collapsed_type(source.type, op.groups)
    if source is None or sharper is None or memref.cast_fault(sharper, op.result.type):
        return None
    if sharper is op.result.type:
        op.source = source
        return op
    return memref.Cast(
        rw.insert(memref.CollapseShape(source, op.groups, to=sharper)).result, to=op.result.type
    )


@pattern(benefit=0)
def memref_expand_of_cast(op: memref.ExpandShape, rw: Rewriter) -> Operation | None:
    """A `memref.cast` that only makes static information dynamic moves from the source of an `expand_shape`
    to its result, if the output shape agrees with it.
    """
    source = sharper_source(op.source)
    if source is None:
        return None
    sizes = with_constants(op.output_shape, 0)
    shape = static_parts(sizes)
    if collapsed_shape(shape, op.groups) != source.type.shape:
        return None
    sharper = memref.expanded_type(source.type, op.groups, shape)
    if memref.cast_fault(sharper, op.result.type):
        return None
    if sharper is op.result.type:
        op.source = source
        return op
    expanded = rw.insert(memref.ExpandShape(source, op.groups, sizes, to=sharper))
    return memref.Cast(expanded.result, to=op.result.type)
