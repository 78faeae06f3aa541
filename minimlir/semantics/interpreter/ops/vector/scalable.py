"""MLIR's verifiers let a fixed axis pass for a scalable one in many ops. Such an op has no meaning."""

from functools import wraps
from typing import Any, Final

import numpy as np

from minimlir.ir import Operation, VectorType
from minimlir.semantics.interpreter.faults import Unsupported
from minimlir.semantics.interpreter.machine import Machine
from minimlir.semantics.interpreter.meanings import MeaningT, meaning

MISMATCH: Final = "the vectors of one op differ in length, as only some of them are scalable"


def vector_meaning(function: MeaningT) -> MeaningT:
    """Like `meaning`, but arrays that do not fit each other once they are scaled are refused."""

    @wraps(function)
    def checked(op: Operation, run: Machine) -> Any:
        if run.vscale == 1 or not _has_scalable_axis(op):
            return function(op, run)
        try:
            outcome = function(op, run)
        except (ValueError, IndexError):
            raise Unsupported(MISMATCH) from None
        for found, type in zip(outcome if isinstance(outcome, list) else [outcome], op.result_types):
            if isinstance(type, VectorType) and np.shape(found) != run.shape(type):
                raise Unsupported(MISMATCH)
        return outcome

    meaning(checked)
    return function


def _has_scalable_axis(op: Operation) -> bool:
    values = [*op.operands, *op.results]
    return any(isinstance(value.type, VectorType) and value.type.is_scalable for value in values)
