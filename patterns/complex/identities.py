"""Identities of complex arithmetic.

None holds for all floats. Each needs fast-math flags, or constants for which it is seen to hold.
"""

import cmath
import math

from minimlir.dialects.complex import Add, Binary, Div, Exp, Log, Mul, Sub
from minimlir.ir import ArrayAttr, FloatAttr, FloatType, Value, either_order
from minimlir.rewrite import fold

_REGROUPING = frozenset(["reassoc", "nsz"])


def _parts(value: Value) -> list[FloatAttr]:
    """Those of a constant; none for any other value."""
    constant = value.constant
    parts = constant.elements if isinstance(constant, ArrayAttr) else ()
    return [part for part in parts if isinstance(part, FloatAttr)]


def _finite_number(value: Value) -> complex | None:
    """A constant, if doubles hold its parts and these are finite."""
    parts = [part.value for part in _parts(value) if part.type.width <= 64]
    return complex(*parts) if parts and all(map(math.isfinite, parts)) else None


def _rounded(number: complex, type: FloatType) -> complex:
    return complex(FloatAttr.of(number.real, type).value, FloatAttr.of(number.imag, type).value)


def _is_zero(part: FloatAttr, negative: bool | None = None) -> bool:
    format = part.type.format
    return format.is_zero(part.bits) and negative in (None, format.is_negative(part.bits))


def _has_no_negative_zero(value: Value) -> bool:
    parts = _parts(value)
    return bool(parts) and not any(_is_zero(part, True) for part in parts)


def _cancels(outer: Binary, inner: Binary, kept: Value, term: Value) -> bool:
    """Whether `kept` is left when `inner` adds or subtracts `term`, and `outer` does the opposite."""
    if outer.fastmath & inner.fastmath >= _REGROUPING:
        return True
    start, step = _finite_number(kept), _finite_number(term)
    if start is None or step is None or not _has_no_negative_zero(kept):
        return False
    type, step = _parts(kept)[0].type, step if isinstance(inner, Add) else -step
    return _rounded(_rounded(start + step, type) - step, type) == start


@fold
def add_back_subtracted_complex(op: Add) -> Value | None:
    """`(a - b) + b` is `a` with `reassoc` and `nsz`, or for constants that lose nothing on the way."""
    for difference, term in either_order(op):
        match difference.producer:
            case Sub(lhs=a, rhs=b) as inner if b is term and _cancels(op, inner, a, b):
                return a
    return None


@fold
def subtract_added_complex(op: Sub) -> Value | None:
    """`(a + b) - b` is `a` with `reassoc` and `nsz`, or for constants that lose nothing on the way."""
    match op.lhs.producer:
        case Add(lhs=a, rhs=b) as inner if b is op.rhs and _cancels(op, inner, a, b):
            return a
    return None


@fold
def add_complex_zero(op: Add | Sub) -> Value | None:
    """Adding -0.0 or subtracting 0.0 keeps a part. The other zero would turn -0.0 into 0.0."""
    parts = _parts(op.rhs)
    is_sign_free = "nsz" in op.fastmath or _has_no_negative_zero(op.lhs)
    sign = None if is_sign_free else isinstance(op, Add)
    return op.lhs if parts and all(_is_zero(part, sign) for part in parts) else None


@fold
def scale_by_complex_one(op: Mul | Div) -> Value | None:
    """A factor or divisor of one adds to each part the other one times zero.

    That changes nothing if both parts are finite and the sign of a zero is free, or none is -0.0.
    """
    parts = _parts(op.rhs)
    if not parts or parts[0].bits != parts[0].type.format.one() or not _is_zero(parts[1]):
        return None
    is_plain = _finite_number(op.lhs) is not None and _has_no_negative_zero(op.lhs)
    return op.lhs if is_plain or op.fastmath >= {"nnan", "nsz"} else None


@fold
def complex_exp_and_log(op: Exp | Log) -> Value | None:
    """`exp` and `log` undo each other on a constant that they bring back to within its last bit.

    Others overflow or lose digits in between, and a logarithm wraps the imaginary part around.
    """
    inner = op.source.producer
    if not isinstance(inner, (Exp, Log)) or inner.info is op.info:
        return None
    start = _finite_number(inner.source)
    if start is None or not _has_no_negative_zero(inner.source):
        return None
    type = _parts(inner.source)[0].type
    first, second = (cmath.exp, cmath.log) if isinstance(inner, Exp) else (cmath.log, cmath.exp)
    try:
        end = _rounded(second(_rounded(first(start), type)), type)
    except (OverflowError, ValueError):
        return None
    last_bit = 2.0 ** (1 - type.format.precision)
    pairs = (start.real, end.real), (start.imag, end.imag)
    return inner.source if all(abs(new - old) <= abs(old) * last_bit for old, new in pairs) else None
