"""Kernels, their launches, and the memory of a device. The ops of the sparse library are in `sparse`."""

from minimlir.dialects import builtin
from minimlir.dialects.gpu.attributes import LoopDimMapAttr, MaskAttr, require_three_sizes
from minimlir.dialects.gpu.binaries import (
    Binary,
    KernelMetadataAttr,
    KernelTableAttr,
    Module,
    ObjectAttr,
    SelectObjectAttr,
)
from minimlir.dialects.gpu.collectives import (
    AllReduce,
    Barrier,
    Reduction,
    Rotate,
    Shuffle,
    SubgroupBroadcast,
    SubgroupReduce,
    WarpExecuteOnLane0,
    Yield,
)
from minimlir.dialects.gpu.host import (
    Alloc,
    AsyncOp,
    Dealloc,
    HostRegister,
    HostUnregister,
    Memcpy,
    Memset,
    Registration,
    SetDefaultDevice,
    Wait,
)
from minimlir.dialects.gpu.ids import (
    AxisCoordinate,
    BlockDim,
    BlockId,
    ClusterBlockId,
    ClusterDim,
    ClusterDimBlocks,
    ClusterId,
    Coordinate,
    GlobalId,
    GridDim,
    LaneId,
    NumSubgroups,
    SubgroupCoordinate,
    SubgroupId,
    SubgroupSize,
    ThreadId,
)
from minimlir.dialects.gpu.kernels import DynamicSharedMemory, Func, Printf, Return
from minimlir.dialects.gpu.launches import CONTAINER, Launch, LaunchFunc, Launching, Terminator
from minimlir.dialects.gpu.matrices import (
    SubgroupMmaCompute,
    SubgroupMmaConstantMatrix,
    SubgroupMmaElementwise,
    SubgroupMmaExtractThreadLocal,
    SubgroupMmaInsertThreadLocal,
    SubgroupMmaLoadMatrix,
    SubgroupMmaStoreMatrix,
)
from minimlir.dialects.gpu.types import (
    AsyncTokenType,
    DnTensorHandleType,
    MMAMatrixType,
    SpGEMMHandleType,
    SpMatHandleType,
)
from minimlir.ir import UNIT, Attribute, Dialect, IRError, Operation
from minimlir.ir.codecs import INT32_ARRAY

__all__ = [
    "AllReduce",
    "Alloc",
    "AsyncOp",
    "AsyncTokenType",
    "AxisCoordinate",
    "Barrier",
    "Binary",
    "BlockDim",
    "BlockId",
    "ClusterBlockId",
    "ClusterDim",
    "ClusterDimBlocks",
    "ClusterId",
    "Coordinate",
    "Dealloc",
    "DnTensorHandleType",
    "DynamicSharedMemory",
    "Func",
    "GlobalId",
    "GridDim",
    "HostRegister",
    "HostUnregister",
    "KernelMetadataAttr",
    "KernelTableAttr",
    "LaneId",
    "Launch",
    "LaunchFunc",
    "Launching",
    "LoopDimMapAttr",
    "MMAMatrixType",
    "MaskAttr",
    "Memcpy",
    "Memset",
    "Module",
    "NumSubgroups",
    "ObjectAttr",
    "Printf",
    "Reduction",
    "Registration",
    "Return",
    "Rotate",
    "SelectObjectAttr",
    "SetDefaultDevice",
    "Shuffle",
    "SpGEMMHandleType",
    "SpMatHandleType",
    "SubgroupBroadcast",
    "SubgroupCoordinate",
    "SubgroupId",
    "SubgroupMmaCompute",
    "SubgroupMmaConstantMatrix",
    "SubgroupMmaElementwise",
    "SubgroupMmaExtractThreadLocal",
    "SubgroupMmaInsertThreadLocal",
    "SubgroupMmaLoadMatrix",
    "SubgroupMmaStoreMatrix",
    "SubgroupReduce",
    "SubgroupSize",
    "Terminator",
    "ThreadId",
    "Wait",
    "WarpExecuteOnLane0",
    "Yield",
]


def _verify_attribute(op: Operation, key: str, value: Attribute) -> None:
    if key in ("gpu.known_block_size", "gpu.known_grid_size", "gpu.known_cluster_size"):
        require_three_sizes(key, INT32_ARRAY.try_decode(value))
    elif key == CONTAINER and value is UNIT and not isinstance(op, builtin.Module):
        raise IRError(f"cannot have the attribute '{key}', which is for modules")


DIALECT = Dialect("gpu", verify_attribute=_verify_attribute, rare_ops="minimlir.dialects.gpu.sparse")
