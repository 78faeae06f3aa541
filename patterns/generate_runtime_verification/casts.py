"""A cast promises a rank, sizes and a layout."""

from minimlir.dialects import memref, shaped
from minimlir.ir import MemRefType, ShapedType, StridedLayout, Value
from minimlir.rewrite import Done, Rewriter, pattern
from minimlir.rewrite.runtime_checks import Checks

from .layouts import Layout, implies_strides, layout_of, require_layout


@pattern
def assert_cast(op: shaped.Cast, rw: Rewriter) -> Done | None:
    """A cast to a type that its source does not have is undefined."""
    source, type = op.source, op.result.type
    if not isinstance(type, ShapedType) or (checks := Checks.before(op, rw)) is None:
        return None
    is_ranked = isinstance(source.type, ShapedType)
    if not is_ranked:
        checks.require(checks.compare("eq", checks.rank(source), type.rank), "rank mismatch")
    for axis, size in enumerate(type.shape):
        if size is not None and (not is_ranked or source.type.shape[axis] is None):
            checks.require(
                checks.compare("eq", checks.dim(source, axis), size), f"size mismatch of dim {axis}"
            )
    if isinstance(type, MemRefType) and type.strided and _may_differ_in_layout(source, type):
        view = source if is_ranked else rw.insert(memref.Cast(source, to=_most_general(type))).result
        shape = [checks.size(view, axis) if size is None else size for axis, size in enumerate(type.shape)]
        require_layout(checks, type, shape, layout_of(checks, view))
    return checks.finish()


@pattern
def assert_reinterpret_cast(op: memref.ReinterpretCast, rw: Rewriter) -> Done | None:
    """A negative size or offset is undefined, and so are strides that an identity layout does not have."""
    if (checks := Checks.before(op, rw)) is None:
        return None
    checks.require_sizes(op.sizes)
    checks.require_sizes(op.offsets, "offset")
    if implies_strides(op.result.type):
        require_layout(checks, op.result.type, op.sizes, Layout(op.offsets[0], op.strides))
    return checks.finish()


def _may_differ_in_layout(source: Value, type: MemRefType) -> bool:
    given = source.type
    return not isinstance(given, MemRefType) or (
        given.layout is not type.layout and given.strided is not None
    )


def _most_general(type: MemRefType) -> MemRefType:
    unknown = (None,) * type.rank
    return MemRefType(unknown, type.element, StridedLayout(strides=unknown, offset=None), type.memory_space)
