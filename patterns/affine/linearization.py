"""`affine.linearize_index`."""

from collections.abc import Sequence
from math import prod

from minimlir.dialects.affine import DelinearizeIndex, LinearizeIndex
from minimlir.ir import Index, Operation, Value, constant_int, constant_ints
from minimlir.rewrite import DONE, Outcome, Rewriter, fold, pattern

from .compose import product
from .delinearization import delinearize, is_natural

Bounds = Sequence[Index | None]


@fold
def linearize_one_digit(op: LinearizeIndex) -> Value | None:
    """An `affine.linearize_index` of one index is that index."""
    return op.indices[0] if len(op.indices) == 1 else None


@fold
def linearize_constants(op: LinearizeIndex) -> int | None:
    """Constant indices are linearized by a static basis: each is multiplied by the sizes that follow it."""
    digits = constant_ints(op.indices)
    if digits is None or len(op.operands) > len(digits):
        return None
    total = 0
    for digit, bound in zip(digits, op.bounds):
        total = total * (bound if isinstance(bound, int) else 1) + digit
    return total


@pattern
def linearize_of_delinearize(op: LinearizeIndex, rw: Rewriter) -> Outcome:
    """Neighbouring results of an `affine.delinearize_index` that are linearized again with the same sizes
    need not be split apart.
    """
    runs = _runs(op)
    if not runs:
        return None
    indices, bounds = list(op.indices), op.bounds
    replacements = []
    removed = 0
    for source, start, length in runs:
        run = slice(start - removed, start - removed + length)
        first = indices[run.start].index
        if not start and bounds[0] != source.bounds[first] and not _is_static(bounds[run]):
            bounds[0] = None  # Nothing has promised that its product with the others fits in an index.
        whole, size, digits = _merge(op, source, first, bounds[run], rw)
        indices[run], bounds[run] = [whole], [size]
        removed += length - 1
        if digits:
            replacements.append((source, digits))
    rw.insert_before(op)
    rw.replace(op, rw.insert(_linearize(op, indices, bounds)).results)
    for source, digits in replacements:
        rw.replace(source, digits)
    return DONE


@pattern
def linearize_leading_zero(op: LinearizeIndex, rw: Rewriter) -> Outcome:
    """A leading index of zero adds nothing to the linear index."""
    if not op.indices or constant_int(op.indices[0]) != 0:
        return None
    return _linearize(op, op.indices[1:], op.bounds[1:])


@pattern
def linearize_unit_bounds(op: LinearizeIndex, rw: Rewriter) -> Outcome:
    """An index of 0 whose size in the basis is 1 can be dropped.

    With `disjoint`, every index of size 1 is 0, unless it is the first and may be negative.
    """

    def is_zero(position: int, index: Value) -> bool:
        return constant_int(index) == 0 or (op.disjoint and (position > 0 or is_natural(index, op)))

    kept = [
        (index, bound)
        for position, (index, bound) in enumerate(zip(op.indices, op.bounds))
        if bound is None or constant_int(bound) != 1 or not is_zero(position, index)
    ]
    if len(kept) == len(op.indices):
        return None
    return _linearize(op, [index for index, _ in kept], [bound for _, bound in kept]) if kept else 0


def _linearize(op: LinearizeIndex, indices: Sequence[Value], bounds: Bounds) -> LinearizeIndex:
    return LinearizeIndex(indices, [bound for bound in bounds if bound is not None], op.disjoint)


def _runs(op: LinearizeIndex) -> list[tuple[DelinearizeIndex, int, int]]:
    """The first run of digits from each delinearization: where it starts here, and its length."""
    runs: list[tuple[DelinearizeIndex, int, int]] = []
    indices, bounds, end = op.indices, op.bounds, 0
    for start, value in enumerate(indices):
        source = value.producer
        if start < end or not isinstance(source, DelinearizeIndex) or any(run[0] is source for run in runs):
            continue
        theirs = source.bounds[value.index :]
        is_first = value.index == 0 and (start == 0 or (op.disjoint and theirs[0] is None))
        if not is_first and theirs[0] != bounds[start]:
            continue
        length = 1
        for mine, digit in zip(
            zip(indices[start + 1 :], bounds[start + 1 :]), source.results[value.index + 1 :]
        ):
            if mine != (digit, theirs[length]):
                break
            length += 1
        if length > 1 and _has_size(theirs[:length]) and _has_size(bounds[start : start + length]):
            runs.append((source, start, length))
            end = start + length
    return runs


def _merge(
    op: LinearizeIndex, source: DelinearizeIndex, first: int, bounds: Bounds, rw: Rewriter
) -> tuple[Value, Index | None, list[Value]]:
    """One index for a run of digits, its bound, and what replaces the results of `source`, if anything."""
    theirs, end = source.bounds, first + len(bounds)
    is_shared = bounds[0] == theirs[first] or _holds_at(source, op, bounds[0])
    rw.insert_before(source if is_shared else op)
    size = _size(rw, bounds)
    if len(bounds) == len(theirs):
        return source.linear, size, []
    rw.insert_before(source)
    parts = bounds if is_shared else theirs[first:end]
    merged = size if is_shared else _size(rw, parts)
    coarse = delinearize(rw, source.linear, [*theirs[:first], merged, *theirs[end:]])
    return (
        coarse[first],
        size,
        [*coarse[:first], *delinearize(rw, coarse[first], parts), *coarse[first + 1 :]],
    )


def _holds_at(source: Operation, op: LinearizeIndex, bound: Index | None) -> bool:
    """Whether an outer bound of `op` can be stated by `source`. If it is broken, all digits become poison.

    Only `disjoint` promises the bound: without it, an inner one becomes outer when a leading zero goes.
    """
    if bound is None or not op.disjoint or source.parent_block is not op.parent_block:
        return bound is None
    # In a delinearization, an outer bound of 1 rules out a negative digit, and one of 0 is undefined.
    is_ample = isinstance(bound, int) and bound > 1
    return is_ample and all(user is op for digit in source.results for user in digit.users)


def _is_static(bounds: Bounds) -> bool:
    return all(bound is not None and constant_int(bound) is not None for bound in bounds)


def _has_size(bounds: Bounds) -> bool:
    """The product of the constants fits in an index."""
    return prod([constant_int(bound) or 1 for bound in bounds if bound is not None]) < 1 << 63


def _size(rw: Rewriter, bounds: Bounds) -> Index | None:
    return None if bounds[0] is None else product(rw, [bound for bound in bounds if bound is not None])
