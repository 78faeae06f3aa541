"""Loops, conditions, memory accesses and index arithmetic that are affine in their inputs."""

from minimlir.dialects.affine.applications import Apply, Extremum, Mapped, Max, Min
from minimlir.dialects.affine.control import For, If, Limit, Yield
from minimlir.dialects.affine.dma import Dma, DmaStart, DmaWait
from minimlir.dialects.affine.linearization import DelinearizeIndex, LinearizeIndex, Radix
from minimlir.dialects.affine.memory import Access, Load, Prefetch, Store, VectorLoad, VectorStore
from minimlir.dialects.affine.parallel import Parallel
from minimlir.dialects.affine.scope import AffineLoop, is_dimension, is_symbol
from minimlir.ir import Dialect

__all__ = [
    "Access",
    "AffineLoop",
    "Apply",
    "DelinearizeIndex",
    "Dma",
    "DmaStart",
    "DmaWait",
    "Extremum",
    "For",
    "If",
    "Limit",
    "LinearizeIndex",
    "Load",
    "Mapped",
    "Max",
    "Min",
    "Parallel",
    "Prefetch",
    "Radix",
    "Store",
    "VectorLoad",
    "VectorStore",
    "Yield",
    "is_dimension",
    "is_symbol",
]

DIALECT = Dialect("affine")
