"""The attributes `bufferization.*` that other ops, and the arguments of functions, may carry."""

from minimlir.ir import FALSE, TRUE, AffineMap, Attribute, IRError, Op, StridedLayout, StringAttr
from minimlir.ir.traits import ALLOCATES, ANY_EFFECT, FREES

_ACCESSES = ("none", "read", "write", "read-write")


def verify_attribute(op: Op, key: str, value: Attribute) -> None:
    if key != "bufferization.manual_deallocation":
        raise IRError(f"has the attribute '{key}', which the bufferization dialect does not define for ops")
    if op.effects() == ANY_EFFECT or not op.effects() & (ALLOCATES | FREES):
        raise IRError(f"has the attribute '{key}', but neither allocates nor frees")


def verify_argument_attribute(key: str, value: Attribute) -> None:
    match key.removeprefix("bufferization."):
        case "writable":
            wanted, holds = "true or false", value in (TRUE, FALSE)
        case "access":
            wanted, holds = (
                f"one of {', '.join(_ACCESSES)}",
                isinstance(value, StringAttr) and value.value in _ACCESSES,
            )
        case "buffer_layout":
            wanted, holds = "a memref layout", isinstance(value, (AffineMap, StridedLayout))
        case _:
            raise IRError(
                f"has the argument attribute '{key}', which the bufferization dialect does not define"
            )
    if not holds:
        raise IRError(f"expects '{key}' to be {wanted}, found {value}")
