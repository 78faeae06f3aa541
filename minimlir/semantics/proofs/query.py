"""Asking the solver for an input on which two functions differ."""

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

import numpy as np
import z3

from minimlir.dialects import affine
from minimlir.ir import Operation, ShapedType, Type, bit_width, element_type, ownership
from minimlir.semantics.checker.inputs import Input, Recipe
from minimlir.semantics.checker.options import Effort
from minimlir.semantics.checker.trials import Trials
from minimlir.semantics.interpreter.bits import from_bits
from minimlir.semantics.interpreter.faults import OutOfSteps, Stopped, Unsupported
from minimlir.semantics.interpreter.machine import Machine
from minimlir.semantics.interpreter.values import POISON, UNSPECIFIED, Datum, array_of, as_array, unsigned
from minimlir.semantics.proofs.coverage import MAX_ELEMENTS
from minimlir.semantics.proofs.floats import as_float, is_ieee
from minimlir.semantics.proofs.formulas import ENCODERS, Context
from minimlir.semantics.proofs.integers import divides, works_on_bits
from minimlir.semantics.proofs.paths import Path, lifted, paths
from minimlir.semantics.proofs.theories import Bits, Floats, Formula, Numbers, Term, Theory

# A few of z3's nonlinear procedures do not count their work against the resource limit.
_BACKSTOP_MILLISECONDS: Final = 20_000
_MAX_FLOAT_OPS: Final = 24
_AFFINE: Final = (
    affine.Apply,
    affine.Min,
    affine.Max,
    affine.If,
    affine.LinearizeIndex,
    affine.DelinearizeIndex,
)


class Finding(NamedTuple):
    is_proved: bool
    input: Input | None = None
    """If it is proved, one on which the first function is defined; else one on which the two may differ."""
    is_given_up: bool = False
    """Whether a limit was reached."""


def prove(trials: Trials) -> Finding:
    """For functions that are covered. A proof comes with an input if none has passed so far."""
    return _ask(trials, _theory_for(trials.survey.ops)(trials.options.index_bitwidth))


def refute_floats(trials: Trials) -> Input | None:
    """For small functions of scalars that are covered, an input on which their floats may differ."""
    survey = trials.survey
    if survey.shapes or len(survey.float_computations) > _MAX_FLOAT_OPS:
        return None
    if any(isinstance(op, _AFFINE) for op in survey.ops):
        return None
    finding = _ask(trials, Floats(trials.options.index_bitwidth))
    return None if finding.is_proved else finding.input


def _ask(trials: Trials, theory: Theory) -> Finding:
    before, after, limit = trials.before, trials.after, trials.effort.solver
    types, scale = before.function_type, max(limit // Effort.solver, 1)
    try:
        arguments = [
            _unknown(theory, f"arg{at}", type, at in trials.doubtful) for at, type in enumerate(types.inputs)
        ]
        firsts = list(paths(Context(theory, is_target=False), before, arguments, scale))
        seconds = list(paths(Context(theory, is_target=True), after, arguments, scale))
        defined = [z3.And(first.is_taken, z3.Not(first.is_undefined)) for first in firsts]
        faults = [
            z3.And(is_defined, second.is_taken, theory.any(*_faults(theory, first, second, types.results)))
            for first, is_defined in zip(firsts, defined)
            for second in seconds
        ]
        answer, model = _solve(theory, theory.any(*faults), limit)
        if answer == z3.unsat and not trials.passed:
            _, model = _solve(theory, theory.any(*defined), limit)
        input = None if model is None else _input(theory, model, arguments, types.inputs)
        return Finding(answer == z3.unsat, input, answer == z3.unknown)
    except Stopped as stop:
        return Finding(False, is_given_up=isinstance(stop, OutOfSteps))


def _theory_for(ops: Sequence[Operation]) -> type[Theory]:
    if any(isinstance(op, _AFFINE) for op in ops):
        return Numbers
    is_foreign = any(ownership.owner_of(ENCODERS, type(op)) != ownership.BUILT_IN for op in ops)
    return Numbers if any(map(divides, ops)) and not (is_foreign or any(map(works_on_bits, ops))) else Bits


def _unknown(theory: Theory, name: str, type: Type, may_be_poison: bool) -> Datum:
    if isinstance(type, ShapedType):
        elements = (
            _unknown(theory, f"{name}_{at}", type.element, may_be_poison) for at in range(type.element_count)
        )
        return array_of(elements, Machine().shape(type))
    if bit_width(type) == 0:
        raise Unsupported("the solver has no integers without bits")
    is_poison = z3.Bool(f"{name} is poison", theory.context) if may_be_poison else theory.false
    return Term(theory.variable(name, theory.width(type)), is_poison)


def _faults(theory: Theory, first: Path, second: Path, types: Sequence[Type]) -> Iterator[Formula]:
    """The ways in which the second path fails to stand in for the first."""
    yield second.is_undefined
    if isinstance(first.ending, str) or isinstance(second.ending, str):
        is_same = isinstance(first.ending, str) and first.ending == second.ending
        yield theory.false if is_same else theory.true
        return
    for old, new, type in zip(first.ending, second.ending, types):
        if old is POISON or old is new:
            continue
        if np.shape(as_array(old)) != np.shape(as_array(new)):
            yield theory.true
            continue
        if as_array(old).size > MAX_ELEMENTS:
            raise Unsupported("a result is too large")
        for was, now in zip(as_array(old).flat, as_array(new).flat):
            if was is not POISON and not (was is now and isinstance(was, Term)):
                yield _mismatch(theory, was, now, element_type(type))


def _mismatch(theory: Theory, was: Datum, now: Datum, type: Type) -> Formula:
    if was is UNSPECIFIED:
        return theory.false if now is UNSPECIFIED else lifted(theory, now, type).is_poison
    a, b = lifted(theory, was, type), lifted(theory, now, type)
    old, new = a.value, b.value
    if isinstance(theory, Floats) and is_ieee(type):  # There, any NaN is as good as another.
        old, new = as_float(theory, old, type), as_float(theory, new, type)
    return z3.And(z3.Not(a.is_poison), theory.any(b.is_poison, z3.Not(old == new)))


def _solve(theory: Theory, goal: Formula, limit: int) -> tuple[z3.CheckSatResult, z3.ModelRef | None]:
    solver = (
        z3.SimpleSolver(ctx=theory.context) if isinstance(theory, Numbers) else z3.Solver(ctx=theory.context)
    )
    solver.set(rlimit=min(limit, (1 << 32) - 1), timeout=_BACKSTOP_MILLISECONDS)
    solver.add(goal, *theory.axioms)
    answer = solver.check()
    return answer, solver.model() if answer == z3.sat else None


def _input(theory: Theory, model: z3.ModelRef, arguments: Sequence[Datum], types: Sequence[Type]) -> Input:
    def number(term: Term, type: Type) -> Datum:
        if z3.is_true(model.eval(term.is_poison, True)):
            return POISON
        bits = unsigned(model.eval(term.value, True).as_long(), theory.width(type))
        return from_bits(bits, theory.resolved(type))

    recipes = [
        Recipe(type, elements=tuple([number(term, element_type(type)) for term in as_array(argument).flat]))
        for argument, type in zip(arguments, types)
    ]
    return Input(tuple(recipes))
