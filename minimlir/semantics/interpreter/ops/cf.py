"""Branches between blocks."""

from minimlir.dialects import cf
from minimlir.semantics.interpreter.faults import Aborted
from minimlir.semantics.interpreter.machine import Jump, Machine
from minimlir.semantics.interpreter.meanings import meaning
from minimlir.semantics.interpreter.values import signed


@meaning
def branch(op: cf.Br, run: Machine) -> Jump:
    return Jump(op.dest, run.all(op.values))


@meaning
def conditional_branch(op: cf.CondBr, run: Machine) -> Jump:
    if run.decide(run[op.condition]):
        return Jump(op.true_dest, run.all(op.true_values))
    return Jump(op.false_dest, run.all(op.false_values))


@meaning
def switch(op: cf.Switch, run: Machine) -> Jump:
    flag, width = run[op.flag], op.flag.type.width
    block, values = next(
        (edge for case, edge in op.cases if run.equals(flag, signed(case, width))), op.default
    )
    return Jump(block, run.all(values))


@meaning
def assertion(op: cf.Assert, run: Machine) -> None:
    if not run.decide(run[op.condition]):
        raise Aborted(f"assertion failed: {op.message}")
