"""Comparing across bufferization, which puts a memref in the place of each tensor."""

from collections.abc import Sequence

from minimlir.ir import AnyMemRefType, FunctionType, ShapedType, TensorType, Type, UnrankedTensorType


def corresponds(old: Type, new: Type) -> bool:
    """Whether the types are one, or a tensor and a memref of the same shape and element."""
    if old is new:
        return True
    tensor, memref = (new, old) if isinstance(old, AnyMemRefType) else (old, new)
    if not (isinstance(tensor, TensorType | UnrankedTensorType) and isinstance(memref, AnyMemRefType)):
        return False
    shapes = [each.shape if isinstance(each, ShapedType) else None for each in (tensor, memref)]
    return tensor.element is memref.element and shapes[0] == shapes[1]


def all_correspond(old: Sequence[Type], new: Sequence[Type]) -> bool:
    return len(old) == len(new) and all(map(corresponds, old, new))


def are_comparable(old: FunctionType, new: FunctionType) -> bool:
    return all_correspond(old.inputs, new.inputs) and all_correspond(old.results, new.results)
