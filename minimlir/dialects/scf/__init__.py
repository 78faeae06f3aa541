"""Structured control flow: loops and conditionals that hold their code in regions."""

from minimlir.dialects.scf.conditionals import ExecuteRegion, If, IndexSwitch
from minimlir.dialects.scf.loops import Condition, For, While
from minimlir.dialects.scf.parallel import Forall, InParallel, Parallel, Reduce, ReduceReturn
from minimlir.dialects.scf.structure import Structured, Yield
from minimlir.ir import Dialect

__all__ = [
    "Condition",
    "ExecuteRegion",
    "For",
    "Forall",
    "If",
    "InParallel",
    "IndexSwitch",
    "Parallel",
    "Reduce",
    "ReduceReturn",
    "Structured",
    "While",
    "Yield",
]

DIALECT = Dialect("scf")
