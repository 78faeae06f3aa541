"""Integer arithmetic as formulas. The tests hold it against the interpreter on every small input."""

import operator
from collections.abc import Callable
from typing import Final, NamedTuple

import z3

from minimlir.semantics.interpreter.scalars import ORDERS, Flags
from minimlir.semantics.proofs.theories import Formula, Term, Theory

_Binary = Callable[[Formula, Formula], Formula]
_RING: Final[dict[str, _Binary]] = {"addi": operator.add, "subi": operator.sub, "muli": operator.mul}
_BITWISE: Final[dict[str, _Binary]] = {"andi": operator.and_, "ori": operator.or_, "xori": operator.xor}
_SHIFTS: Final[dict[str, _Binary]] = {"shli": operator.lshift, "shrsi": operator.rshift, "shrui": z3.LShR}


class Computed(NamedTuple):
    values: list[Formula]
    is_poison: Formula
    """Beyond what poison in the operands causes."""
    is_undefined: Formula


def binary(theory: Theory, name: str, flags: Flags, width: int, lhs: Term, rhs: Term) -> Computed:
    a, b, never = lhs.value, rhs.value, theory.false
    if name in _RING:
        return _ring(theory, _RING[name], flags, width, a, b)
    if name in _SHIFTS:
        return _shift(theory, name, flags, width, theory.to_bits(a, width), theory.to_bits(b, width))
    if name in _BITWISE:
        bits = _BITWISE[name](theory.to_bits(a, width), theory.to_bits(b, width))
        return Computed([theory.from_bits(bits)], never, never)
    if name.startswith(("min", "max")):
        is_less = comparison(theory, f"{name[3]}lt", width, a, b)
        return Computed(
            [z3.If(is_less, a, b) if name.startswith("min") else z3.If(is_less, b, a)], never, never
        )
    return _division(theory, name, flags, width, lhs, rhs)


def _ring(theory: Theory, compute: _Binary, flags: Flags, width: int, a: Formula, b: Formula) -> Computed:
    def exact(is_unsigned: bool, room: int) -> Formula:
        return compute(theory.exact(a, width, is_unsigned, room), theory.exact(b, width, is_unsigned, room))

    room = 2 * width + 1 if compute is operator.mul else width + 2
    broken = [theory.overflows(exact(flag == "nuw", room), width, flag == "nuw") for flag in sorted(flags)]
    return Computed([theory.wrapped(compute(a, b), width)], theory.any(*broken), theory.false)


def _shift(theory: Theory, name: str, flags: Flags, width: int, a: Formula, b: Formula) -> Computed:
    """Each flag promises that shifting back gives the operand."""
    shifted = _SHIFTS[name](a, b)
    back = {"nsw": "shrsi", "nuw": "shrui", "exact": "shli"}
    lost = [_SHIFTS[back[flag]](shifted, b) != a for flag in sorted(flags)]
    return Computed([theory.from_bits(shifted)], theory.any(z3.UGT(b, width - 1), *lost), theory.false)


def _division(theory: Theory, name: str, flags: Flags, width: int, lhs: Term, rhs: Term) -> Computed:
    is_unsigned = name.endswith("ui")
    a, b = (theory.exact(term.value, width, is_unsigned, width + 2) for term in (lhs, rhs))
    down, up = theory.floor_quotient(a, b), -theory.floor_quotient(-a, b)
    if name.startswith("ceil"):
        quotient = up
    else:
        quotient = down if is_unsigned or name.startswith("floor") else z3.If(down < 0, up, down)
    faults = [rhs.is_poison, b == 0]
    if "div" in name and not is_unsigned:
        faults.append(z3.And(z3.Not(lhs.is_poison), a == -(1 << width - 1), b == -1))
    exact = a - quotient * b if name.startswith("rem") else quotient
    return Computed(
        [theory.wrapped(exact, width)], down != up if flags else theory.false, theory.any(*faults)
    )


def comparison(theory: Theory, predicate: str, width: int, a: Formula, b: Formula) -> Formula:
    if predicate.startswith("u"):
        a, b = (theory.exact(each, width, True, width + 1) for each in (a, b))
    return ORDERS[predicate[-2:]](a, b)


def resized(theory: Theory, value: Formula, old: int, new: int, is_unsigned: bool, flags: Flags) -> Computed:
    def exact(is_unsigned: bool) -> Formula:
        return theory.exact(value, old, is_unsigned, max(old, new) + 1)

    broken = [theory.overflows(exact(flag == "nuw"), new, flag == "nuw") for flag in sorted(flags)]
    return Computed([theory.wrapped(exact(is_unsigned), new)], theory.any(*broken), theory.false)


def extended(theory: Theory, name: str, width: int, lhs: Formula, rhs: Formula) -> Computed:
    """The low half of a sum or a product, and the carry or the high half."""
    a, b = (theory.exact(each, width, "ui" in name, 2 * width + 2) for each in (lhs, rhs))
    if name.startswith("add"):
        low, high = lhs + rhs, theory.flag(theory.overflows(a + b, width, is_unsigned=True))
    else:
        high = theory.floor_quotient(a * b, a.sort().cast(1 << width))
        low, high = lhs * rhs, theory.wrapped(high, width)
    return Computed([theory.wrapped(low, width), high], theory.false, theory.false)
