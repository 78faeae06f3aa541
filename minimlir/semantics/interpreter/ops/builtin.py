"""The cast between type systems."""

from minimlir.dialects.builtin import UnrealizedConversionCast
from minimlir.semantics.interpreter.faults import Unsupported
from minimlir.semantics.interpreter.machine import Machine
from minimlir.semantics.interpreter.meanings import meaning
from minimlir.semantics.interpreter.values import Datum


@meaning
def unrealized_cast(op: UnrealizedConversionCast, run: Machine) -> list[Datum]:
    if [value.type for value in op.operands] != op.result_types:
        raise Unsupported("an unrealized cast between different types has no meaning yet")
    return run.all(op.operands)
