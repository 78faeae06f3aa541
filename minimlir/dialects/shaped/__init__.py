"""The families that tensor and memref ops share, so that twins have one implementation."""

from minimlir.dialects.shaped.basics import (
    Cast,
    DestinationStyle,
    Dim,
    Rank,
    Sourced,
    has_identity_layout,
    keeps_static_sizes,
)
from minimlir.dialects.shaped.reshapes import (
    CollapseShape,
    ExpandShape,
    Groups,
    Regroup,
    collapsed_shape,
    may_hold_one_element,
)
from minimlir.dialects.shaped.slices import (
    Extraction,
    Slice,
    Window,
    dropped_axes,
    out_of_bounds,
    without_axes,
)

__all__ = [
    "Cast",
    "CollapseShape",
    "DestinationStyle",
    "Dim",
    "ExpandShape",
    "Extraction",
    "Groups",
    "Rank",
    "Regroup",
    "Slice",
    "Sourced",
    "Window",
    "collapsed_shape",
    "dropped_axes",
    "has_identity_layout",
    "keeps_static_sizes",
    "may_hold_one_element",
    "out_of_bounds",
    "without_axes",
]
