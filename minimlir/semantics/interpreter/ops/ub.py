"""Poison and undefined behaviour."""

from minimlir.dialects import ub
from minimlir.semantics.interpreter.faults import Undefined
from minimlir.semantics.interpreter.machine import Machine
from minimlir.semantics.interpreter.meanings import meaning
from minimlir.semantics.interpreter.values import Datum


@meaning
def poison(op: ub.Poison, run: Machine) -> Datum:
    return run.poison(op.result.type)


@meaning
def unreachable(op: ub.Unreachable, run: Machine) -> None:
    raise Undefined("'ub.unreachable' is reached")
