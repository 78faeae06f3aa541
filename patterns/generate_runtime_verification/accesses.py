"""Indices and axes must lie within their bounds, and the two sides of a copy must agree."""

from minimlir.dialects import memref, shaped, tensor
from minimlir.dialects.access import IndexedAccess
from minimlir.ir import MemRefType, Value
from minimlir.rewrite import Done, Rewriter, pattern
from minimlir.rewrite.runtime_checks import Checks

from ..shaped.sizes import dim_of


@pattern
def assert_memref_indices(
    op: IndexedAccess | memref.AtomicRMW | memref.GenericAtomicRMW, rw: Rewriter
) -> Done | None:
    """An access to an element that lies outside its memref is undefined."""
    if (checks := Checks.before(op, rw)) is None:
        return None
    if not isinstance(op, IndexedAccess):
        # The verifier of `generic_atomic_rmw` does not count its indices.
        _require_inside(checks, op.memref, list(op.indices)[: op.memref.type.rank])
    elif op.starts_in_bounds:
        for field, index_field in op.accesses.items():
            _require_inside(checks, getattr(op, field), list(getattr(op, index_field)))
    return checks.finish()


@pattern
def assert_tensor_indices(op: tensor.Extract | tensor.Insert, rw: Rewriter) -> Done | None:
    """An access to an element that lies outside its tensor is undefined."""
    if (checks := Checks.before(op, rw)) is None:
        return None
    _require_inside(checks, op.tensor if isinstance(op, tensor.Extract) else op.dest, list(op.indices))
    return checks.finish()


@pattern
def assert_axis_of_dim(op: shaped.Dim, rw: Rewriter) -> Done | None:
    """The size of an axis that does not exist is undefined."""
    if (checks := Checks.before(op, rw)) is None:
        return None
    rank = checks.rank(op.source)
    checks.require(checks.within(op.index, rw.value(0), rank), "index is out of bounds")
    return checks.finish()


@pattern
def assert_shapes_of_copy(op: memref.Copy, rw: Rewriter) -> Done | None:
    """A copy between memrefs of different shapes is undefined."""
    if (checks := Checks.before(op, rw)) is None:
        return None
    sides = op.source, op.target
    ranked = [side.type for side in sides if isinstance(side.type, MemRefType)]
    if len(ranked) < 2:
        checks.require(checks.compare("eq", *map(checks.rank, sides)), "rank mismatch")
    if not ranked:
        agree = checks.for_each(
            checks.rank(op.source),
            lambda axis: checks.compare("eq", *[checks.dim(side, axis) for side in sides]),
        )
        checks.require(agree, "the sizes of source and target do not match")
    for axis in range(ranked[0].rank if ranked else 0):
        if len(ranked) < 2 or None in (ranked[0].shape[axis], ranked[1].shape[axis]):
            sizes = [rw.value(checks.size(side, axis)) for side in sides]
            checks.require(
                checks.compare("eq", *sizes), f"size of {axis}-th source/target dim does not match"
            )
    return checks.finish()


def _require_inside(checks: Checks, whole: Value, indices: list[Value]) -> None:
    if indices:
        zero = checks.rw.value(0)
        inside = (
            checks.within(index, zero, dim_of(checks.rw, whole, axis)) for axis, index in enumerate(indices)
        )
        checks.require(checks.all_of(inside), "out-of-bounds access")
