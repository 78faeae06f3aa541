"""Ops that make a shape out of numbers or out of other shapes."""

from collections.abc import Sequence
from functools import reduce

from minimlir.dialects import arith, memref, shaped, tensor
from minimlir.ir import Index
from minimlir.rewrite import Done, Rewriter, pattern
from minimlir.rewrite.runtime_checks import Checks, Condition

from .layouts import Layout, layout_of, require_layout


@pattern
def assert_new_sizes(op: memref.Allocation | tensor.Sized, rw: Rewriter) -> Done | None:
    """A new memref or tensor of a negative size is undefined."""
    if (checks := Checks.before(op, rw)) is None:
        return None
    checks.require_sizes(op.dynamic_sizes, "dynamic size")
    return checks.finish()


@pattern
def assert_expand_shape(op: shaped.ExpandShape, rw: Rewriter) -> Done | None:
    """An expansion is undefined unless the sizes of each group multiply to that of its axis."""
    if (checks := Checks.before(op, rw)) is None:
        return None
    sizes = op.output_shape
    checks.require_sizes(sizes)
    checks.require_shape(sizes, op.result.type.shape if op.groups else [1] * len(sizes))
    for axis, group in enumerate(op.groups):
        matches = _is_product(checks, checks.size(op.source, axis), [sizes[each] for each in group])
        checks.require(matches, f"the result dims in reassoc group {axis} do not multiply to the src dim")
    return checks.finish()


@pattern
def assert_collapse_shape(op: shaped.CollapseShape, rw: Rewriter) -> Done | None:
    """It is undefined to merge axes that have gaps between them, or to drop one that is no unit axis."""
    if (checks := Checks.before(op, rw)) is None:
        return None
    source = op.source
    if not op.groups:
        checks.require_shape(checks.shape(source), [1] * source.type.rank)
    elif isinstance(op, memref.CollapseShape) and op.source.type.layout is not None:
        shape, layout = checks.shape(source), layout_of(checks, source)
        is_empty = checks.is_empty(shape)
        strides = [_merged_stride(checks, group, shape, layout.strides, is_empty) for group in op.groups]
        sizes = [reduce(checks.multiply, [shape[axis] for axis in group]) for group in op.groups]
        require_layout(checks, op.result.type, sizes, Layout(layout.offset, strides))
    return checks.finish()


@pattern
def assert_pad(op: tensor.Pad, rw: Rewriter) -> Done | None:
    """Negative padding is undefined, and so is padding to another size than the type has."""
    if (checks := Checks.before(op, rw)) is None:
        return None
    checks.require_sizes(op.low, "low padding")
    checks.require_sizes(op.high, "high padding")
    for axis, size in enumerate(op.result.type.shape):
        if size is not None:
            rest = checks.subtract(size, checks.size(op.source, axis))
            fits = [
                checks.compare("sle", op.low[axis], rest),
                checks.compare("eq", op.high[axis], checks.subtract(rest, op.low[axis])),
            ]
            checks.require(checks.all_of(fits), f"size mismatch of dim {axis}")
    return checks.finish()


@pattern
def assert_concat(op: tensor.Concat, rw: Rewriter) -> Done | None:
    """Joining tensors that differ on another axis is undefined, as is a result that belies its type."""
    if (checks := Checks.before(op, rw)) is None:
        return None
    first, *others = shapes = [checks.shape(part) for part in op.inputs]
    across = [None if axis == op.dim else size for axis, size in enumerate(first)]
    for position, shape in enumerate(others, 1):
        checks.require_shape(shape, across, f"input {position}")
    joined = list(first)
    if op.result.type.shape[op.dim] is not None:
        joined[op.dim] = reduce(checks.add, [shape[op.dim] for shape in shapes])
    checks.require_shape(joined, op.result.type.shape)
    return checks.finish()


def _is_product(checks: Checks, total: Index, factors: Sequence[Index]) -> Condition:
    """It divides, as a product may overflow to the right number."""
    if len(factors) == 1 or all(isinstance(factor, int) for factor in factors):
        return checks.compare("eq", total, reduce(checks.multiply, factors))
    rest, divides = total, []
    for factor in factors[:-1]:
        divisor = checks.compute(arith.MaxSI, factor, 1)
        divides.append(checks.compare("eq", checks.compute(arith.RemSI, rest, divisor), 0))
        rest = checks.compute(arith.DivSI, rest, divisor)
    is_exact = checks.all_of([*divides, checks.compare("eq", rest, factors[-1])])
    has_zero = checks.is_empty(factors)
    if has_zero is False:
        return is_exact
    is_full = checks.all_of([is_exact, *[checks.compare("ne", factor, 0) for factor in factors[:-1]]])
    return checks.any_of([is_full, checks.all_of([has_zero, checks.compare("eq", total, 0)])])


def _merged_stride(
    checks: Checks,
    group: Sequence[int],
    shape: Sequence[Index],
    strides: Sequence[Index],
    is_empty: Condition,
) -> Index:
    """That of the innermost axis which is no unit axis. Each other one must go on where those inside end."""
    merged, count = strides[group[-1]], shape[group[-1]]
    for axis in group[-2::-1]:
        is_first = checks.compare("eq", count, 1)
        follows = checks.compare("eq", strides[axis], checks.multiply(merged, count))
        excuses = [is_empty, is_first, checks.compare("eq", shape[axis], 1), follows]
        checks.require(checks.any_of(excuses), f"dim {axis} is not contiguous with the next")
        merged, count = checks.select(is_first, strides[axis], merged), checks.multiply(count, shape[axis])
    return merged
