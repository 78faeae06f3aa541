"""Comparisons of indices. One is decided only if 32 and 64 bits agree on the outcome."""

from minimlir.analysis.bounds import facts_at
from minimlir.dialects.index import Cmp, MaxS, MaxU, MinS, MinU, Sub
from minimlir.ir import Operation, constant_int, either_order, to_signed, to_unsigned
from minimlir.rewrite import Rewriter, fold, pattern

from ..arith.integer_math import RELATIONS, compare, limits

_WIDTHS = (32, 64)


def _agreed(outcomes: set[bool | None]) -> bool | None:
    return outcomes.pop() if len(outcomes) == 1 else None


@fold
def evaluate_index_comparison(op: Cmp) -> bool | None:
    """A comparison of two constants is evaluated, if it has the same outcome with 32 and with 64 bits."""
    lhs, rhs = constant_int(op.lhs), constant_int(op.rhs)
    if lhs is None or rhs is None:
        return None
    return _agreed({compare(op.predicate, w, to_signed(lhs, w), to_signed(rhs, w)) for w in _WIDTHS})


@fold
def compare_bounded_index(op: Cmp) -> bool | None:
    """A minimum with a constant is at most that constant, and a maximum at least, which may decide a
    comparison with another constant.
    """
    extreme, other = op.lhs.producer, constant_int(op.rhs)
    if not isinstance(extreme, (MaxS, MaxU, MinS, MinU)) or other is None:
        return None
    bound = constant_int(extreme.rhs)
    if bound is None:
        return None
    return _agreed({_compare_range(op.predicate, extreme, bound, other, width) for width in _WIDTHS})


def _compare_range(predicate: str, extreme: Operation, bound: int, other: int, width: int) -> bool | None:
    """The outcome that all values of `extreme` have."""
    is_signed = isinstance(extreme, (MaxS, MinS))
    read = to_signed if is_signed else to_unsigned
    low, high = limits(width, is_signed)
    low, high = (read(bound, width), high) if isinstance(extreme, (MaxS, MaxU)) else (low, read(bound, width))
    if predicate in ("eq", "ne"):
        return None if low <= read(other, width) <= high else predicate == "ne"
    # The range as the predicate reads it: one that wraps there is everything.
    is_signed = predicate[0] == "s"
    read = to_signed if is_signed else to_unsigned
    ends = read(low, width), read(high, width)
    if ends[0] > ends[1]:
        ends = limits(width, is_signed)
    return _agreed({RELATIONS[predicate[1:]](end, read(other, width)) for end in ends})


@fold
def compare_index_with_self(op: Cmp) -> bool | None:
    """A comparison of an index with itself is a constant."""
    return RELATIONS[op.predicate[-2:]](0, 0) if op.lhs is op.rhs else None


@pattern
def compare_difference_with_zero(op: Cmp, rw: Rewriter) -> Operation | None:
    """Comparing `x - y` with zero is comparing `x` with `y`.

    For any predicate but `eq` and `ne`, the subtraction must be known not to wrap.
    """
    for difference, zero in either_order(op):
        match difference.producer:
            case Sub(lhs=x, rhs=y) as sub if constant_int(zero) == 0:
                operands = (x, y) if difference is op.lhs else (y, x)
                return Cmp(op.predicate, *operands) if _tells_order(op, sub) else None
    return None


def _tells_order(op: Cmp, sub: Sub) -> bool:
    return op.predicate in ("eq", "ne") or all(_never_wraps(op, sub, width) for width in _WIDTHS)


def _never_wraps(op: Cmp, sub: Sub, width: int) -> bool:
    facts = facts_at(op, width)
    if op.predicate[0] == "u":
        return facts.always("uge", sub.lhs, sub.rhs)
    difference, (low, high) = facts.of(sub.lhs) - facts.of(sub.rhs), limits(width, True)
    return facts.proves(difference >= low, difference <= high)
