"""Asking the solver for an input on which two functions differ."""

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

import numpy as np
import z3

from minimlir.ir import Operation, ShapedType, Type, bit_width, element_type
from minimlir.semantics.checker.inputs import Input, Recipe
from minimlir.semantics.checker.trials import Trials
from minimlir.semantics.interpreter.bits import from_bits, width_of
from minimlir.semantics.interpreter.faults import Stopped, Unsupported
from minimlir.semantics.interpreter.machine import Machine
from minimlir.semantics.interpreter.values import POISON, Datum, array_of, as_array, unsigned
from minimlir.semantics.proofs.coverage import MAX_ELEMENTS
from minimlir.semantics.proofs.paths import Path, lifted, paths
from minimlir.semantics.proofs.theories import Bits, Formula, Numbers, Term, Theory

# A few of z3's nonlinear procedures do not count their work against the resource limit.
_BACKSTOP_MILLISECONDS: Final = 20_000
_BIT_OPS: Final = ("and", "or", "xor", "sh")


class Finding(NamedTuple):
    is_proved: bool
    input: Input | None = None
    """If it is proved, one on which the first function is defined; else one on which the two may differ."""


def prove(trials: Trials) -> Finding:
    """For functions that are covered. A proof comes with an input if none has passed so far."""
    before, after, limit = trials.before, trials.after, trials.effort.solver
    theory, types = _theory_for(trials.survey.ops), before.function_type
    try:
        arguments = [
            _unknown(theory, f"arg{at}", type, at in trials.doubtful) for at, type in enumerate(types.inputs)
        ]
        firsts, seconds = list(paths(theory, before, arguments)), list(paths(theory, after, arguments))
        defined = [z3.And(first.is_taken, z3.Not(first.is_undefined)) for first in firsts]
        faults = [
            z3.And(is_defined, second.is_taken, theory.any(*_faults(theory, first, second, types.results)))
            for first, is_defined in zip(firsts, defined)
            for second in seconds
        ]
        answer, model = _solve(theory, theory.any(*faults), limit)
        if answer == z3.unsat and not trials.passed:
            _, model = _solve(theory, theory.any(*defined), limit)
        return Finding(answer == z3.unsat, None if model is None else _input(model, arguments, types.inputs))
    except Stopped:
        return Finding(False)


def _theory_for(ops: Sequence[Operation]) -> Theory:
    names = {op.name.partition(".")[2] for op in ops}
    divides = any("div" in name or "rem" in name for name in names if not name.endswith("f"))
    uses_bits = any(name.startswith(_BIT_OPS) and not name.startswith(("shape", "shuf")) for name in names)
    return (
        Numbers() if any(op.info.dialect == "affine" for op in ops) or (divides and not uses_bits) else Bits()
    )


def _unknown(theory: Theory, name: str, type: Type, may_be_poison: bool) -> Datum:
    if isinstance(type, ShapedType):
        elements = (
            _unknown(theory, f"{name}_{at}", type.element, may_be_poison) for at in range(type.element_count)
        )
        return array_of(elements, Machine().shape(type))
    if bit_width(type) == 0:
        raise Unsupported("the solver has no integers without bits")
    is_poison = z3.Bool(f"{name} is poison", theory.context) if may_be_poison else theory.false
    return Term(theory.variable(name, width_of(type)), is_poison)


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
            if was is not now and was is not POISON:
                a, b = lifted(theory, was, element_type(type)), lifted(theory, now, element_type(type))
                yield z3.And(z3.Not(a.is_poison), theory.any(b.is_poison, a.value != b.value))


def _solve(theory: Theory, goal: Formula, limit: int) -> tuple[Formula, Formula | None]:
    solver = (
        z3.SimpleSolver(ctx=theory.context) if isinstance(theory, Numbers) else z3.Solver(ctx=theory.context)
    )
    solver.set(rlimit=limit, timeout=_BACKSTOP_MILLISECONDS)
    solver.add(goal, *theory.axioms)
    answer = solver.check()
    return answer, solver.model() if answer == z3.sat else None


def _input(model: Formula, arguments: Sequence[Datum], types: Sequence[Type]) -> Input:
    def number(term: Term, type: Type) -> Datum:
        if z3.is_true(model.eval(term.is_poison, True)):
            return POISON
        return from_bits(unsigned(model.eval(term.value, True).as_long(), width_of(type)), type)

    recipes = [
        Recipe(type, elements=tuple([number(term, element_type(type)) for term in as_array(argument).flat]))
        for argument, type in zip(arguments, types)
    ]
    return Input(tuple(recipes))
