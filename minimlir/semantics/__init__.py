"""What each op means: an interpreter, a solver encoding, and the comparison of two programs."""

from minimlir.semantics.interpreter.faults import OutOfSteps, Undefined, Unsupported
from minimlir.semantics.interpreter.machine import Machine
from minimlir.semantics.interpreter.meanings import meaning, scalar_meaning
from minimlir.semantics.interpreter.values import POISON

__all__ = ["POISON", "Machine", "OutOfSteps", "Undefined", "Unsupported", "meaning", "scalar_meaning"]
