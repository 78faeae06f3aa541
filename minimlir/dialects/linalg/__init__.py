"""Nests of loops over tensors and memrefs, each as one op.

The classes of the rarer ops are made from `tables` when one of them is first asked for.
"""

from minimlir.dialects.linalg.aggregates import Softmax, Winograd
from minimlir.dialects.linalg.generic import Generic
from minimlir.dialects.linalg.named import (
    Copy,
    Elementwise,
    Fill,
    FillRandom,
    Function,
    Named,
    verify_attribute,
)
from minimlir.dialects.linalg.primitives import Broadcast, Map, Primitive, Rearrangement, Reduce, Transpose
from minimlir.dialects.linalg.products import BatchMatmul, BatchReduceMatmul, Contract, Contraction, Matmul
from minimlir.dialects.linalg.relayout import Pack, Relayout, Unpack
from minimlir.dialects.linalg.structured import (
    PARALLEL,
    REDUCTION,
    LoopIndex,
    Structured,
    Yield,
    scalar_type,
    shape_of,
)
from minimlir.ir import Dialect, Op
from minimlir.ir.registry import all_ops

__all__ = [
    "PARALLEL",
    "REDUCTION",
    "BatchMatmul",
    "BatchReduceMatmul",
    "Broadcast",
    "Contract",
    "Contraction",
    "Copy",
    "Elementwise",
    "Fill",
    "FillRandom",
    "Function",
    "Generic",
    "LoopIndex",
    "Map",
    "Matmul",
    "Named",
    "Pack",
    "Primitive",
    "Rearrangement",
    "Reduce",
    "Relayout",
    "Softmax",
    "Structured",
    "Transpose",
    "Unpack",
    "Winograd",
    "Yield",
    "scalar_type",
    "shape_of",
    "verify_attribute",
]


def __getattr__(name: str) -> type[Op]:
    for op in all_ops().values() if name[0].isupper() else ():
        if op.__name__ == name and op.op_name.startswith("linalg."):
            return op
    raise AttributeError(f"the linalg dialect has no '{name}'")


DIALECT = Dialect("linalg", verify_attribute=verify_attribute, rare_ops="minimlir.dialects.linalg.tables")
