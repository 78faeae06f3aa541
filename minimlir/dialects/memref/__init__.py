"""Buffers: making them, viewing them, and reading and writing their elements."""

from minimlir.dialects.memref.access import (
    AtomicRMW,
    AtomicYield,
    Copy,
    GenericAtomicRMW,
    Load,
    Prefetch,
    Store,
)
from minimlir.dialects.memref.allocation import (
    Alloc,
    Alloca,
    AllocaScope,
    AllocaScopeReturn,
    Allocation,
    Dealloc,
    Realloc,
)
from minimlir.dialects.memref.casts import AssumeAlignment, Cast, DistinctObjects, MemorySpaceCast, cast_fault
from minimlir.dialects.memref.dma import DmaStart, DmaWait
from minimlir.dialects.memref.inference import (
    collapsed_type,
    expanded_type,
    layout_of,
    strided_type,
    subview_type,
)
from minimlir.dialects.memref.metadata import Dim, ExtractAlignedPointerAsIndex, ExtractStridedMetadata, Rank
from minimlir.dialects.memref.variables import GetGlobal, Global
from minimlir.dialects.memref.views import (
    CollapseShape,
    ExpandShape,
    ReinterpretCast,
    Reshape,
    SubView,
    Transpose,
    View,
)
from minimlir.ir import Dialect

__all__ = [
    "Alloc",
    "Alloca",
    "AllocaScope",
    "AllocaScopeReturn",
    "Allocation",
    "AssumeAlignment",
    "AtomicRMW",
    "AtomicYield",
    "Cast",
    "CollapseShape",
    "Copy",
    "Dealloc",
    "Dim",
    "DistinctObjects",
    "DmaStart",
    "DmaWait",
    "ExpandShape",
    "ExtractAlignedPointerAsIndex",
    "ExtractStridedMetadata",
    "GenericAtomicRMW",
    "GetGlobal",
    "Global",
    "Load",
    "MemorySpaceCast",
    "Prefetch",
    "Rank",
    "Realloc",
    "ReinterpretCast",
    "Reshape",
    "Store",
    "SubView",
    "Transpose",
    "View",
    "cast_fault",
    "collapsed_type",
    "expanded_type",
    "layout_of",
    "strided_type",
    "subview_type",
]

DIALECT = Dialect("memref", rule_folders=["shaped"])
