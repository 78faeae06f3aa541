"""Conditions that several memref ops share."""

from collections.abc import Sequence

from minimlir.dialects.shaped import has_identity_layout
from minimlir.ir import I8, AnyMemRefType, Constraint, IRError, MemRefType, Result, Value
from minimlir.ir.constraints import ANY_INDEX, SIGNLESS_INTEGER, is_a

STRIDED = Constraint(
    "a memref with a strided layout", lambda type: getattr(type, "strided", None) is not None
)
FLAT = Constraint("a memref of rank 1", lambda type: isinstance(type, MemRefType) and type.rank == 1)
BYTES = Constraint("a memref of i8 of rank 1", lambda type: FLAT.holds(type) and type.element is I8)
EXTENTS = Constraint(
    "a memref of integers or indices of rank 1",
    lambda type: FLAT.holds(type) and (SIGNLESS_INTEGER | ANY_INDEX).holds(type.element),
)


def any_memref(name: str) -> Result[AnyMemRefType]:
    """A result that is a memref, ranked or not."""
    return Result(where=is_a(AnyMemRefType), name=name)


def require_alignment(alignment: int | None) -> None:
    if alignment is not None and (alignment <= 0 or alignment & (alignment - 1)):
        raise IRError(f"expects an alignment that is a positive power of 2, found {alignment}")


def require_indices(memref: Value[MemRefType], indices: Sequence[Value]) -> None:
    if len(indices) != memref.type.rank:
        raise IRError(f"expects {memref.type.rank} indices into '{memref.type}', found {len(indices)}")


def require_dynamic_sizes(type: MemRefType, count: int) -> None:
    if count != len(type.dynamic_axes):
        raise IRError(f"expects {len(type.dynamic_axes)} size operands for '{type}', found {count}")


def require_identity_layout(*types: AnyMemRefType) -> None:
    for type in types:
        if not has_identity_layout(type):
            raise IRError(f"expects a memref with the identity layout, found '{type}'")


def require_same_element(source: AnyMemRefType, result: AnyMemRefType) -> None:
    if source.element is not result.element:
        raise IRError(f"expects one element type, found '{source}' and '{result}'")


def require_same_space(source: AnyMemRefType, result: AnyMemRefType) -> None:
    if source.memory_space is not result.memory_space:
        raise IRError(f"expects one memory space, found '{source}' and '{result}'")
