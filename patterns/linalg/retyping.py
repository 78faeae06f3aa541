"""Helpers that give the operands of a structured op types that tell more."""

from collections.abc import Sequence

from minimlir.analysis import is_valid_with
from minimlir.dialects.linalg import Structured
from minimlir.ir import Op, TensorType, Type, Value
from minimlir.rewrite import Rewriter

from ..shaped.sizes import cast_to


def shared_sizes(op: Structured, types: Sequence[Type]) -> list[Type]:
    """These types of the operands, where each axis has the size of any other that its loop indexes."""
    maps = op.indexing_maps
    if not all(map.is_projected_permutation() for map in maps):
        return list(types)
    known: dict[int | None, int] = {}
    for type, map in zip(types, maps):
        for loop, size in zip(map.dim_positions, type.shape if isinstance(type, TensorType) else ()):
            if size is not None:
                known.setdefault(loop, size)
    return [
        type.with_shape(
            [known.get(at) if size is None else size for at, size in zip(map.dim_positions, type.shape)]
        )
        if isinstance(type, TensorType)
        else type
        for type, map in zip(types, maps)
    ]


def nearest_valid(op: Structured, types: list[Type]) -> list[Type] | None:
    """These types, or with their sizes shared for an op whose shapes must agree exactly."""
    if is_valid_with(op, types):
        return types
    shared = shared_sizes(op, types)
    return shared if is_valid_with(op, shared) else None


def retyped(op: Structured, rw: Rewriter, operands: Sequence[Value], types: Sequence[Type]) -> Structured:
    """Inserts a twin of `op` on these operands, cast to these types. It takes over the body."""
    cast = [cast_to(rw, value, type) for value, type in zip(operands, types)]
    inputs = len(op.inputs)
    return rw.insert(op.rebuilt(inputs=cast[:inputs], inits=cast[inputs:]))


def under_old_types(rw: Rewriter, twin: Op, op: Op) -> list[Value]:
    return [cast_to(rw, new, old.type) for new, old in zip(twin.results, op.results)]
