"""`affine.delinearize_index`."""

from collections.abc import Sequence

from minimlir.analysis.bounds import facts_at
from minimlir.dialects.affine import DelinearizeIndex, LinearizeIndex, Radix
from minimlir.ir import INDEX, Index, Operation, Value, constant_int
from minimlir.rewrite import Rewriter, fold, pattern


@fold
def constant_basis(op: Radix) -> Radix | None:
    """An operand of the basis that is a positive constant becomes a static size."""
    basis = op.basis
    known = tuple([number if (number := constant_int(item) or 0) > 0 else item for item in basis])
    if known == basis:
        return None
    op.basis = known
    return op


@fold
def delinearize_into_one_digit(op: DelinearizeIndex) -> Value | None:
    """An `affine.delinearize_index` with one result gives back its linear index."""
    return op.linear if len(op.results) == 1 else None


@fold
def delinearize_constant(op: DelinearizeIndex) -> list[int] | None:
    """A constant index is delinearized by a static basis: each result is a remainder, and the first is the
    quotient that is left.
    """
    rest = constant_int(op.linear)
    if rest is None or len(op.operands) > 1 or not op.results:
        return None
    digits = []
    for bound in op.bounds[:0:-1]:
        assert isinstance(bound, int)
        rest, digit = divmod(rest, bound)
        digits.append(digit)
    return [rest, *digits[::-1]]


@pattern
def delinearize_of_linearize(op: DelinearizeIndex, rw: Rewriter) -> list[Value] | None:
    """Delinearizing a `disjoint` `affine.linearize_index` gives back its last indices, as far as the two
    bases end in the same sizes.
    """
    source = _disjoint_source(op)
    if source is None:
        return None
    shared = 0
    for mine, theirs in zip(op.basis[::-1], source.basis[::-1]):
        if mine != theirs:
            break
        shared += 1
    if not shared:
        return None
    if op.bounds == source.bounds:
        return list(source.indices)
    if not _may_split(op, source, shared, shared):
        return None
    return [*_leading_digits(op, source, shared, shared, rw), *source.indices[-shared:]]


@pattern
def delinearize_unit_bounds(op: DelinearizeIndex, rw: Rewriter) -> list[Value] | None:
    """A result whose size in the basis is 1 can only be 0."""
    bounds = op.bounds
    is_unit = [bound is not None and constant_int(bound) == 1 for bound in bounds]
    if not any(is_unit):
        return None
    zero = rw.value(0, op.linear.type)
    others = iter(delinearize(rw, op.linear, [bound for bound, unit in zip(bounds, is_unit) if not unit]))
    return [zero if unit else next(others) for unit in is_unit]


@pattern
def delinearize_last_digit_apart(op: DelinearizeIndex, rw: Rewriter) -> list[Value] | None:
    """If the last sizes of the basis multiply to the last size of a `disjoint` `affine.linearize_index`, the
    last results come from its last index alone.
    """
    source = _disjoint_source(op)
    target = source.basis[-1] if source is not None and source.basis else None
    if source is None or not isinstance(target, int):
        return None
    size = count = 0
    for count, bound in enumerate(op.basis[::-1], 1):
        if not isinstance(bound, int):
            return None
        size = bound if count == 1 else size * bound
        if size >= target:
            break
    if size != target or count < 2 or not _may_split(op, source, count, 1):
        return None
    leading = _leading_digits(op, source, count, 1, rw)
    return [*leading, *delinearize(rw, source.indices[-1], op.basis[-count:])]


def delinearize(rw: Rewriter, linear: Value, bounds: Sequence[Index | None]) -> Sequence[Value]:
    """One digit for each bound; the first may be `None`."""
    if not bounds:
        return ()
    basis = [bound for bound in bounds if bound is not None]
    return rw.insert(DelinearizeIndex(linear, basis, to=[linear.type] * len(bounds))).results


def _disjoint_source(op: DelinearizeIndex) -> LinearizeIndex | None:
    source = op.linear.producer
    return source if isinstance(source, LinearizeIndex) and source.disjoint else None


def is_natural(index: Value, op: Operation) -> bool:
    facts = facts_at(op)
    return index.type is INDEX and facts.proves(facts.of(index) >= 0)


def _may_split(op: DelinearizeIndex, source: LinearizeIndex, digits: int, indices: int) -> bool:
    """Whether the last `indices` inputs alone give the last `digits` results, and only those.

    A negative first index shows in the first result, so both must lie on the same side of the split.
    """
    is_alike = (indices < len(source.indices)) == (digits < len(op.results))
    return is_alike or is_natural(source.indices[0], op)


def _leading_digits(
    op: DelinearizeIndex, source: LinearizeIndex, digits: int, indices: int, rw: Rewriter
) -> Sequence[Value]:
    """All but the last `digits` results of `op`, from all but the last `indices` inputs of `source`."""
    bounds = op.bounds[:-digits]
    if not bounds:
        return ()
    head = rw.insert(LinearizeIndex(source.indices[:-indices], source.basis[:-indices], disjoint=True))
    return delinearize(rw, head.result, bounds)
