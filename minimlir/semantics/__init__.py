"""What each op means: an interpreter, a solver encoding, and the comparison of two programs."""

from minimlir.semantics.faults import OutOfSteps, Undefined, Unsupported
from minimlir.semantics.machine import Machine
from minimlir.semantics.meanings import meaning, scalar_meaning
from minimlir.semantics.values import POISON

__all__ = ["POISON", "Machine", "OutOfSteps", "Undefined", "Unsupported", "meaning", "scalar_meaning"]
