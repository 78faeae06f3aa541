"""`vector.print`, as the run-time library of mlir-runner prints."""

import math

import numpy as np

from minimlir.dialects import vector
from minimlir.ir import I1, I64, IndexType, IntegerType, Type, Value, element_type
from minimlir.ir.attributes import integer_text
from minimlir.semantics.interpreter.machine import Machine
from minimlir.semantics.interpreter.meanings import meaning
from minimlir.semantics.interpreter.values import POISON, Datum, Unspecified, unsigned

_PUNCTUATION = {"no_punctuation": "", "newline": "\n", "comma": ", ", "open": "( ", "close": " )"}


def printed(value: Datum, type: Type) -> str:
    if isinstance(value, np.ndarray):
        return f"( {', '.join([printed(part, type) for part in np.atleast_1d(value)])} )"
    if value is POISON:
        return "poison"
    if isinstance(value, Unspecified):
        return printed(value.samples[0], type) if value.is_complete else "unspecified"
    if isinstance(value, float):
        return "-nan" if value != value and math.copysign(1, value) < 0 else f"{value:g}"
    if not isinstance(value, int):
        return repr(value)
    if isinstance(type, IndexType | IntegerType) and (type is I1 or getattr(type, "sign", "u") == "u"):
        value = unsigned(value, type.width)
    return integer_text(value, I64)


def _printed_type(value: Value, run: Machine) -> Type:
    type = element_type(value.type)
    return IntegerType(run.index_bitwidth, "u") if isinstance(type, IndexType) else type


@meaning
def print_(op: vector.Print, run: Machine) -> None:
    def text() -> str:
        if op.text is not None:
            return op.text
        value = "" if op.source is None else printed(run[op.source], _printed_type(op.source, run))
        return value + _PUNCTUATION[op.punctuation]

    run.world.print(run, op, text)
