"""How an op gets its formula for proofs. This file does not import the solver, which takes a while."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from minimlir.ir import Operation, ownership
from minimlir.semantics.interpreter.meanings import annotated_ops

if TYPE_CHECKING:
    from z3 import ExprRef as Formula

    from minimlir.semantics.proofs.theories import Term, Theory


@dataclass(frozen=True)
class Encoded:
    """What an op gives for one element of each operand, as expressions of z3."""

    results: Sequence[Formula]
    is_poison: Formula | None = None
    """When the results are poison although no operand is."""
    is_undefined: Formula | None = None
    sees_poison: bool = False
    """Whether `is_poison` is all there is to it, so that poison in an operand need not spread."""


class Context(NamedTuple):
    theory: Theory
    is_target: bool
    """Whether the op lies in the second program."""


Encoder = Callable[[Any, Context, Sequence["Term"]], Encoded]
EncoderT = TypeVar("EncoderT", bound=Encoder)
MakerT = TypeVar("MakerT", bound=Callable[[Any], Callable[..., Any]])

# Keyed by an op's class or a family.
ENCODERS: dict[type, Encoder] = {}


def encoder(function: EncoderT) -> EncoderT:
    """Makes `f(op, context, operands)` the formula, in any theory, of the ops that annotate `op`."""
    _register(function, function)
    return function


def _register(annotated: Callable[..., Any], encode: Encoder) -> None:
    for root in annotated_ops(annotated):
        ownership.register(ENCODERS, root, encode)


def scalar_formula(function: MakerT) -> MakerT:
    """For an elementwise op on integers: `f(op)` returns a function of one z3 bit-vector for each operand.

    That returns the bit-vector of the result, a tuple if there are several, or an `Encoded` if the op
    may give poison or be undefined. Poison in an operand gives poison.
    """

    def encode(op: Operation, context: Context, operands: Sequence[Term]) -> Encoded:
        from minimlir.semantics.proofs.integers import on_bit_vectors

        return on_bit_vectors(function(op), op, context.theory, operands)

    _register(function, encode)
    return function


def find_encoder(op: Operation) -> Encoder | None:
    """That of the op's nearest class. Those that are built in are there once `paths` is imported."""
    return next((ENCODERS[key] for key in type(op).__mro__ if key in ENCODERS), None)
