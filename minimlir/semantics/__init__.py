"""What each op means: an interpreter, a solver encoding, and the comparison of two programs."""

from minimlir.semantics.interpreter.faults import OutOfSteps, Undefined, Unsupported
from minimlir.semantics.interpreter.machine import Machine
from minimlir.semantics.interpreter.meanings import meaning, sample_value, scalar_meaning
from minimlir.semantics.interpreter.values import POISON
from minimlir.semantics.proofs.formulas import Encoded, scalar_formula

__all__ = [
    "POISON",
    "Encoded",
    "Machine",
    "OutOfSteps",
    "Undefined",
    "Unsupported",
    "meaning",
    "sample_value",
    "scalar_formula",
    "scalar_meaning",
]
