"""Two ways to give the solver a machine integer: as bits, or as a signed number in its range.

Either can widen an integer to an exact number, on which `+`, `-`, `*` and `<` mean what they say.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import TypeAlias

import z3

from minimlir.ir import INDEX, IntegerType, Type, Value, element_type
from minimlir.semantics.interpreter.bits import width_of
from minimlir.semantics.interpreter.values import Indefinite, signed

Formula: TypeAlias = z3.ExprRef


@dataclass(frozen=True, eq=False)
class Term(Indefinite):
    """A scalar that depends on the arguments. A float is its bits."""

    value: Formula
    is_poison: Formula


class Theory(ABC):
    def __init__(self, index_bitwidth: int = INDEX.width) -> None:
        self.index_bitwidth = index_bitwidth
        # A context of its own keeps the solver's work independent of earlier queries.
        self.context = z3.Context()
        self.true, self.false = z3.BoolVal(True, self.context), z3.BoolVal(False, self.context)
        self.axioms: list[Formula] = []

    def resolved(self, type: Type) -> Type:
        return IntegerType(self.index_bitwidth) if type is INDEX else type

    def width(self, type: Type) -> int:
        return width_of(self.resolved(type))

    def width_of(self, value: Value) -> int:
        """That of one element."""
        return self.width(element_type(value.type))

    def any(self, *conditions: Formula | None) -> Formula:
        open = [each for each in conditions if each is not self.false and each is not None]
        return z3.Or(open) if len(open) > 1 else open[0] if open else self.false

    def all(self, *conditions: Formula) -> Formula:
        return z3.And(self.true, *conditions)

    def flag(self, condition: Formula) -> Formula:
        """An `i1`."""
        return z3.If(condition, self.constant(-1, 1), self.constant(0, 1))

    def overflows(self, exact: Formula, width: int, is_unsigned: bool = False) -> Formula:
        lowest = 0 if is_unsigned else -(1 << width - 1)
        return z3.Or(exact < lowest, exact > lowest + (1 << width) - 1)

    def constant(self, number: int, width: int) -> Formula:
        return self.sort(width).cast(signed(number, width))

    def variable(self, name: str, width: int) -> Formula:
        return self.ranged(z3.Const(name, self.sort(width)), width)

    def ranged(self, unknown: Formula, width: int) -> Formula:
        """States that an unknown of this sort has the width."""
        return unknown

    @abstractmethod
    def sort(self, width: int) -> z3.SortRef: ...

    @abstractmethod
    def exact(self, value: Formula, width: int, is_unsigned: bool, room: int) -> Formula:
        """All that is computed from it must fit `room` bits, which are more than `width`."""

    @abstractmethod
    def wrapped(self, exact: Formula, width: int) -> Formula: ...

    @abstractmethod
    def floor_quotient(self, lhs: Formula, rhs: Formula) -> Formula: ...

    @abstractmethod
    def to_bits(self, value: Formula, width: int) -> Formula: ...

    @abstractmethod
    def from_bits(self, bits: Formula) -> Formula: ...


class Bits(Theory):
    """Best for masks and shifts."""

    def sort(self, width: int) -> z3.SortRef:
        return z3.BitVecSort(width, self.context)

    def exact(self, value: Formula, width: int, is_unsigned: bool, room: int) -> Formula:
        return (z3.ZeroExt if is_unsigned else z3.SignExt)(room - width, value)

    def wrapped(self, exact: Formula, width: int) -> Formula:
        return z3.Extract(width - 1, 0, exact)

    def floor_quotient(self, lhs: Formula, rhs: Formula) -> Formula:
        return (lhs - lhs % rhs) / rhs

    def to_bits(self, value: Formula, width: int) -> Formula:
        return value

    def from_bits(self, bits: Formula) -> Formula:
        return bits


class Floats(Bits):
    """As `Bits`, but an op on floats computes what IEEE 754 says. It serves to find counterexamples."""


class Numbers(Theory):
    """Best for divisions, and the only one for affine maps, whose algebra has no width."""

    def sort(self, width: int) -> z3.SortRef:
        return z3.IntSort(self.context)

    def ranged(self, unknown: Formula, width: int) -> Formula:
        self.axioms.append(z3.Not(self.overflows(unknown, width)))
        return unknown

    def exact(self, value: Formula, width: int, is_unsigned: bool, room: int) -> Formula:
        return z3.If(value < 0, value + (1 << width), value) if is_unsigned else value

    def wrapped(self, exact: Formula, width: int) -> Formula:
        half = 1 << width - 1
        return z3.If(self.overflows(exact, width), (exact + half) % (2 * half) - half, exact)

    def floor_quotient(self, lhs: Formula, rhs: Formula) -> Formula:
        return z3.If(rhs > 0, lhs / rhs, -lhs / -rhs)

    def to_bits(self, value: Formula, width: int) -> Formula:
        return z3.Int2BV(value, width)

    def from_bits(self, bits: Formula) -> Formula:
        return z3.BV2Int(bits, is_signed=True)
