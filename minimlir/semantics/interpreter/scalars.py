"""Arithmetic on single elements, named as the arith dialect names it."""

import math
import operator
from collections.abc import Callable
from functools import cache

from minimlir.ir import FloatType, Type
from minimlir.semantics.interpreter import floats
from minimlir.semantics.interpreter.bits import width_of
from minimlir.semantics.interpreter.elementwise import strict
from minimlir.semantics.interpreter.faults import Undefined
from minimlir.semantics.interpreter.meanings import Kernel, sees_poison
from minimlir.semantics.interpreter.values import POISON, Datum, fits, signed, unsigned

Flags = frozenset[str]
NO_FLAGS: Flags = frozenset()
_Binary = Callable[[int, int], int]


def _truncating_division(lhs: int, rhs: int) -> int:
    return lhs // rhs if (lhs < 0) == (rhs < 0) else -(-lhs // rhs)


def _ceiling_division(lhs: int, rhs: int) -> int:
    return -(-lhs // rhs)


# Each gives the exact answer, for operands read as signed or, if the name has `ui`, as unsigned.
_EXACT: dict[str, _Binary] = {
    "addi": operator.add,
    "subi": operator.sub,
    "muli": operator.mul,
    "andi": operator.and_,
    "ori": operator.or_,
    "xori": operator.xor,
    "maxsi": max,
    "maxui": max,
    "minsi": min,
    "minui": min,
    "shli": operator.lshift,
    "shrsi": operator.rshift,
    "shrui": operator.rshift,
    "divsi": _truncating_division,
    "divui": operator.floordiv,
    "ceildivsi": _ceiling_division,
    "ceildivui": _ceiling_division,
    "floordivsi": operator.floordiv,
    "remsi": lambda lhs, rhs: lhs - rhs * _truncating_division(lhs, rhs),
    "remui": operator.mod,
}
INTEGER_OPERATIONS = frozenset(_EXACT)

FLOAT_OPERATIONS: dict[str, Callable[[float, float], float]] = {
    "addf": operator.add,
    "subf": operator.sub,
    "mulf": operator.mul,
    "divf": floats.divide,
    "remf": floats.remainder,
    "maximumf": floats.maximum,
    "minimumf": floats.minimum,
    "maxnumf": floats.max_number,
    "minnumf": floats.min_number,
}

ORDERS: dict[str, Callable[[Datum, Datum], Datum]] = {
    name: getattr(operator, name) for name in ("eq", "ne", "lt", "le", "gt", "ge")
}


@cache
def integer_kernel(name: str, width: int, flags: Flags = NO_FLAGS) -> Kernel:
    """The flags are `nsw`, `nuw` and `exact`."""
    exact, mask, half = _EXACT[name], (1 << width) - 1, (1 << width) >> 1
    is_unsigned, shifts, divides = name.endswith("ui"), name.startswith("sh"), "div" in name or "rem" in name
    if not (flags or is_unsigned or shifts or divides):
        return lambda lhs, rhs: ((exact(lhs, rhs) + half) & mask) - half

    @sees_poison
    def guarded(lhs: Datum, rhs: Datum) -> Datum:
        if divides and (rhs is POISON or rhs == 0):
            raise Undefined(f"division by {'zero' if rhs == 0 else 'poison'}", [(0, 1)])
        if lhs is POISON or rhs is POISON or (shifts and rhs & mask >= width):
            return POISON
        if is_unsigned:
            lhs, rhs = lhs & mask, rhs & mask
        number = exact(lhs, rhs)
        if "div" in name and not is_unsigned and not fits(number, width):
            raise Undefined(f"the signed division of {lhs} by {rhs} overflows")
        if flags and (
            ("nsw" in flags and not fits(number, width))
            or ("nuw" in flags and not 0 <= exact(lhs & mask, rhs & mask) <= mask)
            or ("exact" in flags and lhs != (number << rhs if shifts else number * rhs))
        ):
            return POISON
        return ((number + half) & mask) - half

    return guarded


@cache
def float_kernel(name: str, type: FloatType) -> Kernel:
    compute, rounded = FLOAT_OPERATIONS[name], floats.rounding(type)
    return lambda lhs, rhs: rounded(compute(lhs, rhs))


def with_fastmath(kernel: Kernel, flags: Flags | None) -> Kernel:
    """`nnan` and `ninf` are promises about the operands and the result."""
    no_nan, no_infinity = "nnan" in (flags or ()), "ninf" in (flags or ())
    if not (no_nan or no_infinity):
        return kernel

    def is_ruled_out(number: Datum) -> bool:
        return type(number) is float and (no_nan if number != number else no_infinity and math.isinf(number))

    def promising(*operands: Datum) -> Datum:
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
    order = ORDERS.get(predicate[1:], lambda lhs, rhs: predicate in ("ord", "true"))
    return lambda lhs, rhs: -(if_unordered if lhs != lhs or rhs != rhs else order(lhs, rhs))


# The kinds of the vector dialect and of atomic ops, where they are not named as in arith.
_KINDS = {"and": "andi", "or": "ori", "xor": "xori"} | {
    f"{extreme}{sign}": f"{extreme}{sign}i" for extreme in ("max", "min") for sign in "su"
}


@cache
def combiner(kind: str, type: Type) -> Kernel:
    """How a reduction of this kind joins two elements, either of which may be poison."""
    if kind == "assign":
        return lambda old, new: new
    name = _KINDS.get(kind, kind)
    if name in ("add", "mul"):
        name += "f" if isinstance(type, FloatType) else "i"
    if isinstance(type, FloatType):
        return strict(float_kernel(name, type), 2)
    return strict(integer_kernel(name, width_of(type)), 2)


def neutral_element(kind: str, type: Type) -> Datum:
    """What a reduction of no elements gives."""
    name = _KINDS.get(kind, kind)
    if isinstance(type, FloatType):
        extremes = {"maximumf": -math.inf, "minimumf": math.inf, "maxnumf": math.nan, "minnumf": math.nan}
        return floats.rounding(type)(extremes.get(name, float(name.startswith("mul"))))
    half = 1 << width_of(type) >> 1
    one = 1 if half > 1 else -1
    return {"mul": one, "muli": one, "andi": -1, "minui": -1, "maxsi": -half, "minsi": half - 1}.get(name, 0)


def convert(number: Datum, source: Type, target: Type, is_unsigned: bool = False) -> Datum:
    """The same number in another type, as far as it goes."""
    if number is POISON or source is target:
        return number
    if isinstance(source, FloatType):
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
