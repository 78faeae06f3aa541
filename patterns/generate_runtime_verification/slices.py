"""A slice must lie within the whole."""

from collections.abc import Sequence
from functools import reduce

from minimlir.dialects import arith, memref, scf, shaped, tensor
from minimlir.ir import INDEX, Index, IntegerType, Value, constant_int
from minimlir.rewrite import Done, Rewriter, pattern
from minimlir.rewrite.runtime_checks import Checks, Condition

from ..shaped.windows import kept_sizes
from .layouts import Layout, implies_strides, layout_of, require_layout

_WIDE = IntegerType(128)


@pattern
def assert_extracted_slice(op: shaped.Extraction, rw: Rewriter) -> Done | None:
    """A slice that reaches outside its source is undefined, and so is a view whose layout overflows."""
    if (checks := Checks.before(op, rw)) is None:
        return None
    is_empty = _require_window(checks, op, op.source)
    if isinstance(op, memref.SubView):
        _require_view_layout(checks, op, is_empty)
    return checks.finish()


@pattern
def assert_inserted_slice(op: tensor.InsertSlice | scf.InParallel, rw: Rewriter) -> Done | None:
    """A slice that reaches outside its destination, or has other sizes than its source, is undefined."""
    if (checks := Checks.before(op, rw)) is None:
        return None
    for insertion in op.find(tensor.SliceInsertion):
        own = Checks(insertion, rw)
        _require_window(own, insertion, insertion.dest)
        own.require_shape(own.shape(insertion.source), kept_sizes(insertion), "the source")
    return checks.finish()


def _require_window(checks: Checks, op: shaped.Slice, whole: Value) -> Condition:
    """Returns whether the slice is empty. Then it touches nothing, and may lie past the end."""
    checks.require_sizes(op.sizes)
    is_empty = checks.is_empty(op.sizes)
    for axis, (offset, size, stride) in enumerate(zip(op.offsets, op.sizes, op.strides)):
        limit = checks.size(whole, axis)
        is_early = checks.any_of([is_empty, checks.compare("slt", offset, limit)])
        checks.require(
            checks.all_of([checks.compare("sge", offset, 0), is_early]), f"offset {axis} is out-of-bounds"
        )
        ends_inside = checks.any_of([is_empty, _ends_inside(checks, limit, offset, size, stride)])
        checks.require(ends_inside, f"{op.name.partition('.')[2]} runs out-of-bounds along dimension {axis}")
    return is_empty


def _ends_inside(checks: Checks, limit: Index, offset: Index, size: Index, stride: Index) -> Condition:
    """For a slice that starts inside. It divides the room that is left, as the last index may overflow."""
    step = constant_int(stride)
    if step == 0 or constant_int(size) == 1:
        return True
    if step == 1:
        return checks.compare("sle", size, checks.subtract(limit, offset))
    stride = stride if step is None else step
    is_backward = checks.compare("slt", stride, 0)
    room = checks.select(is_backward, offset, checks.subtract(checks.subtract(limit, offset), 1))
    length = checks.compute(arith.MaxUI, checks.select(is_backward, checks.subtract(0, stride), stride), 1)
    fits = checks.compare("ule", checks.subtract(size, 1), checks.compute(arith.DivUI, room, length))
    return checks.any_of([checks.compare("eq", stride, 0), fits])


def _require_view_layout(checks: Checks, op: memref.SubView, is_empty: Condition) -> None:
    """Only the offset of an empty view can overflow, and only a stride that is never taken."""
    type, kept = op.result.type, op.kept_axes
    stated = memref.layout_of(type)
    scaled = [
        axis
        for axis, known in zip(kept, stated.strides)
        if known is None and constant_int(op.strides[axis]) != 1
    ]
    may_be_far = is_empty is not False and stated.offset is None
    if not (scaled or may_be_far or implies_strides(type)):
        return
    whole = layout_of(checks, op.source)
    if may_be_far:
        checks.require(
            _fits(checks, [(whole.offset, 1), *zip(op.offsets, whole.strides)]), "the offset overflows"
        )
    for axis in scaled:
        checks.require(_fits(checks, [(op.strides[axis], whole.strides[axis])]), f"stride {axis} overflows")
    if implies_strides(type):
        strides = [checks.multiply(op.strides[axis], whole.strides[axis]) for axis in kept]
        require_layout(checks, type, kept_sizes(op), Layout(0, strides))


def _fits(checks: Checks, products: Sequence[tuple[Index, Index]]) -> Condition:
    """Whether the sum of these products is an index, of whatever width."""
    rw = checks.rw
    terms = [pair for pair in products if 0 not in pair]
    if not terms or (len(terms) == 1 and 1 in terms[0]):
        return True

    def widened(item: Index) -> Value:
        return (
            rw.value(item, _WIDE)
            if isinstance(item, int)
            else rw.insert(arith.IndexCast(item, to=_WIDE)).result
        )

    wide = [rw.folded(arith.MulI(widened(lhs), widened(rhs))) for lhs, rhs in terms]
    total = reduce(lambda lhs, rhs: rw.folded(arith.AddI(lhs, rhs)), wide)
    return checks.compare("eq", widened(rw.insert(arith.IndexCast(total, to=INDEX)).result), total)
