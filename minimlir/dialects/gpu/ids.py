"""Where a thread lies in its launch, and how large that is."""

from collections.abc import Sequence
from typing import ClassVar

from minimlir.dialects.gpu.attributes import AXES, DIMENSION
from minimlir.ir import IndexType, Op, Result, prop
from minimlir.ir.codecs import INDEX_INT
from minimlir.ir.traits import Pure

MAX_SIZE = (1 << 32) - 1
"""No axis of a grid or a block is longer."""
MAX_SUBGROUP_SIZE = 128


class Coordinate(Op, traits=[Pure]):
    """An id, which lies below a size, or that size. A size above `upper_bound` is undefined behaviour."""

    upper_bound: int | None = prop(INDEX_INT, default=None, kw_only=True)
    result = Result(IndexType)

    level: ClassVar[str]
    """What the size is that of. `block`, `grid` and `cluster` are as in `known_block_size`."""
    is_size: ClassVar[bool] = False

    @property
    def axis(self) -> int:
        return 0


class AxisCoordinate(Coordinate):
    """One along the axis `x`, `y` or `z`."""

    dimension: str = prop(DIMENSION)

    syntax = "{dimension} {?upper_bound {upper_bound}?} {attrs}"

    @property
    def axis(self) -> int:
        return AXES.index(self.dimension)

    def result_names(self) -> Sequence[str]:
        return (f"{self.name.removeprefix('gpu.')}_{self.dimension}",)


class SubgroupCoordinate(Coordinate):
    """One that concerns subgroups, whose size the device chooses."""

    syntax = "{?upper_bound {upper_bound}?} {attrs} : {result.type}"


class ThreadId(AxisCoordinate, name="gpu.thread_id"):
    """The position of the thread in its block."""

    level = "block"


class BlockDim(AxisCoordinate, name="gpu.block_dim"):
    """The number of threads in a block."""

    level = "block"
    is_size = True


class BlockId(AxisCoordinate, name="gpu.block_id"):
    """The position of the block in the grid."""

    level = "grid"


class GridDim(AxisCoordinate, name="gpu.grid_dim"):
    """The number of blocks in the grid."""

    level = "grid"
    is_size = True


class GlobalId(AxisCoordinate, name="gpu.global_id"):
    """The position of the thread in the grid: `block_id * block_dim + thread_id`."""

    level = "global"


class ClusterId(AxisCoordinate, name="gpu.cluster_id"):
    """The position of the cluster in the grid."""

    level = "clusters"


class ClusterDim(AxisCoordinate, name="gpu.cluster_dim"):
    """The number of clusters in the grid."""

    level = "clusters"
    is_size = True


class ClusterBlockId(AxisCoordinate, name="gpu.cluster_block_id"):
    """The position of the block in its cluster."""

    level = "cluster"


class ClusterDimBlocks(AxisCoordinate, name="gpu.cluster_dim_blocks"):
    """The number of blocks in a cluster."""

    level = "cluster"
    is_size = True


class SubgroupId(SubgroupCoordinate, name="gpu.subgroup_id"):
    """The position of the subgroup in its block."""

    level = "subgroups"


class NumSubgroups(SubgroupCoordinate, name="gpu.num_subgroups"):
    """The number of subgroups in a block."""

    level = "subgroups"
    is_size = True


class SubgroupSize(SubgroupCoordinate, name="gpu.subgroup_size"):
    """The number of threads in a subgroup."""

    level = "subgroup"
    is_size = True


class LaneId(SubgroupCoordinate, name="gpu.lane_id"):
    """The position of the thread in its subgroup."""

    level = "subgroup"
    syntax = "{?upper_bound {upper_bound}?} {attrs}"
