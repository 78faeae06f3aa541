"""How often a loop runs."""

from minimlir.dialects import arith
from minimlir.ir import Index, Value, bit_width, constant_int, to_unsigned


def trip_count(lower: Index, upper: Index, step: Index, is_unsigned: bool = False) -> int | None:
    """The number of iterations, if it is known: exact, even where it does not fit the counter's type."""
    if lower is upper:
        return 0
    stride = _number(step, is_unsigned)
    if stride is not None and stride <= 0:
        return 0  # A step must be positive, so no defined run enters the body.
    span = _span(lower, upper, is_unsigned)
    if span is not None and span <= 0:
        return 0
    return None if span is None or stride is None else -(-span // stride)


def _span(lower: Index, upper: Index, is_unsigned: bool) -> int | None:
    start, stop = _number(lower, is_unsigned), _number(upper, is_unsigned)
    if start is not None and stop is not None:
        return stop - start
    total = upper.producer if isinstance(upper, Value) else None
    # Without the flag the sum may wrap, and then lies below `lower`.
    if (
        isinstance(total, arith.AddI)
        and total.lhs is lower
        and ("nuw" if is_unsigned else "nsw") in total.overflow
    ):
        return _number(total.rhs, is_unsigned)
    return None


def _number(item: Index, is_unsigned: bool) -> int | None:
    number = constant_int(item)
    if number is not None and is_unsigned and isinstance(item, Value):
        return to_unsigned(number, bit_width(item.type))
    return number
