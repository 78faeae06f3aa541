"""Nests of loops over tensors and memrefs, each as one op.

The ops in `tables` have no class to import: `registry.find_op` gives each by its name.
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
