"""Immutable arrays."""

from minimlir.dialects.tensor.creation import Empty, FromElements, Generate, Sized, Splat, Yield
from minimlir.dialects.tensor.elements import Extract, Gather, Insert, Scatter
from minimlir.dialects.tensor.joining import Concat, Pad, padded_shape
from minimlir.dialects.tensor.shapes import Bitcast, Cast, CollapseShape, Dim, ExpandShape, Rank, Reshape
from minimlir.dialects.tensor.slices import ExtractSlice, InsertSlice, ParallelInsertSlice, SliceInsertion
from minimlir.ir import Dialect

__all__ = [
    "Bitcast",
    "Cast",
    "CollapseShape",
    "Concat",
    "Dim",
    "Empty",
    "ExpandShape",
    "Extract",
    "ExtractSlice",
    "FromElements",
    "Gather",
    "Generate",
    "Insert",
    "InsertSlice",
    "Pad",
    "ParallelInsertSlice",
    "Rank",
    "Reshape",
    "Scatter",
    "Sized",
    "SliceInsertion",
    "Splat",
    "Yield",
    "padded_shape",
]

DIALECT = Dialect("tensor", rule_folders=["shaped"])
