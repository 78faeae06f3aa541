"""Arithmetic on single elements. An operation is known by the class of its op in the arith dialect."""

import math
import operator
from collections.abc import Callable
from functools import cache
from typing import Any, Final, NamedTuple

from minimlir.dialects import arith
from minimlir.ir import FloatType, Operation, Type
from minimlir.semantics.interpreter import floats
from minimlir.semantics.interpreter.bits import width_of
from minimlir.semantics.interpreter.elementwise import strict
from minimlir.semantics.interpreter.faults import Undefined, Unsupported
from minimlir.semantics.interpreter.meanings import Kernel, invertible, sees_poison
from minimlir.semantics.interpreter.unspecified import EITHER_ZERO
from minimlir.semantics.interpreter.values import (
    POISON,
    UNSPECIFIED,
    Datum,
    Indefinite,
    fits,
    signed,
    unsigned,
)

Flags = frozenset[str]
NO_FLAGS: Flags = frozenset()
_Binary = Callable[[int, int], int]


def _truncating_division(lhs: int, rhs: int) -> int:
    return lhs // rhs if (lhs < 0) == (rhs < 0) else -(-lhs // rhs)


def _ceiling_division(lhs: int, rhs: int) -> int:
    return -(-lhs // rhs)


class IntegerOperation(NamedTuple):
    exact: _Binary
    """The answer on unbounded integers."""
    is_unsigned: bool = False
    shifts: bool = False
    divides: bool = False
    is_invertible: bool = False


INTEGER_OPERATIONS: Final[dict[type[Operation], IntegerOperation]] = {
    arith.AddI: IntegerOperation(operator.add, is_invertible=True),
    arith.SubI: IntegerOperation(operator.sub, is_invertible=True),
    arith.MulI: IntegerOperation(operator.mul),
    arith.AndI: IntegerOperation(operator.and_),
    arith.OrI: IntegerOperation(operator.or_),
    arith.XOrI: IntegerOperation(operator.xor, is_invertible=True),
    arith.MaxSI: IntegerOperation(max),
    arith.MaxUI: IntegerOperation(max, is_unsigned=True),
    arith.MinSI: IntegerOperation(min),
    arith.MinUI: IntegerOperation(min, is_unsigned=True),
    arith.ShLI: IntegerOperation(operator.lshift, shifts=True),
    arith.ShRSI: IntegerOperation(operator.rshift, shifts=True),
    arith.ShRUI: IntegerOperation(operator.rshift, is_unsigned=True, shifts=True),
    arith.DivSI: IntegerOperation(_truncating_division, divides=True),
    arith.DivUI: IntegerOperation(operator.floordiv, is_unsigned=True, divides=True),
    arith.CeilDivSI: IntegerOperation(_ceiling_division, divides=True),
    arith.CeilDivUI: IntegerOperation(_ceiling_division, is_unsigned=True, divides=True),
    arith.FloorDivSI: IntegerOperation(operator.floordiv, divides=True),
    arith.RemSI: IntegerOperation(lambda lhs, rhs: lhs - rhs * _truncating_division(lhs, rhs), divides=True),
    arith.RemUI: IntegerOperation(operator.mod, is_unsigned=True, divides=True),
}


def _ignoring_nan(pick: Callable[[float, float], float]) -> Kernel:
    """A NaN loses, and of 0.0 and -0.0 either may win."""

    def kernel(lhs: float, rhs: float) -> Datum:
        if lhs == rhs and math.copysign(1, lhs) != math.copysign(1, rhs):
            return EITHER_ZERO
        found = rhs if lhs != lhs else lhs if rhs != rhs else pick(lhs, rhs)
        return found if found == found else floats.SOME_NAN

    return kernel


_ROUNDED: Final[dict[type[Operation], Callable[[float, float], float]]] = {
    arith.AddF: operator.add,
    arith.SubF: operator.sub,
    arith.MulF: operator.mul,
    arith.DivF: floats.divide,
    arith.RemF: floats.remainder,
    arith.MaximumF: floats.maximum,
    arith.MinimumF: floats.minimum,
}
_PICKED: Final[dict[type[Operation], Kernel]] = {
    arith.MaxNumF: _ignoring_nan(max),
    arith.MinNumF: _ignoring_nan(min),
}
FLOAT_OPERATIONS: Final = frozenset([*_ROUNDED, *_PICKED])

ORDERS: dict[str, Callable[[Any, Any], Any]] = {
    name: getattr(operator, name) for name in ("eq", "ne", "lt", "le", "gt", "ge")
}


def integer_kernel(kind: type[Operation], width: int, flags: Flags = NO_FLAGS) -> Kernel:
    """The flags are `nsw`, `nuw` and `exact`."""
    exact, is_unsigned, shifts, divides, is_invertible = INTEGER_OPERATIONS[kind]
    mask, half = (1 << width) - 1, (1 << width) >> 1

    def wrapping(lhs: int, rhs: int) -> int:
        return ((exact(lhs, rhs) + half) & mask) - half

    if not (flags or is_unsigned or shifts or divides):
        return invertible(wrapping) if is_invertible else wrapping

    @sees_poison
    def guarded(lhs: int | Indefinite, rhs: int | Indefinite) -> Datum:
        if divides and (rhs is POISON or rhs == 0):
            raise Undefined(f"division by {'zero' if rhs == 0 else 'poison'}", [(0, 1)])
        if divides and not is_unsigned and rhs == -1 and (lhs is POISON or lhs == -half):
            raise Undefined(f"the signed division of {lhs} by -1 overflows")
        if isinstance(lhs, Indefinite) or isinstance(rhs, Indefinite) or (shifts and rhs & mask >= width):
            return POISON
        if is_unsigned:
            lhs, rhs = lhs & mask, rhs & mask
        number = exact(lhs, rhs)
        if flags and (
            ("nsw" in flags and not fits(number, width))
            or ("nuw" in flags and not 0 <= exact(lhs & mask, rhs & mask) <= mask)
            or ("exact" in flags and lhs != (number << rhs if shifts else number * rhs))
        ):
            return POISON
        return ((number + half) & mask) - half

    return guarded


def float_kernel(kind: type[Operation], type: FloatType) -> Kernel:
    rounded = floats.rounding(type)
    if kind in _PICKED:
        return _PICKED[kind]
    compute = _ROUNDED[kind]

    def kernel(lhs: float, rhs: float) -> float:
        return rounded(compute(lhs, rhs))

    return invertible(kernel) if kind in (arith.AddF, arith.SubF) else kernel


def with_fastmath(kernel: Kernel, flags: Flags | None) -> Kernel:
    """`nnan` and `ninf` are promises about the operands and the result."""
    no_nan, no_infinity = "nnan" in (flags or ()), "ninf" in (flags or ())
    if not (no_nan or no_infinity):
        return kernel

    def is_ruled_out(number: Datum) -> bool:
        return type(number) is float and (no_nan if number != number else no_infinity and math.isinf(number))

    def promising(*operands: Datum) -> Any:
        result = kernel(*operands)
        if not any(map(is_ruled_out, (*operands, result))):
            return result
        return (POISON,) * len(result) if isinstance(result, tuple) else POISON

    return promising


def integer_comparison(predicate: str, width: int) -> Kernel:
    order = ORDERS[predicate[-2:]]
    if predicate.startswith("u"):
        return lambda lhs, rhs: -order(unsigned(lhs, width), unsigned(rhs, width))
    return lambda lhs, rhs: -order(lhs, rhs)


def float_comparison(predicate: str) -> Kernel:
    if_unordered = predicate.startswith("u") or predicate == "true"
    order: Kernel = ORDERS.get(predicate[1:], lambda lhs, rhs: predicate in ("ord", "true"))
    return lambda lhs, rhs: -(if_unordered if lhs != lhs or rhs != rhs else order(lhs, rhs))


# The combining kinds of the vector dialect, and the kinds of atomic updates.
_INTEGER_KINDS: Final[dict[str, type[Operation]]] = {
    **dict.fromkeys(["add", "addi"], arith.AddI),
    **dict.fromkeys(["mul", "muli"], arith.MulI),
    **dict.fromkeys(["and", "andi"], arith.AndI),
    **dict.fromkeys(["or", "ori"], arith.OrI),
    **dict.fromkeys(["xor", "xori"], arith.XOrI),
    **dict.fromkeys(["maxs", "maxsi"], arith.MaxSI),
    **dict.fromkeys(["maxu", "maxui"], arith.MaxUI),
    **dict.fromkeys(["mins", "minsi"], arith.MinSI),
    **dict.fromkeys(["minu", "minui"], arith.MinUI),
}
_FLOAT_KINDS: Final[dict[str, type[Operation]]] = {
    **dict.fromkeys(["add", "addf"], arith.AddF),
    **dict.fromkeys(["mul", "mulf"], arith.MulF),
    "maximumf": arith.MaximumF,
    "minimumf": arith.MinimumF,
    "maxnumf": arith.MaxNumF,
    "minnumf": arith.MinNumF,
}


def combining_op(kind: str, scalar: Type) -> type[Operation]:
    """The arith op that a reduction of this kind applies."""
    kinds = _FLOAT_KINDS if isinstance(scalar, FloatType) else _INTEGER_KINDS
    if kind not in kinds:
        raise Unsupported(f"the reduction '{kind}' has no meaning for '{scalar}'")
    return kinds[kind]


@cache
def combiner(kind: str, type: Type, fastmath: Flags | None = None) -> Kernel:
    """How a reduction of this kind joins two elements, either of which may be poison."""
    if kind == "assign":
        return lambda old, new: new
    op = combining_op(kind, type)
    if isinstance(type, FloatType):
        return strict(with_fastmath(float_kernel(op, type), fastmath), [type, type], [type])
    return strict(integer_kernel(op, width_of(type)), [type, type], [type])


def neutral_element(kind: str, type: Type) -> Datum:
    """What a reduction of no elements gives."""
    if kind == "assign":
        return UNSPECIFIED
    op = combining_op(kind, type)
    if isinstance(type, FloatType):
        numbers = {arith.AddF: 0.0, arith.MulF: 1.0, arith.MaximumF: -math.inf, arith.MinimumF: math.inf}
        return floats.rounding(type)(next((n for each, n in numbers.items() if each is op), math.nan))
    width = width_of(type)
    half = 1 << width >> 1
    integers = {arith.MulI: 1, arith.AndI: -1, arith.MinUI: -1, arith.MaxSI: half, arith.MinSI: half - 1}
    return signed(next((n for each, n in integers.items() if each is op), 0), width)


def convert(number: int | float, source: Type, target: Type, is_unsigned: bool = False) -> Datum:
    """The same number in another type, as far as it goes."""
    if source is target:
        return number
    if isinstance(number, float):
        if isinstance(target, FloatType):
            return floats.rounding(target)(number)
        if not math.isfinite(number):
            return POISON
        number, width = int(number), width_of(target)
        if not (0 <= number < 1 << width if is_unsigned else fits(number, width)):
            return POISON
    elif is_unsigned:
        number = unsigned(number, width_of(source))
    if isinstance(target, FloatType):
        return (
            floats.rounding(target)(float(number)) if fits(number, 53) else floats.round_exact(number, target)
        )
    return signed(number, width_of(target))
