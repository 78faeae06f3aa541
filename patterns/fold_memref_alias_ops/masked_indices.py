"""The indices into the source of a view, for an access whose own indices may lie far out of bounds.

A mask can turn off every lane, and then the indices may be anything. Affine arithmetic on them could
overflow, which is undefined behaviour, so this arithmetic wraps.
"""

from collections.abc import Sequence
from itertools import accumulate
from typing import TYPE_CHECKING

from minimlir.analysis.bounds import facts_at
from minimlir.dialects import affine, arith, memref
from minimlir.dialects.shaped import Slice
from minimlir.ir import INDEX, Index, Value
from minimlir.rewrite import Rewriter

from .indices import View

if TYPE_CHECKING:
    from minimlir.dialects.vector import Transfer


def always_resolves(view: View) -> bool:
    """Whether any indices can be translated. A collapse divides by sizes, of which a dynamic one may be 0."""
    if not isinstance(view, memref.CollapseShape):
        return True
    return all(view.source.type.shape[axis] is not None for group in view.groups for axis in group[1:])


def may_overflow(op: "Transfer", view: Slice | memref.ExpandShape) -> bool:
    """Whether the transfer has a mask, and indices that may be too large to translate. Strides must be 1."""
    if op.mask is None and op.masking_op is None:
        return False
    facts, steps = facts_at(op), []
    if isinstance(view, Slice):
        steps = [facts.of(view.offsets[axis]) + facts.of(at) for axis, at in zip(view.kept_axes, op.indices)]
    else:
        for group in view.groups:
            stride, terms = facts.of(1), []
            for axis in reversed(group):
                terms.append(facts.product(facts.of(op.indices[axis]), stride))
                stride = facts.product(stride, facts.of(view.output_shape[axis]))
            steps += [*terms, *accumulate(reversed(terms))]
    low, high = facts.limits()
    return not all(facts.proves(step >= low) and facts.proves(step <= high) for step in steps)


def wrapping_indices(rw: Rewriter, view: View, indices: Sequence[Value]) -> list[Value]:
    """Check `always_resolves` first."""
    found: list[Value] = []
    if isinstance(view, memref.SubView):
        by_axis: dict[int, Index] = dict(zip(view.kept_axes, indices))
        for axis, (offset, stride) in enumerate(zip(view.offsets, view.strides)):
            found.append(_scaled_sum(rw, by_axis.get(axis, 0), stride, offset))
    elif isinstance(view, memref.ExpandShape):
        for first, *others in view.groups:
            found.append(indices[first])
            for axis in others:
                found[-1] = _scaled_sum(rw, found[-1], view.output_shape[axis], indices[axis])
    else:
        for index, group in zip(indices, view.groups):
            found += _digits(rw, index, [view.source.type.shape[axis] for axis in group])
        found += [rw.value(0) for _ in view.source.type.shape[len(found) :]]
    return found


def _scaled_sum(rw: Rewriter, number: Index, factor: Index, term: Index) -> Value:
    product = rw.folded(arith.MulI(rw.value(number), rw.value(factor)))
    return rw.folded(arith.AddI(product, rw.value(term)))


def _digits(rw: Rewriter, index: Value, sizes: Sequence[int | None]) -> Sequence[Value]:
    """If only the last axis is long, an index past its end stays on that axis."""
    if all(size == 1 for size in sizes[:-1]):
        return [*[rw.value(0) for _ in sizes[:-1]], index]
    basis = [size for size in sizes[1:] if size is not None]
    return rw.insert(affine.DelinearizeIndex(index, basis, to=[INDEX] * len(sizes))).results
