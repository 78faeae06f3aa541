"""The cast between type systems."""

from minimlir.dialects.builtin import UnrealizedConversionCast
from minimlir.ir import Operation
from minimlir.semantics.interpreter.faults import Unsupported
from minimlir.semantics.interpreter.machine import Machine
from minimlir.semantics.interpreter.meanings import meaning
from minimlir.semantics.interpreter.values import POISON, Datum


@meaning
def unrealized_cast(op: UnrealizedConversionCast, run: Machine) -> list[Datum]:
    """A cast between different types means only that the cast back gives its operands again."""
    if [value.type for value in op.operands] == op.result_types:
        return run.all(op.operands)
    if (first := _undone_by(op)) is not None:
        return run.all(first.operands)
    if op.operands and all(_undone_by(user) is op for result in op.results for user in result.users):
        return [POISON] * len(op.results)  # Nothing looks at them.
    raise Unsupported("an unrealized cast between different types has no meaning yet")


def _undone_by(op: Operation) -> Operation | None:
    first = op.operands[0].producer if op.operands else None
    if not isinstance(op, UnrealizedConversionCast) or not isinstance(first, UnrealizedConversionCast):
        return None
    is_inverse = [value.type for value in first.operands] == op.result_types
    return first if is_inverse and list(op.operands) == list(first.results) else None
