"""The interpreter, run on unknown arguments, once for each way through a function."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Final, NamedTuple, cast

import numpy as np
import z3

from minimlir.dialects import affine
from minimlir.dialects.func import Func
from minimlir.ir import INDEX, FloatType, Operation, ShapedType, Type, Value, element_type
from minimlir.semantics.interpreter.bits import to_bits
from minimlir.semantics.interpreter.elementwise import across
from minimlir.semantics.interpreter.faults import Aborted, OutOfSteps, Undefined, Unsupported
from minimlir.semantics.interpreter.machine import Machine, Outcome, PreparedOp
from minimlir.semantics.interpreter.values import POISON, Datum, Unspecified, as_array
from minimlir.semantics.proofs import floats, integers
from minimlir.semantics.proofs.affine import map_results
from minimlir.semantics.proofs.coverage import is_arithmetic, is_built_in_arithmetic
from minimlir.semantics.proofs.formulas import Context, Encoded, find_encoder
from minimlir.semantics.proofs.theories import Floats, Formula, Term, Theory

MAX_PATHS: Final = 24
_STEPS: Final = 1_500


class Path(NamedTuple):
    is_taken: Formula
    is_undefined: Formula
    ending: list[Datum] | str
    """The results, or why the run stops."""


def lifted(theory: Theory, element: Datum, type: Type) -> Term:
    if isinstance(element, Term):
        return element
    if isinstance(element, Unspecified):
        raise Unsupported("the solver knows no unspecified values")
    width = theory.width(type)
    if width == 0:
        raise Unsupported("the solver has no integers without bits")
    if element is POISON:
        return Term(theory.constant(0, width), theory.true)
    return Term(theory.constant(to_bits(element, type), width), theory.false)


def paths(context: Context, function: Func, arguments: Sequence[Datum], scale: int = 1) -> Iterator[Path]:
    """`scale` multiplies the limits."""
    pending: list[list[bool]] = [[]]
    for _ in range(MAX_PATHS * scale):
        given = pending.pop()
        run = _SymbolicMachine(context, list(given), scale)
        yield run.follow(function, arguments)
        pending += [[*run.choices[:fork], False] for fork in range(len(given), len(run.choices))]
        if not pending:
            return
    raise OutOfSteps("there are too many paths")


class _SymbolicMachine(Machine):
    """At a branch on an unknown it follows `choices`, and beyond those it takes the condition as true."""

    def __init__(self, context: Context, choices: list[bool], scale: int) -> None:
        super().__init__(
            steps=_STEPS * scale, index_bitwidth=context.theory.index_bitwidth, is_target=context.is_target
        )
        self.world.is_observed = True
        self.context, self.theory, self.choices = context, context.theory, choices
        self.max_forks = MAX_PATHS * scale
        self.conditions: list[Formula] = []
        self.faults: list[Formula | None] = []

    def follow(self, function: Func, arguments: Sequence[Datum]) -> Path:
        ending: list[Datum] | str
        try:
            ending = self.call(function, arguments)
        except (Aborted, Undefined) as stop:
            ending = stop.message
            self.faults += [self.theory.true] * isinstance(stop, Undefined)
        return Path(self.theory.all(*self.conditions), self.theory.any(*self.faults), ending)

    # Control.

    def _fork(self, condition: Formula, is_poison: Formula) -> bool:
        if len(self.conditions) == len(self.choices):
            self.choices.append(True)
        if len(self.choices) > self.max_forks:
            raise OutOfSteps("there are too many paths")
        choice = self.choices[len(self.conditions)]
        self.faults.append(is_poison)
        self.conditions.append(condition if choice else z3.Not(condition))
        return choice

    def decide(self, condition: Datum) -> bool:
        return not self.equals(condition, 0)

    def equals(self, number: Datum, case: int) -> bool:
        if isinstance(number, Term):
            return self._fork(number.value == case, number.is_poison)
        return super().equals(number, case)

    def numbers(self, values: Iterable[Value]) -> list[Datum]:
        return [number if number is POISON else self.known(number) for number in self.all(values)]

    def _affine_if(self, op: affine.If) -> list[Datum]:
        inputs = [lifted(self.theory, each, INDEX) for each in self.all(op.inputs)]
        found = map_results(self.context, op.condition.as_map, inputs)
        values, is_poison = found.results, self.theory.any(found.is_poison, found.is_undefined)
        parts = [v == 0 if is_equality else v >= 0 for v, is_equality in zip(values, op.condition.equalities)]
        return self.region(
            op.then_region if self._fork(self.theory.all(*parts), is_poison) else op.else_region
        )

    # Arithmetic.

    def prepare(self, op: Operation) -> PreparedOp:
        """A step is given its machine: holding one would keep the solver's context alive in a cycle."""
        if isinstance(op, affine.If):
            return lambda run: cast(_SymbolicMachine, run)._affine_if(op)
        known = super().prepare(op)
        return (
            (lambda run: cast(_SymbolicMachine, run)._arithmetic(op, known)) if is_arithmetic(op) else known
        )

    def _arithmetic(self, op: Operation, known: PreparedOp) -> Outcome:
        operands = self.all(op.operands)
        self.spend(max([np.size(as_array(each)) for each in operands], default=0))
        if not any(isinstance(element, Term) for each in operands for element in as_array(each).flat):
            return known(self)
        if not all(value.type.is_static for value in op.operands if isinstance(value.type, ShapedType)):
            raise Unsupported("a size is not known")
        types = [element_type(value.type) for value in op.operands]

        def kernel(*elements: Datum) -> Term | tuple[Term, ...]:
            terms = self._terms(op, [lifted(self.theory, *pair) for pair in zip(elements, types)])
            return terms[0] if len(terms) == 1 else tuple(terms)

        return across(kernel, *operands, results=len(op.results))

    def _terms(self, op: Operation, operands: list[Term]) -> list[Term]:
        found = self._encoded(op, operands)
        self.faults.append(found.is_undefined)
        spread = [] if found.sees_poison else [term.is_poison for term in operands]
        return [Term(value, self.theory.any(found.is_poison, *spread)) for value in found.results]

    def _encoded(self, op: Operation, operands: list[Term]) -> Encoded:
        theory, encode = self.theory, find_encoder(op)
        types = [element_type(value.type) for value in (*op.operands, *op.results)]
        if encode is integers.select or not any(isinstance(type, FloatType) for type in types):
            if encode is not None:
                return encode(op, self.context, operands)
        elif is_built_in_arithmetic(op):
            exact = floats.interpreted(theory, op, operands) if isinstance(theory, Floats) else None
            return exact or floats.uninterpreted(theory, op, operands)
        raise Unsupported(f"'{op.name}' has no formula")
