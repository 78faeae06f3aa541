"""The operands of a linalg op must have the sizes that its loops or tiles need."""

from collections.abc import Sequence

from minimlir.dialects import affine, arith, linalg
from minimlir.ir import AffineExpr, AffineMap, Index, Value
from minimlir.ir.affine import coefficients
from minimlir.rewrite import Done, Rewriter, pattern
from minimlir.rewrite.runtime_checks import Checks, Condition


@pattern
def assert_structured_sizes(op: linalg.Structured, rw: Rewriter) -> Done | None:
    """Operands that disagree on the length of a loop are undefined, as is a point that leads out of one."""
    if (checks := Checks.before(op, rw)) is None:
        return None
    axes = op.loop_axes
    lengths = [checks.size(value, axis) for value, axis in axes]
    is_empty: Condition | None = None
    for position, (value, map) in enumerate(zip(op.operands, op.indexing_maps)):
        for axis, (result, loop) in enumerate(zip(map.results, map.dim_positions)):
            place = f"dimension #{axis} of input/output operand #{position}"
            if loop is None:
                is_empty = checks.is_empty(lengths) if is_empty is None else is_empty
                inside = _stays_within(checks, result, lengths, checks.size(value, axis))
                checks.require(checks.any_of([is_empty, inside]), f"{place} is indexed out of bounds")
            elif axes[loop] != (value, axis):
                agrees = checks.compare("eq", checks.size(value, axis), lengths[loop])
                checks.require(agrees, f"{place} is incompatible with inferred dimension size")
    return checks.finish()


@pattern
def assert_relayout_sizes(op: linalg.Relayout, rw: Rewriter) -> Done | None:
    """The packed side needs just enough tiles of a positive size. Without padding, they must be whole."""
    if (checks := Checks.before(op, rw)) is None:
        return None
    plain, packed = (op.source, op.dest) if isinstance(op, linalg.Pack) else (op.dest, op.source)
    counts = checks.shape(plain)
    for axis, tile in op.tile_of_axis.items():
        checks.require(checks.compare("sgt", tile, 0), f"the tile of dim {axis} is not positive")
        size, divisor = counts[axis], tile if isinstance(tile, int) else checks.compute(arith.MaxSI, tile, 1)
        if isinstance(op, linalg.Pack) and op.padding_value is None:
            is_whole = checks.compare("eq", checks.compute(arith.RemUI, size, divisor), 0)
            checks.require(is_whole, f"the tile does not divide dim {axis}")
        counts[axis] = checks.compute(arith.CeilDivUI, size, divisor)
    wanted = [*[counts[axis] for axis in op.outer_order], *op.inner_tiles]
    checks.require_shape(checks.shape(packed), wanted, "the packed operand")
    return checks.finish()


@pattern
def assert_softmax_sizes(op: linalg.Softmax, rw: Rewriter) -> Done | None:
    """A softmax into an operand of another shape is undefined."""
    if (checks := Checks.before(op, rw)) is None:
        return None
    checks.require_shape(checks.shape(op.source), checks.shape(op.dest))
    return checks.finish()


def _stays_within(checks: Checks, index: AffineExpr, lengths: Sequence[Index], size: Index) -> Condition:
    """A linear index is least and greatest at two corners of the loops. Any other is tried at each point."""
    row = coefficients(index, len(lengths), 0)
    if not row:
        return _at_each_point(checks, index, lengths, size, {})
    ends: list[Index] = [row[-1], row[-1]]
    for factor, length in zip(row, lengths):
        if factor:
            ends[factor > 0] = checks.add(
                ends[factor > 0], checks.multiply(checks.subtract(length, 1), factor)
            )
    return checks.all_of([checks.compare("sge", ends[0], 0), checks.compare("slt", ends[1], size)])


def _at_each_point(
    checks: Checks, index: AffineExpr, lengths: Sequence[Index], size: Index, point: dict[int, Value]
) -> Condition:
    if left := index.dims - point.keys():
        loop = min(left)
        return checks.for_each(
            lengths[loop], lambda at: _at_each_point(checks, index, lengths, size, point | {loop: at})
        )
    map = AffineMap.of(len(lengths), 0, [index]).compress_dims()
    return checks.within(checks.rw.insert(affine.Apply(map, list(point.values()))).result, 0, size)
