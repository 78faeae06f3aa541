"""Calls."""

from minimlir.dialects import func
from minimlir.ir import Operation
from minimlir.semantics.interpreter.faults import Unsupported
from minimlir.semantics.interpreter.machine import Machine
from minimlir.semantics.interpreter.meanings import meaning
from minimlir.semantics.interpreter.values import Datum


def _function(user: Operation, name: str, run: Machine) -> func.Func:
    found = run.program.symbol(user, name)
    if not isinstance(found, func.Func):
        raise Unsupported(f"there is no function @{name}")
    return found


@meaning
def call(op: func.Call, run: Machine) -> list[Datum]:
    return run.call(_function(op, op.callee, run), run.all(op.arguments))


@meaning
def call_indirect(op: func.CallIndirect, run: Machine) -> list[Datum]:
    callee, type = run.shaped(op.callee), op.callee.type
    if isinstance(callee, func.Func):
        return run.call(callee, run.all(op.arguments))
    return run.world.event(run, f"the function {callee}", run.all(op.arguments), type.inputs, type.results)


@meaning
def constant(op: func.Constant, run: Machine) -> func.Func:
    return _function(op, op.value.root, run)
