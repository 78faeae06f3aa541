"""The ops between tensors and buffers."""

from minimlir.dialects.bufferization.attributes import verify_argument_attribute, verify_attribute
from minimlir.dialects.bufferization.buffers import Clone, Dealloc
from minimlir.dialects.bufferization.tensors import (
    AllocTensor,
    DeallocTensor,
    MaterializeInDestination,
    ToBuffer,
    ToTensor,
)
from minimlir.ir import Dialect

__all__ = [
    "AllocTensor",
    "Clone",
    "Dealloc",
    "DeallocTensor",
    "MaterializeInDestination",
    "ToBuffer",
    "ToTensor",
    "verify_argument_attribute",
    "verify_attribute",
]

DIALECT = Dialect(
    "bufferization", verify_attribute=verify_attribute, verify_argument_attribute=verify_argument_attribute
)
