"""The offsets, sizes and strides of slices and subviews, in relation to each other."""

from collections.abc import Iterator, Sequence

from minimlir.dialects.shaped import Slice, out_of_bounds
from minimlir.ir import Index, Mixed, constant_int
from minimlir.ir.affine import symbol
from minimlir.rewrite import Rewriter


def kept_sizes(op: Slice) -> list[Index]:
    """The size of each axis of the part."""
    return [op.sizes[axis] for axis in op.kept_axes]


def shifted(rw: Rewriter, op: Slice, indices: Sequence[Index]) -> Iterator[Index]:
    """Each index into the part times its stride, plus its offset. A dropped axis has the index 0."""
    from ..affine.compose import apply

    by_axis = dict(zip(op.kept_axes, indices))
    for axis, (offset, stride) in enumerate(zip(op.offsets, op.strides)):
        yield apply(rw, symbol(0) + symbol(1) * symbol(2), [offset, by_axis.get(axis, 0), stride])


def composed_window(rw: Rewriter, inner: Slice, outer: Slice) -> tuple[Mixed, Mixed, Mixed]:
    """Where `outer`, a slice of the part that `inner` picks, lies in the whole."""
    from ..affine.compose import product

    sizes: list[Index] = [1] * len(inner.sizes)
    offsets, strides = list(shifted(rw, inner, outer.offsets)), list(inner.strides)
    for axis, size, stride in zip(inner.kept_axes, outer.sizes, outer.strides):
        sizes[axis] = size
        if constant_int(stride) != 1:
            strides[axis] = product(rw, [strides[axis], stride])
    is_negative = any(isinstance(offset, int) and offset < 0 for offset in offsets)
    if is_negative or out_of_bounds(inner.whole_type.shape, offsets, sizes, strides):
        # The op may never run, and the verifier refuses such offsets only as integers.
        return [rw.value(offset) for offset in offsets], sizes, strides
    return offsets, sizes, strides


def are_apart(first: Slice, second: Slice) -> bool:
    """Whether the integers of the two windows show that they share no element."""
    spans = [list(map(_span, each.offsets, each.sizes, each.strides)) for each in (first, second)]
    return any(one and other and (one[1] < other[0] or other[1] < one[0]) for one, other in zip(*spans))


def _span(offset: Index, size: Index, stride: Index) -> list[int] | None:
    """The lowest and the highest index that a slice touches on one axis."""
    if isinstance(offset, int) and isinstance(size, int) and isinstance(stride, int):
        return sorted([offset, offset + (size - 1) * stride])
    return None
